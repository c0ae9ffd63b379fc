/** The menu that opens at a point of the graph: for a node, for the canvas, or for the end of a line. */
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { createPortal, flushSync } from 'react-dom';
import { create } from 'zustand';
import { centreOf, type Point } from '../../engine/analysis/graph/drawing.ts';
import type { NodeKey } from '../../engine/analysis/graph/graph.ts';
import { Items, type Sections } from '../shell/menu.tsx';

const useMenu = create<{ open: { point: Point; title: string; sections: Sections } | null }>(() => ({ open: null }));

export function menuAt(point: Point, title: string, sections: Sections): void {
  useMenu.setState({ open: { point, title, sections: sections.filter((items) => items.length > 0) } });
}

function thePane(): HTMLElement | null {
  return document.querySelector('.graph .pane');
}

export function focusPane(): void {
  thePane()?.focus({ preventScroll: true });
}

/** Its middle in the window, or else that of the pane. */
export function placeOfCard(key: NodeKey | null): Point {
  const card = thePane()?.querySelector(`[data-id="${CSS.escape(key ?? '')}"]`);
  return centreOf((card ?? thePane() ?? document.body).getBoundingClientRect());
}

/** At once, so that a dialog which follows hands the keyboard back to the graph. */
function close(): void {
  flushSync(() => useMenu.setState({ open: null }));
  focusPane();
}

export function PointMenu(): ReactNode {
  const open = useMenu((menu) => menu.open);
  if (open === null) return null;
  const { point, title, sections } = open;
  return createPortal(
    <DropdownMenu.Root open modal={false} onOpenChange={() => useMenu.setState({ open: null })}>
      <DropdownMenu.Trigger
        aria-label={title}
        tabIndex={-1}
        style={{ position: 'fixed', left: point.x, top: point.y }}
      />
      <DropdownMenu.Content
        className="menu"
        side="right"
        align="start"
        collisionPadding={8}
        loop
        onEscapeKeyDown={close}
        onCloseAutoFocus={(event) => event.preventDefault()}
      >
        <DropdownMenu.Label className="menu-label">{title}</DropdownMenu.Label>
        <Items sections={sections} before={close} />
      </DropdownMenu.Content>
    </DropdownMenu.Root>,
    document.body,
  );
}
