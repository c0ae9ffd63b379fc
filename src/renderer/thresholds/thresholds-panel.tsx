import './thresholds.css';
import { sortBy, unionBy } from 'es-toolkit';
import { useEffect, useRef, useState, type ReactNode, type RefObject } from 'react';
import { useAnalysis } from '../analysis/analysis.ts';
import { useQuery, useVisible } from '../recording/use-query.ts';
import { useCursorTime } from '../recording/use-time.ts';
import { LiveNote } from '../run/live-note.tsx';
import { useTrials } from '../run/trials.ts';
import { Empty } from '../shell/empty.tsx';
import { isOfThreshold, keepAll, readWritten, revertAll, useWritten } from './keep.ts';
import { GROUP_MEANINGS, SYSTEM_MEANINGS } from './meanings.ts';
import { ThresholdRow, type Owner } from './threshold-row.tsx';

const SYSTEM = 'the system';
const FIRST = ['primary', SYSTEM, 'secondary', 'stdin'];

export function ThresholdsPanel(): ReactNode {
  const panel = useRef<HTMLDivElement>(null);
  const owners = useOwners(panel);
  const [chosen, choose] = useState<string>();
  const moved = useTrials().filter(isOfThreshold);
  const owner = owners.find(({ key }) => key === chosen) ?? owners[0];
  const hasMoved = ({ key }: Owner): boolean => moved.some(({ label }) => (label ?? SYSTEM) === key);
  return (
    <div ref={panel} className="panel agent-panel thresholds nokey">
      {owner === undefined ? (
        <Empty>Open a Masterplan to see its thresholds. Run it to see what they cut.</Empty>
      ) : (
        <>
          <div className="line tools">
            <select
              aria-label="Whose thresholds"
              tabIndex={0}
              value={owner.key}
              onChange={({ target }) => choose(target.value)}
            >
              {owners.map((each) => (
                <option key={each.key} value={each.key}>
                  {each.name + (hasMoved(each) ? ' (moved)' : '')}
                </option>
              ))}
            </select>
            {moved.length > 0 && (
              <>
                <button type="button" className="link" onClick={() => void keepAll()}>
                  Keep all ({moved.length})
                </button>
                <button type="button" className="link" onClick={() => void revertAll()}>
                  Revert all
                </button>
              </>
            )}
          </div>
          <ul key={owner.key} aria-label="Thresholds">
            {(owner.group ? GROUP_MEANINGS : SYSTEM_MEANINGS).map((meaning) => (
              <ThresholdRow key={meaning.name} owner={owner} meaning={meaning} />
            ))}
          </ul>
          <LiveNote />
        </>
      )}
    </div>
  );
}

/** The system, and the groups of the text and of the run at the cursor. */
function useOwners(panel: RefObject<Element | null>): Owner[] {
  const atUs = useCursorTime(panel);
  const { data: running = [] } = useQuery(panel, 'groups', [atUs]);
  const { data: settings } = useQuery(panel, 'settingsAt', [atUs]);
  const checked = useAnalysis((analysis) => analysis.checked);
  const isVisible = useVisible(panel);
  useEffect(() => {
    if (isVisible) void readWritten();
  }, [checked, isVisible]);
  const written = new Map(useWritten(({ groups }) => groups).map(({ label, numbers }) => [label, numbers]));
  const ofRun = running.map(({ id, label, name, numbers }): Owner => {
    return {
      key: label ?? `group ${id}`,
      name,
      group: { id, label },
      written: written.get(label ?? ''),
      atCursor: numbers,
    };
  });
  const ofText = [...written].map(([label, numbers]): Owner => {
    return { key: label, name: label, group: { id: null, label }, written: numbers };
  });
  const own = checked?.target.masterplan?.settings;
  const system: Owner[] =
    own || settings ? [{ key: SYSTEM, name: SYSTEM, written: own && { ...own }, atCursor: settings }] : [];
  const rank = ({ key }: Owner): number => (FIRST.includes(key) ? FIRST.indexOf(key) : FIRST.length);
  return sortBy(
    unionBy([...system, ...ofRun], ofText, ({ key }) => key),
    [rank],
  );
}
