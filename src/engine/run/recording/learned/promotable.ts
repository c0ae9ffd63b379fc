/** What a run had learned at a time, as promotion takes it. */
import { groupBy } from 'es-toolkit';
import type { Learned } from '../../../analysis/promotion/harvest.ts';
import type { Lesson } from '../../../analysis/promotion/lessons.ts';
import { exportLessons } from '../../export-models.ts';
import type { Sliced } from '../../sliced.ts';
import type { Recording } from '../recording.ts';
import { Replay } from '../replay.ts';
import { entryOf } from './catalogue.ts';
import { LearningHistory, type Career } from './history.ts';

const JOBS_PER_SLICE = 500;

/** It holds the `names` that were alive, and all that they may bring with them. */
export function* promotable(
  recording: Recording,
  { names, atUs }: { names: readonly string[] | 'all'; atUs: number },
): Sliced<Learned['models']> {
  // No event tells of ranges, and a recording that has lost its start lacks what was learned then.
  const isTraceShort = recording.settings.model_ranges || recording.store.firstSeq > 0;
  const exported = isTraceShort && recording.program ? yield* exportAt(recording, atUs) : undefined;
  if (exported !== undefined) return exported;
  const history = recording.store.index(LearningHistory);
  const careers = [...history.byName.keys()].map((name) => history.careerOf(name, atUs)!);
  const alive = careers.filter((career) => career.atUs <= atUs && !career.isDeletedAt(atUs));
  const wanted = names === 'all' ? alive : withKin(recording, alive, names);
  return wanted.toSorted((a, b) => a.seq - b.seq).map((career) => lessonOf(career, atUs));
}

/** Undefined if the replay is not the run that was recorded. */
function* exportAt(recording: Recording, atUs: number): Sliced<string | undefined> {
  const replay = new Replay(recording);
  const { run } = replay;
  while (run.advance(JOBS_PER_SLICE, atUs) === 'running' && run.nextUs <= atUs && !replay.result.difference)
    yield run.nowUs / Math.max(1, atUs);
  return replay.result.difference ? undefined : exportLessons(run.agent.learning);
}

function withKin(recording: Recording, alive: readonly Career[], names: readonly string[]): Career[] {
  const entries = new Map(alive.map((career) => [career.name, entryOf(recording, career)]));
  const requirements = new Map(Object.entries(groupBy([...entries.values()], ({ on }) => on ?? '')));
  const kin = new Set(names);
  for (const name of kin) {
    for (const need of entries.get(name)?.needs ?? []) kin.add(need);
    for (const requirement of requirements.get(name) ?? []) kin.add(requirement.name);
  }
  return alive.filter(({ name }) => kin.has(name));
}

function lessonOf(career: Career, atUs: number): Lesson {
  const last = career.ratingsBy(atUs) - 1;
  const rating = career.rating(last);
  return {
    name: career.name,
    text: career.text,
    rating: rating && { ...rating, dsr: career.rating(last - 1)?.sr },
    isPhasedOut: career.isPhasedOutAt(atUs),
  };
}
