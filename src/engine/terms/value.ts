/**
 * Replicode values. Code is data: a program's patterns, guards and productions are values too, so one program can
 * build another.
 */
import type { ReplicodeClass, Role } from './classes.ts';
import type { Duration, Timestamp } from './time.ts';

/** `null` is `nil`, an array is a set, and `Infinity` is `forever`. */
export type Value =
  | number
  | boolean
  | string
  | null
  | Duration
  | Timestamp
  | Atom
  | readonly Value[]
  | Expression
  | Variable
  | Binder
  | Labelled
  | Wildcard
  | Path;

/** A device function (`move`), a node or device id (`0xA1000000`) or an undefined literal (`|nb`). Equal by text. */
export class Atom {
  constructor(
    readonly type: 'fid' | 'nid' | 'did' | 'undefined',
    readonly text: string,
  ) {}
}

/** A place in the sources, which only the compiled program can turn into a file and line. 0 is nowhere. */
export type Site = number;

/** `(head member …)`: a structure, an object written in place, or the use of an operator. */
export class Expression {
  constructor(
    readonly cls: ReplicodeClass,
    readonly members: Value[],
    readonly site: Site = 0,
  ) {}
}

/** Definitions count from 0 in source order. Objects made during a run go on from there. */
export type ObjectId = number;

/** An object with an identity. As a member of another value, it is a reference to that object. */
export class ObjectValue extends Expression {
  constructor(
    cls: ReplicodeClass,
    members: Value[],
    site: Site,
    readonly id: ObjectId,
    readonly label: string | undefined,
  ) {
    super(cls, members, site);
  }
}

/**
 * The value of a variable or local label. All uses share one instance, and `index` counts a definition's variables
 * from 0 by first appearance. In a state or model, `X:` and `X` are both this.
 */
export class Variable {
  constructor(
    readonly name: string,
    readonly index: number,
    /** The class in `x#vec3:`, without which a path from it would not compile again. */
    readonly cast?: string,
  ) {}
}

/** `x:` in a program's skeleton, which gives the variable its value. */
export class Binder {
  declare private readonly isBinder: true;
  constructor(readonly variable: Variable) {}
}

/** `x:(…)` or `x:[…]`: a local label in a program, an assignment in the guards of a state or model. */
export class Labelled {
  constructor(
    readonly variable: Variable,
    readonly value: Value,
  ) {}
}

export class Wildcard {
  /** `:` */
  static readonly ONE = new Wildcard(':');
  /** `::`, which stands last and matches all remaining members. */
  static readonly REST = new Wildcard('::');
  private constructor(readonly text: string) {}
}

/** `index` is the member's position in its class, or in the view after a `vw` step. */
export type PathStep = Readonly<{ kind: 'member'; name: string; index: number } | { kind: 'vw' | 'mks' | 'vws' }>;

/** `a.b.c`. A bare `this` is a path without steps. */
export class Path {
  constructor(
    readonly root: Variable | ObjectValue | 'this',
    readonly steps: readonly PathStep[],
  ) {}
}

const NO_MEMBERS: readonly Value[] = [];

export function isSet(value: Value | undefined): value is readonly Value[] {
  return Array.isArray(value);
}

export function hasRole(value: Value | undefined, role: Role): value is Expression {
  return value instanceof Expression && value.cls.role === role;
}

/** A `pgm` or `|pgm`. */
export function isProgram(value: Value | undefined): value is Expression {
  return value instanceof Expression && (value.cls.role === 'pgm' || value.cls.role === '|pgm');
}

/** The members of an expression or a set, and none for any other value. */
export function partsOf(value: Value | undefined): readonly Value[] {
  return value instanceof Expression ? value.members : membersOf(value);
}

/** The members of a set, and none for any other value. */
export function membersOf(value: Value | undefined): readonly Value[] {
  return isSet(value) ? value : NO_MEMBERS;
}

/** The value itself, or what it names if it is a label. */
export function unlabelled<Other extends Value | undefined>(value: Other): Other | Value {
  return value instanceof Labelled ? value.value : value;
}
