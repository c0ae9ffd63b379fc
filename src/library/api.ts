/** All that the package promises. It is plain data, and no type of the engine but `Settings` may appear in it. */
import type { Settings } from '../engine/settings/settings.ts';

export type { Settings };

/** Lines and columns count from 1, and the end is exclusive. */
export interface Diagnostic {
  readonly severity: 'error' | 'warning';
  /** Stable, such as `unknown-name`. */
  readonly code: string;
  readonly message: string;
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export interface CompileOptions {
  /** The path of a classes file, in place of the one that the project names or would find. */
  readonly classes?: string | undefined;
  /** The paths of files to compile after the seed, such as saved models. */
  readonly load?: readonly string[] | undefined;
}

export interface CompileTextOptions {
  /** The text of a classes file, in place of the bundled one. */
  readonly classes?: string | undefined;
}

/** It has compiled, and nothing changes it. */
export interface Masterplan {
  readonly warnings: readonly Diagnostic[];
  /** The project's own, over the defaults. */
  readonly settings: Settings;
  /** Makes a run, which does nothing until it is advanced. Runs share nothing. */
  start(options?: StartOptions): Promise<Run>;
}

export interface StartOptions {
  /** Over the project's own, and checked as those are. */
  readonly settings?: Partial<Settings> | undefined;
  /** The agent's world, in place of the one that the project names. */
  readonly device?: Device | undefined;
  /** The path of a `.mprun` file to record the run in, for the window and `masterplan explain`. */
  readonly record?: string | undefined;
  /** Hears each event as it happens. If it throws, the run fails, and `step` or `finish` throws the same. */
  readonly onEvent?: ((event: RunEvent) => void) | undefined;
}

export interface Run {
  readonly status: 'running' | 'finished' | 'stopped' | 'failed';
  /** The agent's time. */
  readonly nowMs: number;
  /**
   * Does one frame, without waiting for any clock.
   * @returns whether the run goes on
   * @throws MasterplanError if the run fails
   */
  step(): boolean;
  /** Does all that is left, and lets the event loop turn meanwhile. It rejects if the run fails. */
  finish(): Promise<void>;
  /** Ends the run, and its recording. A listener or a device may call this. */
  stop(): void;
  /** Writes what has been learned so far as Replicode, for `load`. It replaces no file but an earlier one of its kind. */
  saveModels(file: string): void;
}

/** A string is a name from the Masterplan, an array is a set, and `null` is `nil`. */
export type Value =
  | number
  | boolean
  | string
  | null
  | readonly Value[]
  | { readonly text: string }
  | { readonly vec2: readonly [number, number] }
  | { readonly vec3: readonly [number, number, number] }
  | { readonly vec: readonly number[] }
  | { readonly quat: readonly [number, number, number, number] };

/** `['cart', 'position', 10]` reaches the agent as a fact of `(mk.val cart position 10)` that lasts one frame. */
export type Reading = readonly [thing: string, attribute: string, value: Value];

/** `(cmd push [cart 3])` is `{ name: 'push', args: ['cart', 3] }`. */
export interface Command {
  readonly name: string;
  readonly args: readonly Value[];
}

export interface Moment {
  /** The agent's time. */
  readonly nowMs: number;
  /** From 0 up to 1, and the same for the same `seed` setting. */
  readonly random: () => number;
}

/** A world. Neither function may be async: do what has to be awaited between two steps. */
export interface Device {
  /** Gives what the agent senses, at the start of each frame. */
  sense(moment: Moment): Iterable<Reading>;
  /** @returns true if the command was carried out, and false to refuse it */
  act(command: Command, moment: Moment): boolean;
}

export interface Fact {
  /** As Replicode, with the author's names: `(mk.val cart position 13)`. */
  readonly payload: string;
  readonly negated: boolean;
  readonly afterMs: number;
  readonly beforeMs: number;
  readonly confidence: number;
}

/**
 * `text` says it in words, which may change between versions. `by` and `name` name a program, state or model.
 * Later versions may add kinds.
 */
export type RunEvent = Readonly<
  { atMs: number; text: string } & (
    | { kind: 'input' | 'command'; fact: Fact }
    | { kind: 'refused'; command: string; by: string }
    | { kind: 'prediction' | 'goal'; fact: Fact; by: string }
    | { kind: 'outcome'; of: 'prediction' | 'goal' | 'drive'; success: boolean; fact: Fact; by: string }
    | { kind: 'learned'; name: string; source: string }
    | { kind: 'deleted'; name: string }
    | { kind: 'probe' }
    | { kind: 'warning'; diagnostic: Diagnostic }
  )
>;
