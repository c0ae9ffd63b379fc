import { Flag, Focus, History, Scan, Search, type LucideIcon } from 'lucide-react';
import { useMemo, type KeyboardEvent, type ReactNode } from 'react';
import type { Graph } from '../../engine/analysis/graph/graph.ts';
import { GRAPH_COMMANDS, type GraphCommand } from '../../protocol/graph-commands.ts';
import { CommandButton } from '../commands/command-button.tsx';
import { execute } from '../commands/commands.ts';
import { useRecordings } from '../recording/recording.ts';
import { MoreMenu } from '../shell/menu.tsx';
import { itemOf } from './context-menu.ts';
import { uncover } from './gestures.ts';
import { GRAPH_KEYS } from './keys.ts';
import { focusPane } from './menu.tsx';
import { useOutlook } from './outlook.ts';
import { search } from './search.ts';
import { useSelection } from './selection.ts';

const MENU: readonly (readonly GraphCommand[])[] = [
  ['foldByFile', 'foldByGroup', 'foldByHierarchy', 'toggleFold', 'unfoldAll'],
  ['zoomGraphIn', 'zoomGraphOut'],
  ['layOutAgain', 'unpin', 'unpinAll'],
  ['exportSvg', 'exportPng'],
];

export function Tools({ graph }: { graph: Graph }): ReactNode {
  const { view, focus, showsGoals } = useOutlook();
  const canReplay = useRecordings(({ current }) => current?.open?.isLive === false);
  return (
    <div className="graph-tools">
      <div className="views" role="group" aria-label="View">
        <Toggle command="showAssemblies" isOn={view === 'assemblies'} face="Assemblies" />
        <Toggle command="showHierarchy" isOn={view === 'hierarchy'} face="Hierarchy" />
      </div>
      <SearchField graph={graph} />
      <Toggle command="toggleGoals" isOn={showsGoals} face={Flag} />
      <Toggle command="toggleFocus" isOn={graph.nodes.some(({ key }) => key === focus)} face={Focus} />
      <CommandButton command="fitGraph" icon={Scan} />
      <CommandButton command="replay" icon={History} disabled={!canReplay} />
      <MoreMenu
        label="Fold, lay out and export"
        sections={MENU.map((commands) => commands.map((command) => itemOf(command)))}
      />
    </div>
  );
}

function Toggle({
  command,
  isOn,
  face: Face,
}: {
  command: GraphCommand;
  isOn: boolean;
  face: string | LucideIcon;
}): ReactNode {
  const { title } = GRAPH_COMMANDS[command];
  const isWord = typeof Face === 'string';
  return (
    <button
      type="button"
      className={isWord ? 'button' : 'button icon-only'}
      title={`${title} (${GRAPH_KEYS[command]})`}
      aria-label={isWord ? undefined : title}
      aria-pressed={isOn}
      onClick={() => execute(command)}
    >
      {isWord ? Face : <Face />}
    </button>
  );
}

/** Enter goes to the next node found, and Escape back to the graph. */
function SearchField({ graph }: { graph: Graph }): ReactNode {
  const query = useOutlook((outlook) => outlook.query);
  const found = useMemo(() => search(graph, query), [graph, query]);
  const at = useSelection(({ key }) => found.findIndex((node) => node.key === key));
  const onKeyDown = ({ key, shiftKey }: KeyboardEvent): void => {
    const next = found.at(shiftKey ? Math.max(at, 0) - 1 : (at + 1) % found.length);
    if (key === 'Enter' && next !== undefined) uncover(next.key);
    if (key !== 'Escape') return;
    useOutlook.setState({ query: '' });
    focusPane();
  };
  return (
    <div className="graph-search">
      <Search />
      <input
        aria-label="Find in the graph"
        placeholder="Find"
        spellCheck={false}
        value={query}
        onChange={({ target }) => useOutlook.setState({ query: target.value })}
        onKeyDown={onKeyDown}
      />
      <small aria-live="polite">
        {query.trim() !== '' && (at < 0 ? `${found.length} found` : `${at + 1} of ${found.length}`)}
      </small>
    </div>
  );
}
