/** A checked world file. Its code is Replicode values, in which a `Path` reads the world's state: `car.level`. */
import type { ObjectValue, Path, Site, Value, Variable } from '../../terms/value.ts';

export type Block = readonly Statement[];

/** The condition of a plain `else` is `true`. */
export interface Branch {
  readonly condition: Value;
  readonly body: Block;
}

export type Statement = Readonly<
  { site: Site } & (
    | { kind: 'set'; place: Path; value: Value }
    | { kind: 'unset'; place: Path }
    | { kind: 'let'; variable: Variable; value: Value }
    | { kind: 'if'; branches: readonly Branch[] }
    | { kind: 'for'; variable: Variable; among: Value; body: Block }
    | { kind: 'after'; delay: Value; body: Block }
    | { kind: 'need'; condition: Value }
    | { kind: 'refuse' }
    | { kind: 'instead'; args: Value }
    | { kind: 'sense'; place: Path; as?: Value; noise?: Value; delay?: Value; isHeld: boolean }
    | { kind: 'suggest'; command: string; args: Value }
    | { kind: 'print'; values: readonly Value[] }
    | { kind: 'stop' }
  )
>;

export interface CommandRule {
  readonly site: Site;
  readonly command: string;
  /** A pattern for the set of arguments. */
  readonly args: Value;
  readonly body: Block;
}

export interface TimedRule {
  readonly site: Site;
  readonly kind: 'every' | 'at';
  /** Absent for `every frame`. */
  readonly time: Value | undefined;
  readonly body: Block;
}

/** What a `sense` may report. Without `thing`, it may be about anything. */
export interface Reading {
  readonly site: Site;
  readonly thing: ObjectValue | undefined;
  readonly attribute: ObjectValue;
}

export interface WorldDescription {
  /** Whether its things are rigid bodies, as they are once the library's `physics.replicode` is loaded. */
  readonly isPhysical: boolean;
  readonly state: Block;
  readonly senses: Block;
  readonly commands: readonly CommandRule[];
  readonly timed: readonly TimedRule[];
  /** The things that have no label in the Masterplan, by name. */
  readonly ownThings: ReadonlyMap<string, ObjectValue>;
  /** Those that the state gives to anything, each with the first place that does. */
  readonly attributes: ReadonlyMap<string, Site>;
  /** The Masterplan's definitions that it names. */
  readonly named: ReadonlySet<ObjectValue>;
  readonly readings: readonly Reading[];
  readonly suggestions: readonly { readonly site: Site; readonly command: string }[];
}
