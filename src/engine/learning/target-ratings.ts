/** How well the agent does on each class of goal and prediction. Where it does steadily well, it stops learning. */
import QuickLRU from 'quick-lru';
import { effectOf, type Levels } from '../settings/countermeasures.ts';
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

  constructor(
    private readonly settings: Settings,
    private readonly levels: Readonly<Levels>,
  ) {}

  /** @returns whether, with this outcome counted, the extractors for such targets are retired */
  rate(of: TargetClass, target: Claim, success: boolean): boolean {
    const { target_rating, mdl_inertia_cnt_thr, mdl_inertia_sr_thr, tpx_dsr_thr } = this.settings;
    if (!target_rating && this.levels.learning === 0) return false;
    const key = keyOf(of, target);
    const old = this.standings.get(key) ?? { outcomes: 0, successRate: 0 };
    const outcomes = old.outcomes + 1;
    // Old outcomes fade, or an agent with a long record would never take up learning again.
    const step = (Number(success) - old.successRate) / Math.min(outcomes, LEARNING_LIMITS.ratedOutcomes);
    const successRate = old.successRate + step;
    this.standings.set(key, { outcomes, successRate });
    if (this.isExcused(of, target)) return true;
    return (
      target_rating &&
      outcomes >= mdl_inertia_cnt_thr &&
      successRate >= mdl_inertia_sr_thr &&
      Math.abs(step) < tpx_dsr_thr
    );
  }

  /** Under load less counts as good enough, steady or not. At the top level anything does. */
  isExcused(of: TargetClass, target: Claim): boolean {
    if (this.levels.learning === 0) return false;
    const enough = this.settings.mdl_inertia_sr_thr * (1 - effectOf('learning', this.levels));
    return (this.standings.get(keyOf(of, target))?.successRate ?? 0) >= enough;
  }
}

function keyOf(of: TargetClass, { negated, payload }: Claim): string {
  return `${of} ${negated} ${kindOf(payload)}`;
}
