/** What a run has learned, and how it stood at a time. The first never changes, so it need be sent only once. */
import type { SchemaKind } from '../../../analysis/schemas.ts';
import type { DeletionReason, Extractor } from '../../../trace/event.ts';
import { factParts, factWords, membersIn, statementIn } from '../../../trace/fact-words.ts';
import { labelsOf, unlabelled } from '../../why/wording.ts';
import { boundsOf, type Page, type Paging } from '../paging.ts';
import type { Recording } from '../recording.ts';
import { LearningHistory, type Career, type RatingAt } from './history.ts';

export interface Entry {
  readonly name: string;
  /** As in its first `learned` event. */
  readonly text: string;
  readonly kind: SchemaKind;
  /** The learned states and models that it names. They come before it. */
  readonly needs: readonly string[];
  /** The model that a requirement or an anti-requirement is on. */
  readonly on: string | null;
}

export interface Standing {
  /** `to-come`: it is learned later in the run. A state is only ever `active`, and a model `weak` or `strong`. */
  readonly state: 'to-come' | 'active' | 'weak' | 'strong' | 'secondary' | 'deleted';
  readonly learnedAtUs: number;
  readonly rating: { readonly cnt: number; readonly sr: number } | null;
  readonly end: { readonly seq: number; readonly atUs: number; readonly reason: DeletionReason } | null;
}

export interface Evidence {
  /** Of the `learned` event. */
  readonly seq: number;
  readonly extractor: Extractor;
  /** `seq` is null for what was never an object, or is no longer in the recording. */
  readonly facts: readonly { readonly words: string; readonly atUs: number; readonly seq: number | null }[];
}

const MOST_POINTS = 60;

/** Oldest first. */
export function learnedEntries(recording: Recording, paging: Paging): Page<Entry> {
  const careers = [...recording.store.index(LearningHistory).byName.values()];
  const items = careers.slice(...boundsOf(paging)).map(([first]) => entryOf(recording, first!));
  return { total: careers.length, items };
}

export function entryOf({ names }: Recording, { name, text }: Career): Entry {
  const [cls, , patterns = ''] = membersIn(text);
  const statements = membersIn(patterns).map(statementIn);
  const parts = statements.map(factParts);
  const isLearned = (label: string): boolean =>
    (names.describe(names.idOf(label) ?? -1)?.origin ?? 'learned') === 'learned';
  const named = parts.flatMap((each) => (each.kind === 'state' || each.kind === 'model' ? each.name : []));
  const on = cls === 'mdl' && parts[1]?.kind === 'model' ? parts[1].name : null;
  const asModel = on === null ? 'model' : statements[1]?.negated ? 'anti-requirement' : 'requirement';
  return { name, text, kind: cls === 'cst' ? 'state' : asModel, needs: named.filter(isLearned), on };
}

/** One for each entry, in their order. */
export function learnedStandings({ store }: Recording, atUs: number): Standing[] {
  const history = store.index(LearningHistory);
  return [...history.byName.keys()].map((name) => {
    const career = history.careerOf(name, atUs)!;
    const rating = career.rating(career.ratingsBy(atUs) - 1);
    return {
      state: stateOf(career, rating, atUs),
      learnedAtUs: career.atUs,
      rating: rating ? { cnt: rating.cnt, sr: rating.sr } : null,
      end: career.isDeletedAt(atUs) ? career.end! : null,
    };
  });
}

function stateOf(career: Career, rating: RatingAt | undefined, atUs: number): Standing['state'] {
  if (career.atUs > atUs) return 'to-come';
  if (career.isDeletedAt(atUs)) return 'deleted';
  if (career.isPhasedOutAt(atUs)) return 'secondary';
  if (rating === undefined) return 'active';
  return rating.strength === 1 ? 'strong' : 'weak';
}

/** For each name, its ratings up to that time. Of many, evenly spaced ones with the first and the last. */
export function learnedRatings(
  { store }: Recording,
  { names, atUs }: { names: readonly string[]; atUs: number },
): Record<string, RatingAt[]> {
  const history = store.index(LearningHistory);
  const pointsOf = (career: Career | undefined): RatingAt[] => {
    const count = career?.ratingsBy(atUs) ?? 0;
    const length = Math.min(count, MOST_POINTS);
    const stride = (count - 1) / Math.max(1, length - 1);
    return Array.from({ length }, (_, point) => career!.rating(Math.round(point * stride))!);
  };
  return Object.fromEntries(names.map((name) => [name, pointsOf(history.careerOf(name, atUs))]));
}

export function learnedEvidence({ store, program }: Recording, name: string, atUs: number): Evidence | null {
  const event = store.event(store.index(LearningHistory).careerOf(name, atUs)?.seq);
  if (event?.kind !== 'learned') return null;
  const labels = program ? labelsOf(program) : new Map();
  const facts = event.evidence.map((fact) => {
    const arrival = store.introducing(fact.id);
    const words = `${arrival?.kind === 'predicted' ? 'predicted: ' : ''}${factWords(unlabelled(fact, labels))}`;
    return { words, atUs: arrival?.atUs ?? fact.afterUs, seq: arrival?.seq ?? null };
  });
  return { seq: event.seq, extractor: event.extractor, facts };
}
