/** A drive that a faculty pursues is counted, traced and told to programs as one of a top-level model is. */
import { Group } from '../executive/group.ts';
import type { MemoryObject } from '../executive/object.ts';
import { factData } from '../executive/reporter.ts';
import { Sync, View } from '../executive/view.ts';
import { Goal } from '../reasoning/goal.ts';
import { Model } from '../reasoning/model.ts';
import type { Reasoner } from '../reasoning/reasoner.ts';
import { ObjectValue } from '../terms/value.ts';
import { NO_ID } from '../trace/event.ts';
import type { Drive, Heard } from './faculty.ts';

/** Nothing if it is muted, or is another's. */
export function takeDrive(reasoner: Reasoner, faculty: MemoryObject, heard: Heard, input: View): Drive | undefined {
  const goal = reasoner.inputs.meaningOf(input.object);
  const overrule = reasoner.overrules.get(heard.payload);
  if (!(goal instanceof Goal) || heard.negated || overrule?.muted) return undefined;
  const priority = overrule?.priority ?? input.injector?.act ?? 1;
  reasoner.drives.tally.noteRaised(goal, priority);
  let isOpen = !reasoner.effects.find(heard.payload).some(({ schema }) => schema instanceof Model && schema.isActive);
  if (isOpen) traceRaising(reasoner, faculty, heard, priority);
  const settle: Drive['settle'] = (success, causes) => {
    if (isOpen) settleDrive(reasoner, faculty, goal, success, causes);
    isOpen = false;
  };
  return { ...heard, priority, settle };
}

function traceRaising({ executive }: Reasoner, by: MemoryObject, heard: Heard, priority: number): void {
  const { id, payload, confidence } = heard;
  executive.reporter.trace?.({
    kind: 'drive-raised',
    by: by.id,
    from: [id],
    entity: payload instanceof ObjectValue ? payload.id : NO_ID,
    drive: factData(id, heard),
    priority,
    confidence,
    threshold: 0,
    byFaculty: true,
  });
}

function settleDrive(
  reasoner: Reasoner,
  by: MemoryObject,
  goal: Goal,
  success: boolean,
  causes: readonly Heard[],
): void {
  const { executive, drives, publisher, host } = reasoner;
  const { objects, reporter, memory } = executive;
  const { object, target } = goal;
  drives.tally.count(goal, success ? 'met' : 'missed');
  const from = (causes.length > 0 ? causes : [object]).map(({ id }) => id);
  reporter.trace?.({ kind: 'outcome', of: 'drive', success, by: by.id, from, fact: factData(object.id, target) });
  memory.kill(object);
  const group = objects.labelled('drives');
  const outcome = publisher.stamp(objects.inline('success', object, null, null), !success);
  const view = new View(outcome, group instanceof Group ? group : host, Sync.ONCE, executive.nowUs, 1, 1, host);
  view.injector = { by: by.id, from, act: 1 };
  memory.inject(view, by);
}
