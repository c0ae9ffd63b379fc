import type { LucideIcon } from 'lucide-react';
import { CircleCheck, CirclePlay, CircleStop, GitCompareArrows, OctagonX, Skull } from 'lucide-react';
import type { ReactNode } from 'react';
import { timeWords } from '../../engine/trace/fact-words.ts';
import type { RecordingInfo } from '../../protocol/recordings.ts';
import { MoreMenu } from '../shell/menu.tsx';
import { askToDelete, askToExport, askToSave } from './file-dialogs.tsx';
import { openRun } from './past-run.ts';
import { useRecordings } from './recording.ts';
import { fateOf, printSize, startOf, titleOf, type Fate } from './run-words.ts';
import { compareWithPrevious, compareWithShown } from './shelf.ts';
import { showSources } from './sources-dialog.tsx';
import { verifyReplay } from './tasks.ts';

const LOOKS: Readonly<Record<Fate, readonly [LucideIcon, string]>> = {
  Running: [CirclePlay, 'accent'],
  Finished: [CircleCheck, 'success'],
  Stopped: [CircleStop, 'muted'],
  Error: [OctagonX, 'error'],
  Killed: [Skull, 'error'],
};
const COMPARE = 'Compare with the previous run';

interface Props {
  readonly run: RecordingInfo;
  /** Tab enters the list here. */
  readonly isEntry: boolean;
  readonly isOnShelf: boolean;
  readonly hasPrevious: boolean;
  readonly onFocus: () => void;
}

export function RunRow({ run, isEntry, isOnShelf, hasPrevious, onFocus }: Props): ReactNode {
  const shownPath = useRecordings(({ current }) => current?.path);
  const isShown = run.path === shownPath;
  const fate = fateOf(run);
  const [Icon, colour] = LOOKS[fate];
  const stop = { tabIndex: isEntry ? 0 : -1, onFocus };
  const choices: readonly (readonly [string, (run: RecordingInfo) => unknown, boolean?])[] = [
    ['Compare with the run shown', compareWithShown, isShown || shownPath === undefined],
    ['Show its sources', showSources],
    ['Verify replay', verifyReplay],
    ['Save as…', askToSave],
    ['Export…', askToExport],
    ['Delete…', askToDelete, run.isLive || !isOnShelf],
  ];
  return (
    <li>
      <button type="button" className="run" aria-current={isShown} onClick={() => openRun(run.path)} {...stop}>
        <Icon className={colour} />
        <span className="run-title" title={run.about?.seed}>
          {titleOf(run)}
        </span>{' '}
        <time>{startOf(run)}</time> <span title={run.ending?.reason}>{fate}</span>{' '}
        <small className="run-length-cell">{timeWords(run.endUs)}</small>{' '}
        <small className="run-size">{printSize(run.bytes)}</small>
      </button>
      <button
        type="button"
        className="button icon-only"
        title={COMPARE}
        aria-label={COMPARE}
        disabled={!hasPrevious}
        onClick={() => void compareWithPrevious(run)}
        {...stop}
      >
        <GitCompareArrows />
      </button>
      <MoreMenu
        label="More"
        sections={[choices.flatMap(([title, act, isOff]) => (isOff ? [] : { title, act: () => act(run) }))]}
        {...stop}
      />
    </li>
  );
}
