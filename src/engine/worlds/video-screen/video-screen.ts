/** OpenAERA's `video_screen`: an eye of 3 × 3 dots that moves over a still picture. It sleeps until a command names it. */
import { clamp, range } from 'es-toolkit';
import type { Device, DevicePort } from '../../executive/device.ts';
import { functionName } from '../../executive/programs/dialect.ts';
import { membersOf, ObjectValue, type Expression } from '../../terms/value.ts';
import type { Shown } from '../../trace/shown.ts';

type Dot = readonly [x: number, y: number];

const SIZE = 64;
const LIT: readonly Dot[] = [
  [3, 4],
  [3, 5],
  [3, 6],
  [10, 10],
];
const START: Dot = [3, 5];

export function videoScreen(port: DevicePort): Device {
  return new VideoScreen(port);
}

class VideoScreen implements Device {
  private eye: ObjectValue | undefined;
  private centre = START;

  constructor(private readonly port: DevicePort) {}

  tick(): void {
    const { port, eye } = this;
    const [attribute, pattern] = [port.labelled('fovea_pattern'), port.labelled(this.pattern)];
    if (eye && attribute && pattern) port.sense(eye, attribute, pattern);
    this.show();
  }

  eject(command: Expression): Expression | undefined {
    const [first, second, third] = membersOf(command.members[1]);
    const name = functionName(command);
    if (name === 'ready') return first === 'pong' && this.wakes(second) ? command : undefined;
    if (name !== 'move' || typeof second !== 'number' || typeof third !== 'number' || !this.wakes(first))
      return undefined;
    const [x, y] = this.centre;
    const wanted = [x + Math.trunc(second), y + Math.trunc(third)] as const;
    const [toX, toY] = (this.centre = [withinScreen(wanted[0]), withinScreen(wanted[1])]);
    this.show();
    // As in OpenAERA, a move that only lost its fractions is reported as it was asked for.
    return toX === wanted[0] && toY === wanted[1] ? command : this.port.command(name, [first, toX - x, toY - y]);
  }

  disturb(thing: string, attribute: string, value: Shown): string | undefined {
    const name = this.eye?.label;
    if (thing !== name || attribute !== 'position')
      return 'Only the position of the eye can be changed, once it is awake.';
    const [x, y, ...more]: unknown[] = Array.isArray(value) ? value : [];
    if (!isPlace(x) || !isPlace(y) || more.length > 0) return `Give two whole numbers from 1 to ${SIZE - 2}.`;
    this.centre = [x, y];
    this.show();
    return undefined;
  }

  /** The dots count from 1 by rows, left to right, from the highest y. */
  private get pattern(): string {
    const [x, y] = this.centre;
    const isLit = (dot: number): boolean =>
      LIT.some(([litX, litY]) => litX === x - 1 + ((dot - 1) % 3) && litY === y + 1 - Math.floor((dot - 1) / 3));
    return `pattern${range(1, 10).filter(isLit).join('') || 0}`;
  }

  /** The first object that it is given stays its eye. */
  private wakes(object: unknown): object is ObjectValue {
    if (object instanceof ObjectValue && this.port.labelled('fovea_pattern')) this.eye ??= object;
    return this.eye !== undefined && object === this.eye;
  }

  private show(): void {
    const { port, eye } = this;
    if (!port.isWatched) return;
    port.show('screen', 'size', [SIZE, SIZE]);
    port.show('screen', 'lit', LIT.flat());
    if (eye?.label === undefined) return;
    port.show(eye.label, 'position', this.centre);
    port.show(eye.label, 'fovea_pattern', this.pattern);
  }
}

function withinScreen(place: number): number {
  return clamp(place, 1, SIZE - 2);
}

function isPlace(value: unknown): value is number {
  return typeof value === 'number' && Number.isInteger(value) && value === withinScreen(value);
}
