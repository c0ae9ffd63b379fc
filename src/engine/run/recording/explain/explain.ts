/** Answers why and why not about a recording. Why reads its events, and why not replays it. */
import type { Settings } from '../../../settings/settings.ts';
import { MILLISECOND_US } from '../../../terms/time.ts';
import { rescaled, type Sliced } from '../../sliced.ts';
import type { Answer, Question as WhyNotQuestion } from '../../why-not/answer.ts';
import { whyNot } from '../../why-not/why-not.ts';
import type { Explanation, Past, Subject } from '../../why/explanation.ts';
import { absenceOf, Lookout } from '../../why/occurrence.ts';
import { why as derive } from '../../why/why.ts';
import { programOf, type Recording } from '../recording.ts';
import { replayUntil } from '../replay.ts';

export type Question = Readonly<
  /** `seq` is that of an event of the recording. */
  | { kind: 'why'; seq: number }
  /** Why: the first time that it happened, or the last up to `atUs`. */
  | { kind: 'why' | 'why-not'; name: string; atUs?: number }
  /** `name` labels a drive's entity, a model, a state or a program. Without one, or a time, the first failure is meant. */
  | { kind: 'why-not'; name?: string; atUs?: number }
  /** Without a time, the whole run is meant. */
  | { kind: 'not-learned'; atUs?: number; object?: string; attribute?: string }
>;

export interface WhyNotReply {
  readonly kind: 'why-not';
  readonly answer: Answer;
  /** Why was asked, of something that never happened. */
  readonly absence?: string;
  /** From then on the replay, which the answer is about, is not the run that was recorded. */
  readonly differsAtUs: number | null;
  /** A replay goes on to the end of a frame, so it may tell of what came after the recording stopped. */
  readonly isPastEnd: boolean;
}

export type Reply =
  Readonly<{ kind: 'why'; explanation: Explanation } | { kind: 'none'; reason: string }> | WhyNotReply;

const EVENTS_PER_SLICE = 1024;
/** The share of the progress that is kept for checking the replay against the recording. */
const CHECKING = 1 / 3;
const GONE = 'The recording does not hold that: its oldest events have made room for newer ones.';
const ASK_UPSTREAM = 'Ask why not of the drive, model or program that should bring it about.';

export function* explain(recording: Recording, question: Question): Sliced<Reply> {
  if (question.kind === 'why-not') return yield* replayFor(recording, question);
  if (question.kind === 'not-learned') {
    const { object = '', attribute = '', atUs } = question;
    return yield* replayFor(recording, { about: 'learning', name: `${object} ${attribute}`, atUs });
  }
  return 'seq' in question ? whyReply(recording, question.seq) : yield* whyNamed(recording, question);
}

export function why(recording: Recording, subject: Subject): Explanation | null {
  return derive(pastOf(recording), subject) ?? null;
}

export function pastOf(recording: Recording): Past {
  return { program: programOf(recording), trace: recording.store, names: recording.names };
}

/** With these, a replay ends with the recording's last frame, though its run was stopped early or still goes on. */
export function settingsUpToEnd({ settings, endUs }: Recording): Settings {
  return { ...settings, run_time: Math.min(settings.run_time, Math.ceil((endUs + 1) / MILLISECOND_US)) };
}

function whyReply(recording: Recording, seq: number): Reply {
  const explanation = why(recording, { seq });
  return explanation
    ? { kind: 'why', explanation }
    : { kind: 'none', reason: seq < recording.store.firstSeq ? GONE : 'The recording has not reached that event.' };
}

function* whyNamed(recording: Recording, { name, atUs }: { name: string; atUs?: number }): Sliced<Reply> {
  const lookout = new Lookout(name, programOf(recording), atUs);
  for (const event of recording.store.events()) {
    if (!lookout.add(event)) break;
    if (event.seq % EVENTS_PER_SLICE === 0) yield event.atUs / Math.max(1, atUs ?? recording.endUs);
  }
  if (lookout.found) return whyReply(recording, lookout.found.seq);
  if (lookout.doubt !== undefined) return { kind: 'none', reason: lookout.doubt };
  const reply = yield* replayFor(recording, { name, atUs });
  const absence = recording.store.firstSeq > 0 ? GONE : absenceOf(name, atUs, recording.endUs);
  return reply.kind === 'why-not' ? { ...reply, absence } : { kind: 'none', reason: `${absence} ${ASK_UPSTREAM}` };
}

function* replayFor(recording: Recording, question: WhyNotQuestion): Sliced<Reply> {
  const work = whyNot(programOf(recording), settingsUpToEnd(recording), question, recording.readInputs());
  const { endUs } = recording;
  let farthest = 0;
  const answer = yield* rescaled(work, (nowUs) => {
    farthest = Math.max(farthest, Math.min(1, nowUs / Math.max(1, endUs)));
    return farthest * (1 - CHECKING);
  });
  if (answer.verdict === 'unknown-name') return { kind: 'none', reason: answer.summary };
  const differsAtUs = yield* firstDifferenceUs(recording, answer.atUs);
  return { kind: 'why-not', answer, differsAtUs, isPastEnd: answer.atUs > endUs };
}

function* firstDifferenceUs(recording: Recording, untilUs: number): Sliced<number | null> {
  const { difference } = yield* rescaled(replayUntil(recording, untilUs), (share) => 1 - CHECKING + CHECKING * share);
  return difference && Math.min(difference.recorded?.atUs ?? Infinity, difference.replayed?.atUs ?? Infinity);
}
