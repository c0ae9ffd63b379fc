import { clamp, countBy } from 'es-toolkit';
import { X } from 'lucide-react';
import { basename } from 'pathe';
import { Tabs } from 'radix-ui';
import { memo, type ReactNode } from 'react';
import { WINDOW_LIMITS } from '../../engine/settings/window-limits.ts';
import { closeFile } from '../dialogs/unsaved.tsx';
import { FileIcon } from '../files/file-icon.tsx';
import { openFile } from '../workspace/documents.ts';
import type { Document } from '../workspace/workspace.ts';
import { activeDocument, shortPath, useWorkspace } from '../workspace/workspace.ts';

export function FileTabs(): ReactNode {
  const documents = useWorkspace((workspace) => workspace.documents);
  const active = useWorkspace(activeDocument);
  // A file may be named like a property of every object.
  const namesakes = countBy(documents, ({ path }) => `/${basename(path)}`);
  const isAmbiguous = (path: string): boolean => namesakes[`/${basename(path)}`] !== 1;
  const { first, end } = shownOf(documents, active);
  return (
    <Tabs.Root className="file-strip" value={active?.path} onValueChange={(path) => void openFile(path)}>
      <MoreTabs side="earlier" count={first} nearest={documents[first - 1]} />
      <Tabs.List className="file-tabs" aria-label="Open files">
        {documents.slice(first, end).map((document) => (
          <FileTab
            key={document.model.id}
            document={document}
            name={isAmbiguous(document.path) ? shortPath(document.path) : basename(document.path)}
            isActive={document === active}
          />
        ))}
      </Tabs.List>
      <MoreTabs side="later" count={documents.length - end} nearest={documents[end]} />
    </Tabs.Root>
  );
}

/** A rename may open thousands of files, whose tabs would take seconds to draw. Those around the active one are. */
function shownOf(documents: readonly Document[], active: Document | undefined): { first: number; end: number } {
  const count = Math.min(documents.length, WINDOW_LIMITS.tabs);
  const first = clamp((active ? documents.indexOf(active) : 0) - (count >> 1), 0, documents.length - count);
  return { first, end: first + count };
}

interface MoreTabsProps {
  readonly side: 'earlier' | 'later';
  readonly count: number;
  readonly nearest: Document | undefined;
}

function MoreTabs({ side, count, nearest }: MoreTabsProps): ReactNode {
  if (nearest === undefined) return null;
  return (
    <button
      type="button"
      className="file-tab more-tabs"
      title={`Go to ${shortPath(nearest.path)}`}
      onClick={() => void openFile(nearest.path)}
    >
      {count.toLocaleString('en')} {side}
    </button>
  );
}

/** Also when a change of layout narrows the strip. */
function keepInView(tab: HTMLElement | null): (() => void) | undefined {
  if (tab === null) return undefined;
  const observer = new ResizeObserver(() => tab.scrollIntoView({ block: 'nearest', inline: 'nearest' }));
  observer.observe(tab.parentElement ?? tab);
  return () => observer.disconnect();
}

interface FileTabProps {
  readonly document: Document;
  readonly name: string;
  readonly isActive: boolean;
}

/** A tab may hold no control of its own, so the cross is for the mouse, and Delete does the same. */
const FileTab = memo(function FileTab({ document, name, isActive }: FileTabProps): ReactNode {
  const { path, dirty, model } = document;
  return (
    <Tabs.Trigger
      ref={isActive ? keepInView : undefined}
      value={path}
      title={path}
      className="file-tab"
      data-dirty={dirty}
      aria-label={dirty ? `${name}, unsaved` : name}
      aria-controls={undefined}
      onKeyDown={(event) => event.key === 'Delete' && closeFile(model)}
      onAuxClick={(event) => event.button === 1 && closeFile(model)}
    >
      <FileIcon path={path} />
      {name}
      <span
        className="close"
        aria-hidden
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => closeFile(model)}
      >
        <X />
      </span>
    </Tabs.Trigger>
  );
});
