/** One order for the steps of all open files, for undo and redo from outside the editor. */
import { maxBy } from 'es-toolkit';
import { notify } from '../../shell/notices.ts';
import { useWorkspace } from '../../workspace/workspace.ts';
import { monaco, type TextModel } from '../monaco.ts';

interface Past {
  /** When each alternative version was made. Undo and redo return to those. */
  readonly made: Map<number, number>;
  /** When each step that can be redone was undone. */
  readonly undone: number[];
}

const pasts = new WeakMap<TextModel, Past>();
let clock = 0;
/** A new edit in any file ends what could be redone in all of them. */
let lastEdit = 0;

monaco.editor.onDidCreateModel((model) => {
  const past: Past = { made: new Map(), undone: [] };
  pasts.set(model, past);
  model.onDidChangeContent(({ isUndoing, isRedoing }) => {
    if (isUndoing) return void past.undone.push(++clock);
    past.made.set(model.getAlternativeVersionId(), ++clock);
    if (isRedoing) past.undone.pop();
    else lastEdit = clock;
  });
});

/** Of the open files, the one with the latest of these times. */
function latest(timeOf: (past: Past, model: TextModel) => number | undefined): TextModel | undefined {
  const timed = useWorkspace.getState().documents.flatMap(({ model }) => {
    const time = timeOf(pasts.get(model)!, model);
    return time === undefined ? [] : { model, time };
  });
  return maxBy(timed, ({ time }) => time)?.model;
}

/** A step that spans files is taken back in all of them, as `applyChanges` has arranged. */
export function undoLatest(): void {
  const model = latest(({ made }, each) => (each.canUndo() ? made.get(each.getAlternativeVersionId()) : undefined));
  if (model === undefined) notify('info', 'There is nothing to undo.');
  else void model.undo();
}

export function redoLatest(): void {
  void latest(({ undone }) => undone.findLast((time) => time > lastEdit))?.redo();
}
