/** What can be made, to be clicked or dragged onto the canvas. */
import { Toolbar } from 'radix-ui';
import type { DragEvent, ReactNode } from 'react';
import { theCamera } from './camera.ts';
import { showCreationForm } from './forms.tsx';
import { KINDS, kindStyle } from './kinds.ts';
import { focusPane } from './menu.tsx';
import { RECIPE_KINDS, RECIPES } from './recipes.ts';

const DRAGGED = 'application/x-masterplan-recipe';

export function Palette(): ReactNode {
  return (
    <Toolbar.Root className="graph-palette" aria-label="Create">
      {RECIPE_KINDS.filter((kind) => kind !== 'group').map((kind) => {
        const { title, hint, like, icon: Icon = KINDS[like].icon } = RECIPES[kind];
        return (
          <Toolbar.Button
            key={kind}
            style={kindStyle(like)}
            title={`${title}. ${hint}\nClick, or drag it onto the graph.`}
            draggable
            onDragStart={({ dataTransfer }) => dataTransfer.setData(DRAGGED, kind)}
            onClick={() => (focusPane(), showCreationForm(kind))}
          >
            <Icon /> <span>{title}</span>
          </Toolbar.Button>
        );
      })}
    </Toolbar.Root>
  );
}

export const PALETTE_TARGET = {
  onDragOver(event: DragEvent): void {
    if (event.dataTransfer.types.includes(DRAGGED)) event.preventDefault();
  },
  onDrop(event: DragEvent): void {
    const kind = RECIPE_KINDS.find((each) => each === event.dataTransfer.getData(DRAGGED));
    if (kind === undefined) return;
    event.preventDefault();
    focusPane();
    showCreationForm(kind, theCamera()?.placeFor({ x: event.clientX, y: event.clientY }));
  },
};
