/** What is profiled, and how it is shown. */
import { Flame, RotateCw, X } from 'lucide-react';
import type { SubmitEvent, ReactNode } from 'react';
import { GROUPINGS, type Grouping } from '../../engine/run/profile/profile.ts';
import type { Span } from '../../engine/run/profile/profiler.ts';
import { SECOND_US } from '../../engine/terms/time.ts';
import { CommandButton } from '../commands/command-button.tsx';
import { execute } from '../commands/commands.ts';
import { IconButton } from '../shell/icon-button.tsx';
import { takeProfile, useLook, useProfiling } from './profiling.ts';

const STRETCHES = [
  ['whole', 'Whole run'],
  ['surge', 'Busiest stretch'],
  ['shown', 'Timeline’s range'],
] as const;

const GROUPING_TITLES: Readonly<Record<Grouping, string>> = {
  all: 'Everything',
  model: 'By model',
  state: 'By state',
  program: 'By program',
  group: 'By group',
  drive: 'By drive',
};

export function Tools({ grouping, group }: { grouping: Grouping; group: (grouping: Grouping) => void }): ReactNode {
  const { stretch, status, profile } = useProfiling();
  const { measure, showsHeat } = useLook();
  return (
    <div className="line tools">
      <select
        aria-label="Stretch to profile"
        tabIndex={0}
        value={typeof stretch === 'string' ? stretch : 'typed'}
        onChange={({ target }) => void takeProfile(STRETCHES[target.selectedIndex]?.[0] ?? stretch)}
      >
        {STRETCHES.map(([value, title]) => (
          <option key={value} value={value}>
            {title}
          </option>
        ))}
        {typeof stretch !== 'string' && <option value="typed">Your range</option>}
      </select>
      {profile && <SpanForm fromUs={profile.fromUs} toUs={profile.toUs} />}
      {status === 'working' ? (
        <CommandButton command="cancelProfile" icon={X} />
      ) : (
        <IconButton label="Profile again" icon={RotateCw} onClick={() => void takeProfile(stretch)} />
      )}
      <select
        aria-label="Rows"
        value={grouping}
        onChange={({ target }) => group(GROUPINGS[target.selectedIndex] ?? grouping)}
      >
        {GROUPINGS.map((each) => (
          <option key={each} value={each}>
            {GROUPING_TITLES[each]}
          </option>
        ))}
      </select>
      <select aria-label="Measure" value={measure} onChange={() => execute('switchMeasure')}>
        <option value="work">Work</option>
        <option value="wallMs">Wall time</option>
      </select>
      <button
        type="button"
        className="button outlined"
        title="Show each one’s share in the editor and on the graph"
        aria-pressed={showsHeat}
        onClick={() => execute('toggleHeat')}
      >
        <Flame /> Heat
      </button>
    </div>
  );
}

function profileTyped(event: SubmitEvent<HTMLFormElement>): void {
  event.preventDefault();
  const form = new FormData(event.currentTarget);
  const times = ['from', 'to'].map((name) => Number(form.get(name)) * SECOND_US);
  void takeProfile({ fromUs: Math.min(...times), toUs: Math.max(...times) });
}

function SpanForm({ fromUs, toUs }: Span): ReactNode {
  const field = (name: string, label: string, us: number): ReactNode => (
    <input
      key={`${name} ${us}`}
      name={name}
      type="number"
      aria-label={label}
      required
      min={0}
      step="any"
      defaultValue={Number((us / SECOND_US).toFixed(3))}
    />
  );
  return (
    <form className="line" title="Type a time and press Enter" onSubmit={profileTyped}>
      {field('from', 'Profile from, in seconds', fromUs)}
      <span className="muted">to</span>
      {field('to', 'Profile to, in seconds', toUs)}
      <span className="muted">s</span>
      <button type="submit" hidden />
    </form>
  );
}
