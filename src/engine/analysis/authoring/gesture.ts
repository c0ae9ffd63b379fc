/**
 * What an author can do in the graph, as plain data.
 *
 * A field holds one term of Replicode: a name, a number, `[cube]`, `(+ Position Step)`. A word with a capital that
 * names nothing is a variable, and needs no colon. In a pattern, a field that is left out matches anything.
 */

/** A definition by its label, a command by its name, or either by a place inside it. */
export type Ref = string | { readonly file: string; readonly line: number; readonly column: number };

export interface AttributeFact {
  readonly object?: string;
  readonly attribute: string;
  readonly value?: string;
  readonly negated?: boolean;
}

export interface CommandFact {
  readonly command: string;
  readonly args?: readonly string[];
}

/** `instance` names a state or model, whose arguments are filled in. `raw` is any other payload. */
export type Fact =
  | AttributeFact
  | CommandFact
  | { readonly instance: string; readonly negated?: boolean }
  | { readonly raw: string; readonly negated?: boolean };

export type Creation = Readonly<
  { name: string } & (
    | { kind: 'entity' | 'attribute' | 'group' }
    /** Comes with the program that sends it: by default to the simulated world. */
    | { kind: 'command'; parameters?: readonly string[]; sendTo?: 'world' | 'device' }
    | { kind: 'state'; members: readonly Fact[] }
    /** The value of the effect may be a formula. The delay is a duration, and by default one frame. */
    | { kind: 'model'; cause: Fact; effect: Fact; delay?: string }
    /** Prints the message, with the values of the input's variables. */
    | { kind: 'program'; input?: Fact; message?: string }
    /** Comes with its top-level model, and the program that raises it in every frame. `within` is a duration. */
    | { kind: 'drive'; goal: Fact; within?: string }
  )
>;

/** A name that a gesture uses, and brings along. */
export interface Declaration {
  readonly kind: 'entity' | 'attribute';
  readonly name: string;
}

export type WorldGesture = Readonly<
  /** What is true at the start. The agent senses it, or what it has become, in every frame. */
  | { kind: 'initial-value'; object: string; attribute: string; value: string }
  /** When the command is done, the attribute gets the value, if all the conditions hold. */
  | {
      kind: 'effect';
      when: CommandFact;
      sets: Required<Omit<AttributeFact, 'negated'>>;
      conditions?: readonly AttributeFact[];
    }
>;

export type Connection =
  'requirement' | 'anti-requirement' | 'member' | 'cause' | 'effect' | 'reuse' | 'goal' | 'group';

export interface Connecting {
  readonly kind: 'connect';
  readonly source: Ref;
  readonly target: Ref;
  /** By default, the first that `canConnect` offers. */
  readonly as?: Connection;
  /** For an attribute as the source. */
  readonly object?: string;
  readonly value?: string;
  /** For a requirement: what a variable of the model gets, where the usual match is not the one that is meant. */
  readonly bindings?: Readonly<Record<string, string>>;
}

export type SectionName =
  | 'template'
  | 'patterns'
  | 'forward'
  | 'backward'
  | 'outputs'
  | 'ratings'
  | 'inputs'
  | 'guards'
  | 'productions'
  | 'members'
  | 'views';

/** Sections, indices and fields are those that `inspect` gives. A `Fact` stands for a pattern of a state or model. */
export type PartGesture = Readonly<
  { target: Ref; section: SectionName } & (
    | { kind: 'set-part'; index: number; field?: string; value: string | Fact }
    | { kind: 'add-part'; index?: number; value: string | Fact }
    | { kind: 'remove-part'; index: number }
  )
>;

export type Gesture =
  | Creation
  | WorldGesture
  | Connecting
  | PartGesture
  | Readonly<
      { target: Ref } & (
        | { kind: 'derive-guards' }
        | { kind: 'rename'; name: string }
        | { kind: 'duplicate'; name?: string }
        | { kind: 'move'; group: string }
        /** What depends on it must be decided on. Keeping it leaves errors, for the author to mend. */
        | { kind: 'delete'; dependents?: 'delete' | 'keep' }
      )
    >;
