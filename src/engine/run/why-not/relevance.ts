/** Which commands a plan for a drive could call for, to tell whose failure keeps a command from being given. */
import type { MemoryObject } from '../../executive/object.ts';
import { payloadOf } from '../../reasoning/fact-pattern.ts';
import { instantiated } from '../../reasoning/schema.ts';
import type { Value } from '../../terms/value.ts';
import { filled, mayMatch } from './difference.ts';
import { patternsOf } from './inactivity.ts';
import type { Replay } from './replay.ts';

const MOST_CONDITIONS = 500;

export function mayCallFor(replay: Replay, target: Value, command: Value): boolean {
  const sidesOf = (schema: MemoryObject): Value[] => patternsOf(schema).map((pattern) => filled(payloadOf(pattern)));
  const unused = new Map(replay.objectsOf('mdl').map((model) => [model, sidesOf(model)]));
  const wanted = [target];
  for (const payload of wanted) {
    if (mayMatch(command, payload)) return true;
    if (wanted.length > MOST_CONDITIONS) break;
    const state = replay.schemaOf(instantiated(payload))?.object;
    if (state?.cls.role === 'cst') wanted.push(...sidesOf(state));
    for (const [model, [left = null, right = null]] of unused) {
      const enabled = replay.schemaOf(instantiated(right))?.object;
      if (enabled ? unused.has(enabled) : !mayMatch(payload, right)) continue;
      unused.delete(model);
      wanted.push(left);
    }
  }
  return false;
}
