/**
 * Keeps `useLearning` and the graph's overlay in step with the recording, the cursor and the text.
 *
 * Invariant: each kind of work is paced by how long it takes, so a busy learner only makes the updates rarer.
 */
import { debounce, isEqual } from 'es-toolkit';
import type { Entry } from '../../engine/run/recording/learned/catalogue.ts';
import { messageOf } from '../../protocol/rpc.ts';
import { useAnalysis } from '../analysis/analysis.ts';
import { showLearned } from '../analysis/learned.ts';
import { ask } from '../recording/asker.ts';
import { useCursor } from '../recording/cursor.ts';
import { recordingsApi, useRecordings } from '../recording/recording.ts';
import { NOTHING_LEARNED, useLearning, withNeeds, type Item } from './learning.ts';
import { askOf, currentMasterplan, learnedWith, masterplanThatRan } from './masterplan.ts';
import { overlayOf } from './overlay.ts';
import { paced } from './pacing.ts';

const REST_MS = { standings: 40, words: 100, overlay: 400 };
/** The editor's questions go first. */
const PAUSE_IN_EDITING_MS = 400;
/** How many are compiled at a time. The worker also serves the editor, which waits meanwhile. */
const BATCH = 1000;

/** All that is known of one recording. An answer that comes after another has taken its place is dropped. */
interface Following {
  readonly handle: number;
  readonly firstSeq: number;
  readonly entries: Entry[];
  /** Those that have been held against the present text. */
  described: Set<string>;
}

let following: Following | undefined;

const readSoon = paced(() => guarded(readStandings), REST_MS.standings);
const describeSoon = paced(() => guarded(describeBatch), REST_MS.words);
const drawSoon = paced(async () => {
  const { ran, items, schemas } = useLearning.getState();
  showLearned(ran?.seed ?? '', overlayOf(items, schemas));
}, REST_MS.overlay);

const describeAgain = debounce(() => {
  if (following) following.described = new Set();
  describeSoon();
}, PAUSE_IN_EDITING_MS);

export function followLearning(): void {
  useRecordings.subscribe(({ current }) => {
    const { handle, firstSeq = 0 } = current?.open ?? {};
    if (handle !== following?.handle || firstSeq !== following?.firstSeq) {
      following = handle === undefined ? undefined : { handle, firstSeq, entries: [], described: new Set() };
      useLearning.setState(NOTHING_LEARNED);
    }
    readSoon();
  });
  useCursor.subscribe(readSoon);
  useLearning.subscribe(drawSoon);
  useAnalysis.subscribe(({ checked }, previous) => {
    if (!isEqual(checked?.snapshot, previous.checked?.snapshot)) describeAgain();
  });
}

async function guarded(work: (mine: Following) => Promise<void>): Promise<void> {
  const mine = following;
  if (mine === undefined || !useRecordings.getState().current?.open?.isReady) return;
  await work(mine).catch((error: unknown) => mine === following && useLearning.setState({ fault: messageOf(error) }));
}

async function readStandings(mine: Following): Promise<void> {
  const { handle, entries } = mine;
  const ran = useLearning.getState().ran ?? (await recordingsApi().recordedSources(handle));
  const standings = await ask({ handle, query: 'learnedStandings', given: [useCursor.getState().atUs] });
  while (entries.length < standings.length) {
    const { items } = await ask({ handle, query: 'learnedEntries', given: [{ offset: entries.length, limit: BATCH }] });
    if (items.length === 0) return;
    entries.push(...items);
  }
  if (mine !== following) return;
  const items = new Map(standings.map((standing, at) => [entries[at]!.name, { ...entries[at]!, ...standing }]));
  const before = useLearning.getState();
  if (ran !== before.ran || !isEqual(items, before.items)) useLearning.setState({ ran, items, fault: null });
  if (mine.described.size < items.size) describeSoon();
}

async function describeBatch(mine: Following): Promise<void> {
  const { ran, items } = useLearning.getState();
  const { described } = mine;
  const names = [...items.keys()].filter((name) => !described.has(name)).slice(0, BATCH);
  if (ran === null || names.length === 0) return;
  for (const name of names) described.add(name);
  describeSoon();
  const now = masterplanThatRan(ran) ?? currentMasterplan() ?? ran;
  const learned = learnedWith(lessonsFor(names, items), ran, now);
  const listed = await askOf(now, now.seed, 'listLearned', learned);
  if (mine !== following || listed === undefined) return;
  if (!Array.isArray(listed)) throw new Error(listed.refusal);
  const fresh = listed.map((schema) => [schema.learnedAs, schema] as const);
  useLearning.setState(({ schemas }) => ({ schemas: new Map([...schemas, ...fresh]) }));
}

/** Without those that rest on something whose event the recording has lost. */
function lessonsFor(names: readonly string[], items: ReadonlyMap<string, Item>): { name: string; text: string }[] {
  const wanted = withNeeds(names, items);
  const whole = new Map<string, string>();
  for (const { name, text, needs } of items.values())
    if (wanted.has(name) && needs.every((need) => whole.has(need))) whole.set(name, text);
  return [...whole].map(([name, text]) => ({ name, text }));
}
