/** Follows `thresholds restored`: from the end of its window on, every countermeasure is at the level that it began with. */
import type { Expectation, Verdict } from '../../analysis/expectations/expectation.ts';
import type { Countermeasure } from '../../settings/countermeasures.ts';
import type { EventOf } from '../../trace/event.ts';
import { inMs } from './watch.ts';

export class RestorationWatch {
  private readonly levels = new Map<Countermeasure, { readonly first: number; readonly now: number }>();
  private lastMovedUs: number | undefined;

  constructor(readonly expectation: Expectation) {}

  see({ name, level, was, source, atUs }: EventOf<'countermeasure'>): void {
    if (source === 'settings') return;
    this.levels.set(name, { first: this.levels.get(name)?.first ?? was, now: level });
    this.lastMovedUs = atUs;
  }

  verdict(): Verdict {
    const { text, location, window } = this.expectation;
    const { lastMovedUs } = this;
    const off = [...this.levels].flatMap(([name, { first, now }]) => (now === first ? [] : `${name} at level ${now}`));
    if (off.length > 0) return { text, location, passed: false, detail: `The run ended with ${off.join(', ')}.` };
    if (lastMovedUs === undefined) return { text, location, passed: true, detail: 'none was moved' };
    const passed = lastMovedUs <= window.untilUs;
    return {
      text,
      location,
      passed,
      detail: passed ? `at ${inMs(lastMovedUs)}` : `Too late: at ${inMs(lastMovedUs)}.`,
    };
  }
}
