/** Failures that are no fault of the text: the agent ran late, or a countermeasure stood in the way. */
import type { Group } from '../../executive/group.ts';
import { targetKey } from '../../reasoning/target-key.ts';
import type { Countermeasure } from '../../settings/countermeasures.ts';
import { readControl } from '../../terms/control.ts';
import type { CountermeasureSource } from '../../trace/load.ts';
import type { Sliced } from '../sliced.ts';
import type { Reason } from './answer.ts';
import type { Attempt } from './chronicle.ts';
import type { Span } from './history.ts';
import { Replay } from './replay.ts';
import { ending, type Trail } from './trail.ts';
import { say, time } from './words.ts';

const SETTERS: Readonly<Record<CountermeasureSource, string>> = {
  settings: 'The setting countermeasures',
  hand: 'The user',
  program: 'A program',
  controller: 'The meta-controller',
};

/** What lateness alone can bring about. */
const OF_TIMING: readonly Reason[] = [
  'deadline',
  'no-overlap',
  'no-input',
  'no-model',
  'no-plan',
  'not-sent',
  'prediction-failed',
];

/** `deed` is what it did, as in "switched off the drive". */
export function byCountermeasure(replay: Replay, name: Countermeasure, deed: string, atUs = replay.nowUs): Trail {
  const order = replay.chronicle.countermeasures.findLast(
    (each) => each.name === name && each.level > 0 && each.atUs <= atUs,
  );
  const program = replay.executive.objects.definitions[order?.by ?? -1];
  return ending({
    reason: 'countermeasure',
    text: `The countermeasure ${name} ${deed}.`,
    nearestMiss: order && `${SETTERS[order.source]} set it to level ${order.level} at ${time(order.atUs)}.`,
    related: program && [{ text: `${program.name}, which set it`, location: replay.places.of(program) }],
    nextStep:
      order?.source === 'controller'
        ? `Lighten the load, raise the setting capacity, or take ${name} out of meta_controller.`
        : 'Lower its level.',
  });
}

/** Nothing, unless the value is above the group's own threshold and only a countermeasure holds that higher. */
export function underRaised(
  replay: Replay,
  group: Group,
  threshold: 'act_thr' | 'sln_thr',
  value: number,
  what: string,
): Trail | undefined {
  const [own, held] = [group.own(threshold), group.get(threshold)];
  if (value <= own || value > held) return undefined;
  const [from, to, has] = [own, held, value].map((each) => say(readControl(each)));
  const deed = `raised the ${threshold} of ${group.name} from ${from} to ${to}, which cuts off ${what} at ${has}`;
  return byCountermeasure(replay, threshold === 'act_thr' ? 'activation' : 'saliency', deed);
}

export function ranLate(replay: Replay, span: Span, nearestMiss?: string): Trail {
  const { clock, capacity } = replay.executive.settings;
  const { lateUs, atUs } = replay.worstDelayIn(span);
  return ending({
    reason: 'late',
    text: `The agent had more work than time: at ${time(atUs)} it was ${time(Math.round(lateUs))} behind.`,
    nearestMiss,
    nextStep: `Lighten the load, switch on meta_controller, or ${clock === 'budgeted' ? `raise capacity above ${capacity}` : 'use the instant clock'}.`,
  });
}

/** Where the run cannot be tried on another clock, an agent that was far behind accounts for any fault of timing. */
export function unlessFarBehind(replay: Replay, span: Span, trail: Trail): Trail {
  const isFarBehind = replay.worstDelayIn(span).lateUs > replay.frameUs / 2;
  const { reason, text, location } = trail.cause;
  if (!isFarBehind || !(trail.isOfTimes === true || OF_TIMING.includes(reason))) return trail;
  return { ...ranLate(replay, span), alternatives: [{ text, location }] };
}

/** The same run on the instant clock, and what stands for the attempt in it. */
export interface Unhurried {
  readonly replay: Replay;
  readonly attempts: readonly Attempt[];
  readonly counterpart: Attempt | undefined;
}

/** Nothing for a run that was changed by hand, because the log places a change by the jobs of its own clock. */
export function* unhurried(survey: Replay, { target, raisedUs }: Attempt): Sliced<Unhurried | undefined> {
  const { program, settings, inputs } = survey.recipe;
  if (inputs.some(({ change }) => change.kind !== 'clock')) return undefined;
  const replay = new Replay({ program, settings: { ...settings, clock: 'instant' }, inputs: [] });
  const key = targetKey(target);
  const { fromUs } = survey.frameAround(Math.min(raisedUs, target.afterUs));
  const attempts: Attempt[] = [];
  let counterpart: Attempt | undefined;
  replay.chronicle.onAttempt = (attempt) => {
    if (targetKey(attempt.target) !== key) return;
    attempts.push(attempt);
    if (attempt.raisedUs >= fromUs) counterpart ??= attempt;
  };
  yield* replay.playUntil(() => replay.nowUs > (counterpart?.target.beforeUs ?? Infinity) + replay.frameUs);
  return { replay, attempts, counterpart: counterpart ?? attempts.at(-1) };
}
