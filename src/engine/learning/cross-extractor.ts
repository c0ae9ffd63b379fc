/**
 * XPX: what the other extractors cannot explain is put down to the latest events before it, even with no value in
 * common, as a light follows an alarm. Nothing says how such a link would generalise, so only the entities that both
 * sides name become variables.
 */
import QuickLRU from 'quick-lru';
import { LEARNING_LIMITS } from '../settings/learning-limits.ts';
import type { Claim } from '../terms/claim.ts';
import { subjectOf } from '../terms/evidence.ts';
import { valuesMatch } from '../terms/matching.ts';
import { hasRole } from '../terms/value.ts';
import { canonicalForm } from './canonical-form.ts';
import type { Observation } from './observation-log.ts';
import { draftSequence, lengthGapUs } from './simple-model.ts';
import { valuesOf } from './values.ts';
import type { Workshop } from './workshop.ts';

export class CrossExtractor {
  /** The latest events, oldest first. */
  private events: Observation[] = [];
  private readonly sighted = new QuickLRU<string, true>({ maxSize: LEARNING_LIMITS.tableEntries });

  constructor(private readonly workshop: Workshop) {}

  notice(event: Observation): void {
    const fromUs = event.heardUs - this.workshop.settings.xpx_time_horizon;
    if ((this.events[0]?.heardUs ?? Infinity) < fromUs)
      this.events = this.events.filter(({ heardUs }) => heardUs >= fromUs);
    this.events.push(event);
  }

  explain(effect: Claim): void {
    for (const { fact: cause } of this.latestEventsBefore(effect)) {
      const attempt = { extractor: 'XPX', evidence: [cause, effect] } as const;
      const [causeValues, effectValues] = [valuesOf(cause.payload), valuesOf(effect.payload)];
      const abstraction = this.workshop.abstraction();
      abstraction.keeps = (value) =>
        !(hasRole(value, 'ent') && causeValues.includes(value) && effectValues.includes(value));
      const draft = draftSequence(this.workshop, abstraction, cause, effect, lengthGapUs(cause, effect));
      // A measurement seldom repeats, so a model with one in it is worth having only if it has.
      const isMeasured = [...causeValues, ...effectValues].some((value) => typeof value === 'number');
      if (isMeasured && this.isFirstSighting(canonicalForm(draft).text))
        this.workshop.journal.reject(attempt, 'needs-more-samples');
      else this.workshop.repertoire.adopt([this.workshop.candidate(draft)], attempt);
    }
  }

  private isFirstSighting(form: string): boolean {
    const isFirst = !this.sighted.has(form);
    this.sighted.set(form, true);
    return isFirst;
  }

  private latestEventsBefore(effect: Claim): Observation[] {
    const { tolerance, settings } = this.workshop;
    const subject = subjectOf(effect.payload);
    const latest: Observation[] = [];
    for (let i = this.events.length - 1; latest.length < LEARNING_LIMITS.crossCauses; i--) {
      const event = this.events[i];
      if (event === undefined || event.fact.afterUs < effect.afterUs - settings.xpx_time_horizon) break;
      if (event.fact.afterUs < (latest[0]?.fact.afterUs ?? -Infinity) - tolerance.timeUs) break;
      if (event.fact.afterUs < effect.afterUs && !valuesMatch(event.fact.payload, subject, tolerance))
        latest.push(event);
    }
    return latest;
  }
}
