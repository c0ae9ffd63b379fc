/** How well the agent does on each class of goal and prediction. Where it does steadily well, it stops learning. */
import QuickLRU from 'quick-lru';
import { LEARNING_LIMITS } from '../settings/learning-limits.ts';
import type { Settings } from '../settings/settings.ts';
import type { Claim } from '../terms/claim.ts';
import { kindOf } from './values.ts';

type TargetClass = 'goal' | 'prediction';

interface Standing {
  readonly outcomes: number;
  readonly successRate: number;
}

export class TargetRatings {
  private readonly standings = new QuickLRU<string, Standing>({ maxSize: LEARNING_LIMITS.tableEntries });

  constructor(private readonly settings: Settings) {}

  /** @returns whether, with this outcome counted, the extractors for such targets are retired */
  rate(of: TargetClass, { negated, payload }: Claim, success: boolean): boolean {
    const { target_rating, mdl_inertia_cnt_thr, mdl_inertia_sr_thr, tpx_dsr_thr } = this.settings;
    if (!target_rating) return false;
    const key = `${of} ${negated} ${kindOf(payload)}`;
    const old = this.standings.get(key) ?? { outcomes: 0, successRate: 0 };
    const outcomes = old.outcomes + 1;
    // Old outcomes fade, or an agent with a long record would never take up learning again.
    const step = (Number(success) - old.successRate) / Math.min(outcomes, LEARNING_LIMITS.ratedOutcomes);
    const successRate = old.successRate + step;
    this.standings.set(key, { outcomes, successRate });
    return outcomes >= mdl_inertia_cnt_thr && successRate >= mdl_inertia_sr_thr && Math.abs(step) < tpx_dsr_thr;
  }
}
