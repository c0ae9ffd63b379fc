/** What lies under the pointer, as a place to promote to. It is read off the page, so no panel has to know of drags. */
import { basename } from 'pathe';
import { isReplicodeFile } from '../../engine/language/file-kinds.ts';
import { theEditor } from '../editor/editor.ts';
import { shownRows } from '../files/tree.ts';
import { activeDocument, isBundled } from '../workspace/workspace.ts';
import type { Destination } from './promote.tsx';

export interface DropTarget {
  readonly destination: Destination;
  /** Such as "into crane.replicode". */
  readonly words: string;
  /** What to mark on the page. A line of the editor has no height. */
  readonly box: DOMRect;
}

export function dropTargetAt(x: number, y: number): DropTarget | undefined {
  const element = document.elementFromPoint(x, y);
  if (element?.closest('.editor-place')) return lineAt(x, y);
  const tab = element?.closest<HTMLElement>('.file-tab');
  if (tab) return fileTarget(tab.title, tab.getBoundingClientRect());
  const item = element?.closest('[aria-label="Files"] [role="treeitem"]');
  if (item) {
    const row = shownRows()[[...(item.parentElement?.children ?? [])].indexOf(item)];
    return row?.isFolder === false ? fileTarget(row.path, item.getBoundingClientRect()) : undefined;
  }
  const pane = element?.closest('.graph .pane');
  return pane ? { destination: {}, words: 'into the Masterplan', box: pane.getBoundingClientRect() } : undefined;
}

function fileTarget(file: string, box: DOMRect): DropTarget | undefined {
  const isSource = isReplicodeFile(file) && !isBundled(file);
  return isSource ? { destination: { file }, words: `into ${basename(file)}`, box } : undefined;
}

/** Above the line under the pointer, or below the last. */
function lineAt(x: number, y: number): DropTarget | undefined {
  const [editor, active] = [theEditor(), activeDocument()];
  const frame = editor?.getDomNode()?.getBoundingClientRect();
  const line = editor?.getTargetAtClientPoint(x, y)?.position?.lineNumber;
  if (!editor || !active || !frame || line === undefined) return undefined;
  const origin = frame.top - editor.getScrollTop();
  const bottom = origin + editor.getBottomForLineNumber(line);
  const isBelow = line === active.model.getLineCount() && y > bottom;
  const top = Math.max(frame.top, isBelow ? bottom : origin + editor.getTopForLineNumber(line));
  const target = fileTarget(active.path, new DOMRect(frame.left, top, frame.width, 0));
  if (target === undefined || isBelow) return target;
  const offset = active.model.getOffsetAt({ lineNumber: line, column: 1 });
  return { ...target, destination: { file: active.path, offset }, words: `${target.words}, near line ${line}` };
}
