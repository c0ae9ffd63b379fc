import type { Location } from '../language/diagnostic.ts';
import type { Program } from '../language/program.ts';
import { ObjectValue, type ObjectId } from '../terms/value.ts';
import { membersIn } from './fact-words.ts';
import type { TraceSource } from './source.ts';

/** An id as the author knows it. What the run made has no place in the sources. */
export interface Named {
  readonly id: ObjectId;
  readonly name: string;
  readonly location?: Location;
  readonly isLearned?: true;
}

/** An instance of a program goes by the name and the place of that program. */
export function named(id: ObjectId, program: Program, source?: Pick<TraceSource, 'introducing'>): Named {
  const defined = program.definitions[id]?.object;
  if (defined) return namedDefinition(id, defined, program);
  const event = source?.introducing(id);
  if (event?.kind === 'learned') return { id, name: event.name, isLearned: true };
  const [cls = 'object', code = ''] = event?.kind === 'injected' ? membersIn(event.text) : [];
  const instantiated = cls === 'ipgm' ? program.definitions.find(({ object }) => object.label === code) : undefined;
  if (instantiated) return namedDefinition(id, instantiated.object, program);
  return { id, name: `${unlabelled(cls)} made during the run` };
}

function namedDefinition(id: ObjectId, object: ObjectValue, program: Program): Named {
  const [code] = object.members;
  const shown = object.cls.role === 'ipgm' && code instanceof ObjectValue ? code : object;
  const native = object.cls.role === 'icpp_pgm' && typeof code === 'string' ? code : undefined;
  const name = shown.label ?? object.label ?? native ?? `${unlabelled(shown.cls.name)} with no label`;
  return shown.site === 0 ? { id, name } : { id, name, location: program.locate(shown.site) };
}

function unlabelled(cls: string): string {
  if (cls === 'mdl') return 'a model';
  if (cls === 'cst') return 'a state';
  return cls.endsWith('pgm') ? 'a program' : 'an object';
}
