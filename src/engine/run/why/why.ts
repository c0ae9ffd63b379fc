/** Why something happened: its derivation, from the events of a run alone. */
import TinyQueue from 'tinyqueue';
import { actorIdOf } from '../../trace/event.ts';
import { Causes, type Cause, type Ground } from './causes.ts';
import { accountOf } from './decisions.ts';
import type { Explanation, Past, Step, StepKind, Subject } from './explanation.ts';
import { sayDefinition, sayEvent } from './sentences.ts';
import { Wording } from './wording.ts';

const MOST_STEPS = 40;

/**
 * Each fact of a simulated world and each decision rests on the frame before it, back to the start of the run.
 * So the way through those counts as longer, and the steps nearest to the subject are told first.
 */
const LENGTHS: Readonly<Partial<Record<StepKind, number>>> = { fact: 7, decision: 2 };
const FARTHEST = 16;

type Telling = Omit<Step, 'causes' | 'more'>;

interface Found {
  readonly ground: Ground;
  readonly telling: Telling;
  readonly causes: readonly Cause[];
  readonly distance: number;
  readonly order: number;
}

/** Nothing if the trace does not have the subject. The subject's own causes are never left out. */
export function why(past: Past, subject: Subject, mostSteps: number = MOST_STEPS): Explanation | undefined {
  const causes = new Causes(past);
  const start = causes.groundOf(subject);
  if (start === undefined) return undefined;
  const words = new Wording(past, typeof start === 'number' ? 0 : start.atUs);
  const found = new Map<string, Found>();
  const waiting = new TinyQueue<Found>([], (a, b) => a.distance - b.distance || a.order - b.order);
  const find = (ground: Ground, reached: number): void => {
    const telling = tell(ground, causes, words);
    const distance = found.size === 0 ? 0 : reached + (LENGTHS[telling.kind] ?? 1);
    const step = { ground, telling, causes: causes.of(ground), distance, order: found.size };
    found.set(telling.key, step);
    waiting.push(step);
  };
  find(start, 0);
  for (let step = waiting.pop(); step && step.distance <= FARTHEST; step = waiting.pop()) {
    const isNew = ({ ground }: Cause): boolean => !found.has(keyOf(ground));
    if (step.ground !== start && found.size + step.causes.filter(isNew).length > mostSteps) continue;
    for (const cause of step.causes) if (isNew(cause)) find(cause.ground, step.distance);
  }
  const story = [...found.values()].sort((a, b) => placeOf(a.ground) - placeOf(b.ground));
  return { subject: keyOf(start), steps: story.map((step) => stepOf(step, found)) };
}

function stepOf({ telling, causes }: Found, found: ReadonlyMap<string, Found>): Step {
  const all = new Map(causes.map(({ ground, relation }) => [keyOf(ground), relation]));
  const edges = [...all].filter(([to]) => found.has(to)).map(([to, relation]) => ({ to, relation }));
  return { ...telling, causes: edges, more: all.size - edges.length };
}

function tell(ground: Ground, causes: Causes, words: Wording): Telling {
  const { program } = words.past;
  const origin = causes.originOf(ground);
  const known = { key: keyOf(ground), footing: 'real', ...(origin && { origin }) } as const;
  if (typeof ground === 'number') {
    const object = program.definitions[ground]?.object;
    const { location } = words.named(ground);
    const forgotten = { kind: 'fact', sentence: 'This happened before the part of the trace that is kept.' } as const;
    const saying = object ? sayDefinition(object, words) : forgotten;
    return { ...known, subject: { id: ground }, ...saying, ...(location && { location }) };
  }
  const id = actorIdOf(ground);
  const actor = id === undefined ? undefined : words.named(id);
  const location = ground.kind === 'problem' && ground.site !== 0 ? program.locate(ground.site) : actor?.location;
  return {
    ...known,
    subject: { seq: ground.seq },
    ...('footing' in ground && { footing: ground.footing }),
    atUs: ground.atUs,
    ...sayEvent(ground, actor?.name ?? '', origin, words),
    ...(actor && { actor }),
    ...(location && { location }),
    ...(ground.kind === 'decided' && { decision: accountOf(ground, words) }),
  };
}

function keyOf(ground: Ground): string {
  return typeof ground === 'number' ? `object ${ground}` : `event ${ground.seq}`;
}

/** Definitions come before all events. */
function placeOf(ground: Ground): number {
  return typeof ground === 'number' ? -1 : ground.seq;
}
