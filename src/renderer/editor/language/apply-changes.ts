/** Applies changes to several files as one step: undo or redo in any of them does the same in the others. */
import { groupBy } from 'es-toolkit';
import type { Change, Outcome } from '../../../engine/analysis/editor/changes.ts';
import { attempt, notify } from '../../shell/notices.ts';
import { editAll } from '../../workspace/documents.ts';
import { applyStep, atOnce, currentPath, useWorkspace } from '../../workspace/workspace.ts';
import { rangeOf, type TextModel } from '../monaco.ts';

interface Step {
  readonly model: TextModel;
  /** Alternative version ids, to which undo and redo return. */
  readonly before: number;
  readonly after: number;
}

/** Identifies the state of all open text. Changes that were worked out for one state fit no other. */
export function textState(): number {
  return useWorkspace.getState().edits;
}

/** Applies what `work` comes to, and gives the changes. Otherwise tells the user why not. */
export async function carryOut(work: () => Promise<Outcome | undefined>): Promise<readonly Change[] | undefined> {
  const state = textState();
  const outcome = await attempt('Cannot work out the change', work());
  if (outcome === undefined) return undefined;
  if ('changes' in outcome) return (await applyChanges(outcome.changes, state)) ? outcome.changes : undefined;
  notify('info', outcome.refusal);
  return undefined;
}

/** Files that are not open are opened, and left unsaved like the rest. False if nothing was done. */
export async function applyChanges(changes: readonly Change[], state: number): Promise<boolean> {
  const byFile = groupBy(changes, ({ file }) => currentPath(file));
  const { folder } = useWorkspace.getState();
  const isWanted = (): boolean => state === textState() && folder === useWorkspace.getState().folder;
  const editing = editAll(Object.keys(byFile), (model, path) => edit(model, byFile[path]!), isWanted);
  const steps = await attempt('Cannot make the change', editing);
  if (steps === undefined) return false;
  if (steps === null) {
    notify('info', 'The text has changed meanwhile, so nothing was done. Try again.');
    return false;
  }
  if (steps.length > 1) linkHistories(steps);
  return true;
}

function edit(model: TextModel, changes: readonly Change[]): Step {
  const before = model.getAlternativeVersionId();
  const edits = changes.map((change) => ({ range: rangeOf(change), text: change.text }));
  applyStep(model, edits);
  return { model, before, after: model.getAlternativeVersionId() };
}

/** A file that has been edited since is left alone: undoing there would take back something else. */
function linkHistories(steps: readonly Step[]): void {
  let isFollowing = false;
  const follow = (leader: Step, action: 'undo' | 'redo', from: 'before' | 'after'): void => {
    if (isFollowing) return;
    isFollowing = true;
    atOnce(() => {
      for (const step of steps) {
        const { model } = step;
        if (step !== leader && !model.isDisposed() && model.getAlternativeVersionId() === step[from])
          void model[action]();
      }
    });
    isFollowing = false;
  };
  for (const step of steps) {
    let previous = step.after;
    step.model.onDidChangeContent(({ isUndoing, isRedoing }) => {
      const [from, to] = [previous, (previous = step.model.getAlternativeVersionId())];
      if (isUndoing && from === step.after && to === step.before) follow(step, 'undo', 'after');
      if (isRedoing && from === step.before && to === step.after) follow(step, 'redo', 'before');
    });
  }
}
