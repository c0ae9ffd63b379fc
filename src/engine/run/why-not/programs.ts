/** Why a program did not fire: it had no instance, or each instance fails its trial. */
import type { MemoryObject } from '../../executive/object.ts';
import type { Bindings } from '../../terms/evaluate.ts';
import { Expression, isProgram, ObjectValue, partsOf, type Value } from '../../terms/value.ts';
import type { Span } from './history.ts';
import { whyInactive } from './inactivity.ts';
import { Trial, withoutLabel } from './program-trial.ts';
import type { Replay } from './replay.ts';
import { ending, likeliest, via, type Trail } from './trail.ts';
import { say } from './words.ts';

const MOST_INSTANCES = 8;

/** Nothing, if it could fire in the span. `wishes` are what some of its variables should be, and may have open parts. */
export function whyNotProgram(
  replay: Replay,
  object: MemoryObject,
  span: Span,
  wishes: Bindings = [],
): Trail | undefined {
  return replay.inquire(`program ${object.id} ${say(Array.from(wishes, (wish) => wish ?? null))}`, () => {
    const instances = replay.instancesOf(object).slice(0, MOST_INSTANCES);
    if (instances.length === 0) return whyNoInstance(replay, object, span);
    const trails = instances.flatMap((instance) => {
      const [source] = instance.members;
      const views = replay.history.actors.get(instance);
      if (views === undefined || !(source instanceof Expression)) return whyInactive(replay, instance);
      return views.map((view) => new Trial(replay, view, source, span, wishes).explain());
    });
    return trails.includes(undefined) ? undefined : likeliest(trails);
  });
}

function whyNoInstance(replay: Replay, program: MemoryObject, span: Span): Trail {
  const location = replay.places.of(program);
  const starters = replay.executive.objects.definitions.filter(
    (other) => other !== program && isProgram(other as Value) && instantiates(other.members, program),
  );
  const trails = starters.map((starter) =>
    via(
      { text: `${program.name} has no instance until ${starter.name} makes one.`, location },
      whyNotProgram(replay, starter, { ...span, fromUs: 0 }),
    ),
  );
  const text = `${program.name} never runs, because no ipgm of it is in any group.`;
  const nextStep = `Add (ipgm ${program.name} …) with a view in the group that its inputs reach.`;
  return likeliest(trails) ?? ending({ reason: 'never-instantiated', text, location, nextStep });
}

/** Whether some code has an `ins` or an `ipgm` of the program. */
function instantiates(code: Value, program: MemoryObject): boolean {
  const written = withoutLabel(code);
  if (written instanceof ObjectValue) return false;
  if (written instanceof Expression && written.members[0] === program) return true;
  return partsOf(written).some((part) => instantiates(part, program));
}
