/** How well the agent does on each class of goal and prediction. Where it does steadily well, it stops learning. */
import QuickLRU from 'quick-lru';
import { LEARNING_LIMITS } from '../settings/learning-limits.ts';
import type { Settings } from '../settings/settings.ts';
import type { Claim } from '../terms/claim.ts';
import { kindOf } from './values.ts';

export type TargetClass = 'goal' | 'prediction';

interface Record {
  readonly outcomes: number;
  readonly successes: number;
}

export class TargetRatings {
  private readonly records = new QuickLRU<string, Record>({ maxSize: LEARNING_LIMITS.tableEntries });

  constructor(private readonly settings: Settings) {}

  /** @returns whether, with this outcome counted, the extractors for such targets are retired */
  rate(of: TargetClass, { negated, payload }: Claim, success: boolean): boolean {
    const { target_rating, mdl_inertia_cnt_thr, mdl_inertia_sr_thr, tpx_dsr_thr } = this.settings;
    if (!target_rating) return false;
    const key = `${of} ${negated} ${kindOf(payload)}`;
    const old = this.records.get(key) ?? { outcomes: 0, successes: 0 };
    const record = { outcomes: old.outcomes + 1, successes: old.successes + Number(success) };
    this.records.set(key, record);
    const successRate = record.successes / record.outcomes;
    const isSteady = Math.abs(successRate - old.successes / old.outcomes) < tpx_dsr_thr;
    return record.outcomes >= mdl_inertia_cnt_thr && successRate >= mdl_inertia_sr_thr && isSteady;
  }
}
