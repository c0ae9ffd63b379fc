import { CircleHelp, Play, Settings, SkipForward } from 'lucide-react';
import type { ReactNode } from 'react';
import { timeWords } from '../../engine/trace/fact-words.ts';
import { CommandButton } from '../commands/command-button.tsx';
import { explain } from '../explain/question.ts';
import { followEnd } from '../recording/cursor.ts';
import { useRecordings } from '../recording/recording.ts';
import { Empty } from '../shell/empty.tsx';
import { useLearning } from './learning.ts';

/** Why the panel has no line, and what to do about it. */
export function NothingLearned(): ReactNode {
  const shown = useRecordings(({ current }) => current);
  const { ran, items, fault } = useLearning();
  const [first] = items.values();
  if (shown === null) {
    const run = (
      <CommandButton command="run" icon={Play} className="outlined">
        Start a run
      </CommandButton>
    );
    return <Empty actions={run}>What the agent learns in a run appears here, with its evidence.</Empty>;
  }
  if (shown.fault !== null || fault !== null) return <Empty>Cannot read the run: {shown.fault ?? fault}</Empty>;
  if (shown.open === null || ran === null) return <Empty>Reading the run…</Empty>;
  if (first !== undefined) {
    const toEnd = (
      <button type="button" className="button outlined" onClick={followEnd}>
        <SkipForward /> Go to the end
      </button>
    );
    return <Empty actions={toEnd}>Nothing is learned until {timeWords(first.learnedAtUs)}, after the cursor.</Empty>;
  }
  if (shown.open.about?.settings.learning === false) {
    const settings = (
      <CommandButton command="showSettings" icon={Settings} className="outlined">
        Show settings
      </CommandButton>
    );
    return <Empty actions={settings}>Learning is off in this run. The setting “learning” turns it on.</Empty>;
  }
  const why = (
    <button type="button" className="button outlined" onClick={() => explain({ kind: 'not-learned' })}>
      <CircleHelp /> Why was nothing learned?
    </button>
  );
  return (
    <Empty actions={why}>{shown.open.isLive ? 'Nothing has been learned yet.' : 'This run learned nothing.'}</Empty>
  );
}
