/** Brings a compiled program into a run's memory. */
import type { Program } from '../language/program.ts';
import { ObjectValue, Path, type Value } from '../terms/value.ts';
import { rewrite } from '../terms/variables.ts';
import type { Executive } from './executive.ts';
import { scheduleUpdate, startTimers } from './group-update.ts';
import { Group } from './group.ts';
import type { ObjectStore } from './object-store.ts';
import { viewFromMembers } from './view.ts';

/** Points references at the run's own copies of the definitions. */
function linker({ definitions }: ObjectStore): (value: Value) => Value {
  const link = (node: Value): Value | undefined => {
    if (typeof node !== 'object') return node;
    if (node instanceof ObjectValue) return definitions[node.id];
    if (!(node instanceof Path && node.root instanceof ObjectValue)) return undefined;
    return new Path(definitions[node.root.id] ?? node.root, node.steps);
  };
  return (value) => rewrite(value, link);
}

export function loadObjects({ objects, watchMemory }: Executive, program: Program): void {
  const link = linker(objects);
  for (const { object: definition } of program.definitions) {
    watchMemory?.(definition.id);
    const object = objects.create(definition, definition.label);
    objects.definitions.push(object);
    objects.register(object);
    const { members } = object;
    for (let i = 0; i < members.length; i++) members[i] = link(members[i] ?? null);
  }
}

/**
 * Gives every definition its views at time 0, then starts the groups in order of definition.
 * `beforeInputs` runs once all timers are set, and before the first view is offered.
 */
export function startUp(executive: Executive, program: Program, beforeInputs: () => void): void {
  const { objects, memory, watchMemory } = executive;
  const link = linker(objects);
  for (const [id, { views }] of program.definitions.entries()) {
    watchMemory?.(id);
    const object = objects.definitions[id];
    const given = new Set<Group>();
    for (const written of views) {
      const members = written.map(link);
      const host = members[4];
      if (object === undefined || !(host instanceof Group) || given.has(host)) continue;
      given.add(host);
      const view = viewFromMembers(object, host, members);
      view.ijtUs = 0;
      // A model's view in a primary group brings one in the secondary group with it, whose activation may be written too.
      const implied = object.viewIn(host);
      if (implied) implied.level = view.level;
      else memory.attach(view);
    }
  }
  for (const listener of executive.onLoaded) listener();
  for (const group of objects.groups) {
    const views = [...group.hosted];
    startTimers(views.filter((view) => view.levelName !== undefined && memory.applyLevel(view)));
    for (const view of views) if (view.salient) group.fresh.all.push(view);
    scheduleUpdate(executive, group);
  }
  beforeInputs();
  for (const group of objects.groups) for (const view of group.fresh.all) memory.offer(view);
}
