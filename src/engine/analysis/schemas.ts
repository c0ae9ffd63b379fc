/** The states and models of a program, taken apart by name instead of by position. */
import type { Program } from '../language/program.ts';
import { Expression, membersOf, ObjectValue, type Value } from '../terms/value.ts';

/** A member of a state, or a side of a model. */
export interface Pattern {
  /** False for a `|fact`. */
  readonly holds: boolean;
  /** What the fact is about. For a pattern that is no fact, the pattern itself. */
  readonly payload: Value;
  /** The start of the fact's interval. */
  readonly after: Value;
}

/** A `drive` is a top-level model: the one that turns a drive into a goal. */
export type SchemaKind = 'state' | 'model' | 'requirement' | 'anti-requirement' | 'drive';

export interface Schema {
  readonly object: ObjectValue;
  readonly kind: SchemaKind;
  /** The members of a state, or the left side of a model. */
  readonly inputs: readonly Pattern[];
  /** The right side of a model. */
  readonly output: Pattern | undefined;
  readonly forwardGuards: readonly Value[];
}

export function schemasOf(program: Pick<Program, 'definitions'>): Schema[] {
  return program.definitions.filter(({ object }) => object.cls.isSchema).map(({ object }) => schemaOf(object));
}

/** The state or model that a pattern is an instance of, if it names one. */
export function instanceOf({ payload }: Pattern): ObjectValue | undefined {
  if (!(payload instanceof Expression) || (payload.cls.role !== 'icst' && payload.cls.role !== 'imdl'))
    return undefined;
  const [named] = payload.members;
  const role = payload.cls.role === 'icst' ? 'cst' : 'mdl';
  return named instanceof ObjectValue && named.cls.role === role ? named : undefined;
}

export function schemaOf(object: ObjectValue): Schema {
  const patterns = membersOf(object.members[1]).map(patternOf);
  const output = object.cls.role === 'mdl' ? patterns.pop() : undefined;
  return { object, kind: kindOf(output), inputs: patterns, output, forwardGuards: membersOf(object.members[2]) };
}

function patternOf(value: Value): Pattern {
  if (!(value instanceof Expression) || !value.cls.isFact) return { holds: true, payload: value, after: null };
  const [payload = null, after = null] = value.members;
  return { holds: value.cls.role === 'fact', payload, after };
}

function kindOf(output: Pattern | undefined): SchemaKind {
  if (output === undefined) return 'state';
  const role = output.payload instanceof Expression ? output.payload.cls.role : undefined;
  if (role === 'imdl') return output.holds ? 'requirement' : 'anti-requirement';
  return role === 'ent' ? 'drive' : 'model';
}
