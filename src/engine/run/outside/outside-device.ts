/**
 * A device whose code is not part of the run: a simulator behind a socket, or a world in TypeScript. It deals in plain
 * data, and all that it delivers enters the input log, so its run replays without it.
 */
import type { Datum, DeviceNote } from '../../trace/outside.ts';
import type { Shown } from '../../trace/shown.ts';

/** What is delivered between two calls of the device waits for the next frame, but a note only for the next `advance`. */
export interface OutsidePort {
  readonly nowUs: number;
  readonly frameUs: number;
  /** From 0 up to 1. The world's own stream from the run's seed. */
  random(): number;
  /** Whether the sources have an object with this label. */
  has(label: string): boolean;
  /** Whether a definition in the sources names this command. */
  hasCommand(name: string): boolean;
  /** Reports a value for the coming frame. One that the sources have no names for is dropped, with a warning. */
  sense(object: string, attribute: string, value: Datum, mode?: 'periodic' | 'held'): void;
  /** The true state, for the World panel. */
  show(thing: string, attribute: string, value: Shown): void;
  note(severity: DeviceNote['severity'], code: string, message: string): void;
}

export interface OutsideDevice {
  /** The start of a frame. */
  tick(): void;
  /** @returns whether the command was carried out, or the other arguments with which it was */
  eject(name: string, args: readonly Datum[]): boolean | readonly Datum[];
  /** @returns why it cannot be done, in a sentence, having changed nothing */
  disturb?(thing: string, attribute: string, value: Shown): string | undefined;
  /**
   * Asked before each job. While it names something, such as "the next frame from the camera", the run stands still.
   * `isFrameNext` if that job would start a frame.
   */
  waitsFor?(isFrameNext: boolean): string | undefined;
}

export type OutsideWorld = (port: OutsidePort) => OutsideDevice;
