import {
  ArrowRightToLine,
  CircleDashed,
  ListFilter,
  Scan,
  Search,
  StepBack,
  StepForward,
  type LucideIcon,
} from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { TIMELINE_COMMANDS, type TimelineCommand } from '../../protocol/timeline-commands.ts';
import { commandItem } from '../commands/command-item.ts';
import { execute } from '../commands/commands.ts';
import { useCursor } from '../recording/cursor.ts';
import { MoreMenu } from '../shell/menu.tsx';
import { findNext } from './gestures.ts';
import { TIMELINE_KEYS } from './keys.ts';
import { changeOutlook, useView } from './view.ts';

const MENU: readonly (readonly TimelineCommand[])[] = [
  ['zoomTimelineIn', 'zoomTimelineOut', 'fitTimeline', 'toggleSimulated'],
  ['previousEvent', 'nextEvent', 'previousFrame', 'nextFrame', 'seekStart', 'followEnd'],
];

export function Tools(): ReactNode {
  const { filter, showsSimulated } = useView((view) => view.outlook);
  const isFollowing = useCursor((cursor) => cursor.isFollowing);
  return (
    <div className="timeline-tools">
      <label>
        <ListFilter />
        <input
          name="filter"
          aria-label="Filter lanes"
          placeholder="Filter lanes"
          spellCheck={false}
          value={filter}
          onChange={({ target }) => changeOutlook({ filter: target.value })}
          onKeyDown={(event) => leaveOnEscape(event, () => changeOutlook({ filter: '' }))}
        />
      </label>
      <SearchField />
      <Tool command="previousEvent" icon={StepBack} />
      <Tool command="nextEvent" icon={StepForward} />
      <Tool command="followEnd" icon={ArrowRightToLine} isOn={isFollowing} />
      <Tool command="fitTimeline" icon={Scan} />
      <Tool command="toggleSimulated" icon={CircleDashed} isOn={showsSimulated} />
      <MoreMenu
        label="Zoom and seek"
        sections={MENU.map((commands) => commands.map((command) => commandItem(command, TIMELINE_KEYS[command])))}
      />
    </div>
  );
}

function leaveOnEscape({ key, currentTarget }: KeyboardEvent, clear: () => void): void {
  if (key !== 'Escape') return;
  clear();
  currentTarget.closest('.timeline')?.querySelector<HTMLElement>('.timeline-lanes')?.focus();
}

/** Enter goes to the next event found, and with Shift to the one before. */
function SearchField(): ReactNode {
  const query = useView((view) => view.query);
  const found = useView((view) => view.found);
  const [position, total] = [found?.position, found?.total].map((count) => count?.toLocaleString('en'));
  return (
    <label title="Enter goes to the next event found, and Shift+Enter to the one before">
      <Search />
      <input
        name="query"
        aria-label="Find in the timeline"
        placeholder="Find events"
        spellCheck={false}
        value={query}
        onChange={({ target }) => useView.setState({ query: target.value, found: null })}
        onKeyDown={(event) => {
          if (event.key === 'Enter') findNext(event.shiftKey ? -1 : 1);
          leaveOnEscape(event, () => useView.setState({ found: null }));
        }}
      />
      <small aria-live="polite">{found && (found.total === 0 ? 'None found' : `${position} of ${total}`)}</small>
    </label>
  );
}

function Tool({
  command,
  icon: Icon,
  isOn,
}: {
  command: TimelineCommand;
  icon: LucideIcon;
  isOn?: boolean;
}): ReactNode {
  const { title } = TIMELINE_COMMANDS[command];
  return (
    <button
      type="button"
      className="button icon-only"
      data-command={command}
      title={`${title} (${TIMELINE_KEYS[command]})`}
      aria-label={title}
      aria-pressed={isOn}
      onClick={() => execute(command)}
    >
      <Icon />
    </button>
  );
}
