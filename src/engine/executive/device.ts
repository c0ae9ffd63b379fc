/** The port between the executive and a world. */
import type { Expression, ObjectValue, Value } from '../terms/value.ts';

/** What the executive offers a device. */
export interface DevicePort {
  readonly nowUs: number;
  readonly frameUs: number;
  /** Commands are stamped this far into a frame, so that they come after its readings. */
  readonly commandOffsetUs: number;
  /** The object with this label in the sources. */
  labelled(label: string): ObjectValue | undefined;
  command(name: string, args: readonly Value[]): Expression;
  /** Reports a value for the coming frame. A held one stays true until another replaces it. */
  sense(object: ObjectValue, attribute: ObjectValue, value: Value, mode?: 'periodic' | 'held'): void;
  /** Makes the agent want, from `afterUs` on, to carry out a command. */
  suggest(command: Expression, afterUs: number, beforeUs: number): void;
}

export interface Device {
  /** The start of a frame. */
  tick(): void;
  /** @returns the command that was carried out, which may differ, or nothing to refuse it */
  eject(command: Expression): Expression | undefined;
}
