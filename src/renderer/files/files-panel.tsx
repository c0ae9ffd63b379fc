import '../styles/row-list.css';
import { ChevronDown, ChevronRight } from 'lucide-react';
import { basename, dirname } from 'pathe';
import type { KeyboardEvent, ReactNode, SyntheticEvent } from 'react';
import { useEffect, useRef } from 'react';
import { diagnosticsOf, useAnalysis } from '../analysis/analysis.ts';
import { execute } from '../commands/commands.ts';
import { edit } from '../editor/editor.ts';
import { Empty } from '../shell/empty.tsx';
import { activeDocument, useWorkspace } from '../workspace/workspace.ts';
import { FileIcon } from './file-icon.tsx';
import { TreeMenu } from './tree-menu.tsx';
import type { TreeRow } from './tree.ts';
import { collapse, expand, expandTo, useTree, visibleRows } from './tree.ts';

export function FilesPanel(): ReactNode {
  const folder = useWorkspace((workspace) => workspace.folder ?? '');
  const activePath = useWorkspace((workspace) => activeDocument(workspace)?.path);
  const listings = useTree((tree) => tree.listings);
  const chosen = useTree((tree) => tree.chosen);
  useEffect(() => useTree.setState({ chosen: activePath ?? null }), [activePath]);
  useEffect(() => void (folder && expand(folder)), [folder]);
  useEffect(() => void (activePath && expandTo(folder, activePath)), [folder, activePath]);

  const rows = visibleRows(listings, folder);
  if (rows.length === 0) return listings.has(folder) && <Empty>This folder is empty. Add a file with + above.</Empty>;
  const entry = rows.find(({ path }) => path === (chosen ?? activePath)) ?? rows[0];
  return (
    <TreeMenu>
      <div
        className="row-list tree"
        role="tree"
        aria-label="Files"
        onKeyDown={(event) => navigate(event, rows)}
        onPointerDown={chooseNothing}
      >
        {rows.map((row) => (
          <Row key={row.path} row={row} isActive={row.path === activePath} isEntry={row === entry} />
        ))}
      </div>
    </TreeMenu>
  );
}

/** The space below the rows stands for the open folder. */
function chooseNothing({ target, currentTarget }: SyntheticEvent): void {
  if (target === currentTarget) useTree.setState({ chosen: null });
}

function activate({ path, isFolder, isExpanded }: TreeRow): void {
  if (isExpanded) collapse(path);
  else void (isFolder ? expand(path) : edit(path));
}

/** The keys of the ARIA tree pattern. They act on the row that has the keyboard, whatever file has opened since. */
function navigate(event: KeyboardEvent<HTMLElement>, rows: readonly TreeRow[]): void {
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>('[role=treeitem]')];
  const index = items.findIndex((item) => item === event.target);
  const row = rows[index];
  if (row === undefined) return;
  useTree.setState({ chosen: row.path });
  const parent = rows.findIndex(({ path }) => path === dirname(row.path));
  const actions: Readonly<Record<string, () => void>> = {
    ArrowDown: () => items[index + 1]?.focus(),
    ArrowUp: () => items[index - 1]?.focus(),
    Home: () => items[0]?.focus(),
    End: () => items[rows.length - 1]?.focus(),
    ArrowRight: () => (row.isExpanded ? items[index + 1]?.focus() : row.isFolder && activate(row)),
    ArrowLeft: () => (row.isExpanded ? activate(row) : items[parent]?.focus()),
    Enter: () => activate(row),
    ' ': () => activate(row),
    F2: () => execute('renameFile'),
    Delete: () => execute('deleteFile'),
    // The key that a Mac calls Delete.
    Backspace: () => execute('deleteFile'),
  };
  if (actions[event.key] !== undefined) event.preventDefault();
  actions[event.key]?.();
}

interface RowProps {
  readonly row: TreeRow;
  readonly isActive: boolean;
  /** Tab enters the tree here. */
  readonly isEntry: boolean;
}

function Row({ row, isActive, isEntry }: RowProps): ReactNode {
  const { path, level, isFolder, isExpanded } = row;
  const errors = useAnalysis(
    (analysis) => diagnosticsOf(analysis).filter(({ file, severity }) => file === path && severity === 'error').length,
  );
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isActive) element.current?.scrollIntoView({ block: 'nearest' });
  }, [isActive]);
  const choose = (): void => useTree.setState({ chosen: path });
  const Chevron = isExpanded ? ChevronDown : ChevronRight;
  return (
    <div
      ref={element}
      role="treeitem"
      data-path={path}
      title={basename(path)}
      aria-level={level}
      aria-selected={isActive}
      aria-expanded={isFolder ? isExpanded : undefined}
      tabIndex={isEntry ? 0 : -1}
      style={{ paddingLeft: level * 12 }}
      onFocus={choose}
      onContextMenu={choose}
      onClick={() => activate(row)}
    >
      {isFolder ? <Chevron className="muted" /> : <FileIcon path={path} />}
      <span>{basename(path)}</span>
      {errors > 0 && <b className="error">{errors}</b>}
    </div>
  );
}
