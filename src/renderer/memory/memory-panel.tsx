import './memory.css';
import { Code } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { useQuery } from '../recording/use-query.ts';
import { useCursorTime } from '../recording/use-time.ts';
import { NoRun } from '../run/live-note.tsx';
import { IconButton } from '../shell/icon-button.tsx';
import { ViewList } from './view-list.tsx';

const CLASSES = { fact: 'Facts', mdl: 'Models', cst: 'States', ipgm: 'Programs', 'mk.val': 'Markers', grp: 'Groups' };

export function MemoryPanel(): ReactNode {
  const panel = useRef<HTMLDivElement>(null);
  const { data: groups, fault } = useQuery(panel, 'groups', [useCursorTime(panel)]);
  const [chosen, choose] = useState('primary');
  const [search, setSearch] = useState('');
  const [className, setClassName] = useState('');
  const [isRaw, setRaw] = useState(false);
  // A label outlasts a run, as an id does not.
  const keyOf = ({ id, label }: { id: number; label: string | null }): string => label ?? `group ${id}`;
  const group = groups?.find((each) => keyOf(each) === chosen) ?? groups?.[0];
  return (
    <div ref={panel} className="panel agent-panel memory nokey">
      {groups === undefined || group === undefined ? (
        <NoRun fault={fault}>Run the Masterplan to see what each group holds at any moment.</NoRun>
      ) : (
        <>
          <div className="line tools">
            <select
              aria-label="Group"
              tabIndex={0}
              value={keyOf(group)}
              onChange={({ target }) => choose(target.value)}
            >
              {groups.map((each) => (
                <option key={each.id} value={keyOf(each)}>
                  {each.name} ({each.viewCount.toLocaleString('en')})
                </option>
              ))}
            </select>
            <select aria-label="Kind of view" value={className} onChange={({ target }) => setClassName(target.value)}>
              {Object.entries({ '': 'All', ...CLASSES }).map(([name, title]) => (
                <option key={name} value={name}>
                  {title}
                </option>
              ))}
            </select>
            <input
              type="search"
              aria-label="Filter the views"
              placeholder="Filter"
              value={search}
              onChange={({ target }) => setSearch(target.value)}
            />
            <IconButton label="Show as Replicode" icon={Code} isOn={isRaw} onClick={() => setRaw(!isRaw)} />
          </div>
          <ViewList key={group.id} group={group} search={search} className={className || undefined} isRaw={isRaw} />
        </>
      )}
    </div>
  );
}
