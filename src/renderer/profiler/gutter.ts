/** Heat in the editor: a stroke in the margin for each level, and the share in words at the end of the line. */
import { uniqBy } from 'es-toolkit';
import { monaco, type TextModel } from '../editor/monaco.ts';
import { currentPath, useWorkspace } from '../workspace/workspace.ts';
import { useHeat } from './heat.ts';
import { useProfiling } from './profiling.ts';

/** The editor moves them with the text as it is edited. */
const marks = new WeakMap<TextModel, string[]>();

function draw(): void {
  const { ran } = useProfiling.getState();
  const heats = [...useHeat.getState().byName.values()];
  for (const { model, path } of useWorkspace.getState().documents) {
    const placed = heats.flatMap(({ location, ...heat }) =>
      location && currentPath(location.file) === path ? { ...heat, line: (ran?.now(location) ?? location).line } : [],
    );
    // Where a macro puts several on one line, the hottest is shown.
    const decorations = uniqBy(placed, ({ line }) => line).map(({ line, level, words }) => ({
      range: model.validateRange(new monaco.Range(line, 1, line, Number.MAX_SAFE_INTEGER)),
      options: {
        stickiness: monaco.editor.TrackedRangeStickiness.GrowsOnlyWhenTypingAfter,
        glyphMargin: { position: monaco.editor.GlyphMarginLane.Left },
        glyphMarginClassName: `heat-mark heat-${level}`,
        glyphMarginHoverMessage: { value: words },
        after: {
          content: ` ${words}`,
          inlineClassName: 'heat-words',
          cursorStops: monaco.editor.InjectedTextCursorStops.None,
        },
      },
    }));
    marks.set(model, model.deltaDecorations(marks.get(model) ?? [], decorations));
  }
}

useHeat.subscribe(draw);
useWorkspace.subscribe(({ documents }) => documents.some(({ model }) => !marks.has(model)) && draw());
