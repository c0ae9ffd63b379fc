/** Follows one expectation through a run. It keeps a count, a match and the nearest miss, however long the run is. */
import QuickLRU from 'quick-lru';
import { compileMatcher, type Matcher, type Tolerance } from '../../terms/matching.ts';
import { MILLISECOND_US } from '../../terms/time.ts';
import { clipped, printable } from '../../language/wording.ts';
import type { Value } from '../../terms/value.ts';
import { distance, textDistance } from './distance.ts';
import type { Expectation, Share, Topic, Verdict } from '../../analysis/expectations/expectation.ts';
import type { Happening } from './happenings.ts';

interface Miss {
  readonly happening: Happening;
  /** Below 0 if only its time is wrong. */
  readonly unlike: number;
  readonly outsideUs: number;
}

/** A fact that is offered to several groups is traced for each, soon after the first. */
const REMEMBERED_MATCHES = 1000;
const LONGEST_TEXT = 300;
const WRONG_TIME = -1;
const SETBACK = 1;

const NOTHING: Readonly<Record<Topic, string>> = {
  command: 'No command was given.',
  fact: 'No fact was injected.',
  drive: 'No drive was met or failed.',
  model: 'No model was learned.',
  probe: 'No probe was printed.',
  countermeasure: 'No countermeasure was raised or lowered.',
  thresholds: 'No threshold was moved.',
};

export class Watch {
  private count = 0;
  /** The first match, and then the first that is one too many. */
  private match: Happening | undefined;
  private nearest: Miss | undefined;
  private readonly counted = new QuickLRU<string, true>({ maxSize: REMEMBERED_MATCHES });
  private readonly matcher: Matcher;
  private readonly tolerance: Tolerance;

  constructor(
    readonly expectation: Expectation,
    usual: Tolerance,
  ) {
    this.matcher = compileMatcher(expectation.pattern);
    this.tolerance = { ...usual, absolute: usual.absolute + expectation.within };
  }

  /** Whether the rest of the run can change nothing that the verdict says. */
  get isSettled(): boolean {
    return this.count > 0 && !this.expectation.times && !this.expectation.timesBound;
  }

  /** Whether its verdict would name the nearest miss, but it has seen none. */
  get lacksMiss(): boolean {
    return this.count === 0 && this.expectation.times !== 0 && this.nearest === undefined;
  }

  see(happening: Happening): void {
    const { window, times } = this.expectation;
    const { value, fromUs, untilUs } = happening;
    const outsideUs = Math.max(0, window.fromUs - untilUs, fromUs - window.untilUs);
    const matches = value !== undefined && this.matches(value);
    if (matches && outsideUs === 0) return this.countMatch(happening);
    if (times === 0 || this.count > 0) return;
    const unlike = matches ? WRONG_TIME : value === undefined ? SETBACK : this.distanceTo(value);
    const { nearest } = this;
    // Of equals the latest is kept, as it shows where things stood in the end.
    if (nearest === undefined || (unlike - nearest.unlike || outsideUs - nearest.outsideUs) <= 0) {
      this.nearest = { happening, unlike, outsideUs };
    }
  }

  verdict(endUs: number): Verdict {
    const { text, location, times, timesBound, window } = this.expectation;
    const passed = times === undefined ? this.count > 0 : isWithin(this.count - times, timesBound);
    if (this.count === 0 && window.fromUs > endUs) {
      return { text, location, passed: false, detail: `The run ended at ${inMs(endUs)}, before the time in question.` };
    }
    if (timesBound && (passed || this.count > 0)) {
      return { text, location, passed, detail: passed ? often(this.count) : `It happened ${often(this.count)}.` };
    }
    return { text, location, passed, detail: passed ? this.success() : this.failure() };
  }

  private matches(value: Value): boolean {
    const { pattern } = this.expectation;
    if (typeof pattern === 'string' && typeof value === 'string') return value.includes(pattern);
    return this.matcher(value, [], this.tolerance);
  }

  private distanceTo(value: Value): number {
    const { pattern } = this.expectation;
    if (typeof pattern === 'string' && typeof value === 'string') return textDistance(pattern, value);
    return distance(pattern, value, this.tolerance);
  }

  private countMatch(happening: Happening): void {
    const key = `${happening.fromUs} ${happening.text}`;
    // A probe says what its author wanted, however often.
    if (this.expectation.topic !== 'probe' && this.counted.has(key)) return;
    this.counted.set(key, true);
    if (this.count === 0 || this.count === this.expectation.times) this.match = happening;
    this.count++;
  }

  private success(): string {
    if (this.match === undefined) return '';
    return `${this.count > 1 ? 'first ' : ''}${when(this.match)}`;
  }

  private failure(): string {
    const { match, nearest, count, expectation } = this;
    if (match !== undefined && expectation.times === 0) return `It happened: ${describe(match)}.`;
    if (match !== undefined) {
      const which = count > (expectation.times ?? 0) ? 'One too many' : 'The first';
      return `It happened ${often(count)}. ${which}: ${describe(match)}.`;
    }
    if (nearest === undefined) return NOTHING[expectation.topic];
    const { happening, unlike } = nearest;
    if (unlike !== WRONG_TIME) return `Nearest: ${describe(happening)}.`;
    return `Too ${happening.fromUs > expectation.window.untilUs ? 'late' : 'early'}: ${describe(happening)}.`;
  }
}

/** Whether a count or share that is this much over what was named keeps to the bound. With none it must be exact. */
export function isWithin(excess: number, bound: Share['bound'] | undefined): boolean {
  if (bound === undefined) return excess === 0;
  return { 'at least': excess >= 0, 'at most': excess <= 0, over: excess > 0, under: excess < 0 }[bound];
}

function often(count: number): string {
  return count === 1 ? 'once' : `${count} times`;
}

function describe(happening: Happening): string {
  const { text } = happening;
  return `${printable(clipped(text, LONGEST_TEXT))} ${when(happening)}`;
}

function when({ fromUs, untilUs }: Happening): string {
  return `${fromUs === untilUs ? 'at' : 'from'} ${inMs(fromUs)}`;
}

export function inMs(us: number): string {
  return `${us / MILLISECOND_US}ms`;
}
