/**
 * XPX: an event that nothing explains is put down to one before it, even with no value in common, as a light follows an
 * alarm. With no shared value to go by, any two events could be linked, so a link must be seen several times running.
 * Nothing says how it would generalise, so only the entities that both sides name become variables.
 */
import QuickLRU from 'quick-lru';
import { LEARNING_LIMITS } from '../settings/learning-limits.ts';
import type { Claim } from '../terms/claim.ts';
import { subjectOf } from '../terms/evidence.ts';
import { keyOf, valuesMatch } from '../terms/matching.ts';
import { hasRole, type Value } from '../terms/value.ts';
import { draftSequence, lengthGapUs } from './simple-model.ts';
import { valuesOf } from './values.ts';
import type { Workshop } from './workshop.ts';

/** An effect must follow a cause this many times running, and once more for each earlier time that it did not… */
const SIGHTINGS = 3;
/** …up to this many, so that a link that the world gains late can still be found. */
const MOST_MISSES_HELD = 20;

interface Event {
  readonly fact: Claim;
  readonly key: string;
  /** How often it has happened, this time included. */
  readonly occurrence: number;
}

/** The occurrences of a cause that one effect has followed without a break. */
interface Streak {
  readonly first: number;
  readonly last: number;
}

export class CrossExtractor {
  /** The latest, oldest first. */
  private events: Event[] = [];
  private readonly occurrences = new QuickLRU<string, number>({ maxSize: LEARNING_LIMITS.tableEntries });
  /** By effect, then by cause and delay. */
  private readonly streaks = new QuickLRU<string, QuickLRU<string, Streak>>({ maxSize: LEARNING_LIMITS.tableEntries });

  constructor(private readonly workshop: Workshop) {}

  notice(fact: Claim): void {
    const { reasoner, settings } = this.workshop;
    const fromUs = reasoner.nowUs - settings.xpx_time_horizon;
    if ((this.events[0]?.fact.afterUs ?? Infinity) < fromUs)
      this.events = this.events.filter((event) => event.fact.afterUs >= fromUs);
    const key = keyOf(fact.payload);
    const occurrence = (this.occurrences.get(key) ?? 0) + 1;
    this.occurrences.set(key, occurrence);
    this.events.push({ fact, key, occurrence });
  }

  /** Learns from the latest event that has often enough been followed by this one. */
  explain(effect: Claim): void {
    const causes = this.eventsBefore(effect);
    const streaks = this.streaksOf(effect);
    const confirmed = causes.filter((cause) => isLongEnough(this.extend(streaks, cause, effect)));
    for (const { fact } of confirmed) if (this.learn(fact, effect)) return;
    if (causes[0] && confirmed.length === 0)
      this.workshop.journal.reject({ extractor: 'XPX', evidence: [causes[0].fact, effect] }, 'needs-more-samples');
  }

  /** Latest first. An earlier value of the same attribute is no cause. */
  private eventsBefore(effect: Claim): Event[] {
    const { tolerance, settings } = this.workshop;
    const subject = subjectOf(effect.payload);
    const found: Event[] = [];
    for (let i = this.events.length - 1; found.length < LEARNING_LIMITS.crossCauses; i--) {
      const event = this.events[i];
      if (event === undefined || event.fact.afterUs < effect.afterUs - settings.xpx_time_horizon) break;
      if (event.fact.afterUs < effect.afterUs && !valuesMatch(event.fact.payload, subject, tolerance))
        found.push(event);
    }
    return found;
  }

  private streaksOf({ payload }: Claim): QuickLRU<string, Streak> {
    const key = keyOf(payload);
    const streaks = this.streaks.get(key) ?? new QuickLRU<string, Streak>({ maxSize: LEARNING_LIMITS.crossLinks });
    this.streaks.set(key, streaks);
    return streaks;
  }

  private extend(streaks: QuickLRU<string, Streak>, { fact, key, occurrence }: Event, effect: Claim): Streak {
    const delay = Math.round((effect.afterUs - fact.afterUs) / Math.max(1, this.workshop.tolerance.timeUs));
    const link = `${key} ${delay}`;
    const old = streaks.get(link);
    const streak = { first: old?.last === occurrence - 1 ? old.first : occurrence, last: occurrence };
    streaks.set(link, streak);
    return streak;
  }

  private learn(cause: Claim, effect: Claim): boolean {
    const { workshop } = this;
    const [causeValues, effectValues] = [valuesOf(cause.payload), valuesOf(effect.payload)];
    const isSharedEntity = (value: Value): boolean =>
      hasRole(value, 'ent') && causeValues.includes(value) && effectValues.includes(value);
    const abstraction = workshop.abstraction((value) => !isSharedEntity(value));
    const draft = draftSequence(workshop, abstraction, cause, effect, lengthGapUs(cause, effect));
    const model = workshop.rangedCandidate(draft, abstraction);
    return workshop.repertoire.adopt([model], { extractor: 'XPX', evidence: [cause, effect] });
  }
}

function isLongEnough({ first, last }: Streak): boolean {
  return last - first + 1 >= SIGHTINGS + Math.min(first - 1, MOST_MISSES_HELD);
}
