/**
 * Puts the levels of the countermeasures in force.
 *
 * Invariant: a countermeasure lies over a threshold or setting and never writes to it. So at level 0 each is exactly
 * what the Masterplan, its programs and the user have made it. Guarded by countermeasures.test.ts.
 */
import type { Executive } from '../executive/executive.ts';
import { COUNTERMEASURES, effectOf, NO_LEVELS, type Countermeasure, type Levels } from '../settings/countermeasures.ts';
import type { ObjectId } from '../terms/value.ts';
import type { CountermeasureSource } from '../trace/load.ts';
import { reasonersOf } from './reasoners.ts';

/** The label of the group that watches the rest, and which no countermeasure touches. */
export const META_SYSTEM = 'meta_system';

export interface Grounds {
  readonly source: CountermeasureSource;
  readonly by?: ObjectId;
  readonly from: readonly ObjectId[];
}

export class Countermeasures {
  /** By the settings, the user or a program, whichever spoke last. */
  private readonly chosen: Levels = { ...NO_LEVELS };
  /** By the meta-controller, which can add to what was chosen but not take from it. */
  private readonly controlled: Levels = { ...NO_LEVELS };

  constructor(private readonly executive: Executive) {
    const policy = executive.settings.countermeasures;
    executive.onLoaded.push(() => {
      for (const name of COUNTERMEASURES) this.set(name, policy[name] ?? 0, { source: 'settings', from: [] });
    });
  }

  set(name: Countermeasure, level: number, grounds: Grounds): void {
    const { levels, reporter } = this.executive;
    (grounds.source === 'controller' ? this.controlled : this.chosen)[name] = level;
    const was = levels[name];
    levels[name] = Math.max(this.chosen[name], this.controlled[name]);
    if (levels[name] === was) return;
    reporter.trace?.({ kind: 'countermeasure', name, level: levels[name], was, ...grounds });
    this.holdThresholds();
    if (name === 'drives' && levels[name] < was) for (const { drives } of reasonersOf(this.executive)) drives.resume();
  }

  /** Groups that have got their first model since the last call are reached only by the next. */
  holdThresholds(): void {
    const { levels } = this.executive;
    for (const { host, secondaryHost } of reasonersOf(this.executive)) {
      if (host.label === META_SYSTEM) continue;
      host.holdAbove('sln_thr', effectOf('saliency', levels));
      for (const group of [host, secondaryHost]) group?.holdAbove('act_thr', effectOf('activation', levels));
    }
  }
}
