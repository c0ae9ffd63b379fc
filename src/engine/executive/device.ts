/** The port between the executive and a world. */
import type { ReplicodeClass } from '../terms/classes.ts';
import type { Expression, ObjectValue, Site, Value } from '../terms/value.ts';
import type { Shown } from '../trace/shown.ts';

/** What the executive offers a device. */
export interface DevicePort {
  readonly nowUs: number;
  readonly frameUs: number;
  /** Commands are stamped this far into a frame, so that they come after its readings. */
  readonly commandOffsetUs: number;
  /** Whether anybody hears what is shown. A world may ask before it works out something costly to show. */
  readonly isWatched: boolean;
  /** From 0 up to 1. The world's own stream from the run's seed, apart from the agent's. */
  random(): number;
  /** The object with this label in the sources. */
  labelled(label: string): ObjectValue | undefined;
  classNamed(name: string): ReplicodeClass | undefined;
  command(name: string, args: readonly Value[]): Expression;
  /** Reports a value for the coming frame. A held one stays true until another replaces it. */
  sense(object: ObjectValue, attribute: ObjectValue, value: Value, mode?: 'periodic' | 'held'): void;
  /** Makes the agent want, from `afterUs` on, to carry out a command. */
  suggest(command: Expression, afterUs: number, beforeUs: number): void;
  /**
   * Tells the World panel the true state, hidden parts too, which no part of the agent can read. A value stands until
   * the next. With the labels that `sense` is given, the panel sets the two side by side.
   */
  show(thing: string, attribute: string, value: Shown): void;
  /** Writes a line to the console, as a probe does. */
  print(text: string): void;
  /** Each kind of warning is given once for each place in the sources. */
  warn(code: string, site: Site, explain: () => string): void;
  /** Ends the run. */
  stop(): void;
}

export interface Device {
  /** For a world that is written in the sources: the text by which it last refused a command, or 0 if it has no rule. */
  readonly refusedAt?: Site;
  /** The start of a frame. */
  tick(): void;
  /** @returns the command that was carried out, which may differ, or nothing to refuse it */
  eject(command: Expression): Expression | undefined;
  /**
   * The user changes the world, between two jobs. The device shows the new state at once, as the run may be paused.
   * @returns why it cannot be done, in a sentence, having changed nothing
   */
  disturb?(thing: string, attribute: string, value: Shown): string | undefined;
  /** The run has ended, and nothing more is asked of the device. */
  end?(): void;
}
