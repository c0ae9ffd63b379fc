import { clamp, roundControl } from '../terms/control.ts';

/** Changes that wait for a group's next update, which applies their mean. The sums are 32-bit, as in OpenAERA. */
export class Requests<Name extends string> {
  private readonly asked = new Map<Name, { sum: number; count: number }>();

  get isEmpty(): boolean {
    return this.asked.size === 0;
  }

  add(name: Name, change: number): void {
    const { sum, count } = this.asked.get(name) ?? { sum: 0, count: 0 };
    this.asked.set(name, { sum: Math.fround(sum + Math.fround(change)), count: count + 1 });
  }

  mean(name: Name): number | undefined {
    const asked = this.asked.get(name);
    return asked && Math.fround(asked.sum / asked.count);
  }

  /** The new value, within 0 and 1. One that nobody asked to change is left alone, even out of range. */
  apply(name: Name, value: number): number {
    const mean = this.mean(name);
    return mean === undefined || Number.isNaN(mean) ? value : roundControl(clamp(value + mean, 0, 1));
  }
}
