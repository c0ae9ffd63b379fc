/** Follows a drive or goal that failed to the first thing that went wrong on its way. */
import { Goal } from '../../reasoning/goal.ts';
import { Model } from '../../reasoning/model.ts';
import { readControl } from '../../terms/control.ts';
import { ObjectValue } from '../../terms/value.ts';
import type { Sliced } from '../sliced.ts';
import type { Link } from './answer.ts';
import { isDrive, type Attempt, type Order } from './chronicle.ts';
import { sideOf } from './firing-faults.ts';
import { patternsOf } from './inactivity.ts';
import { brokenBlock, whyLetDown, withBlock } from './letdown.ts';
import { needOfFact, whyNoInput } from './missing-input.ts';
import { byCountermeasure, ranLate, unhurried, unlessFarBehind } from './overload.ts';
import { intervalOf, whyNoPlan } from './planless.ts';
import { takersOf } from './faculties.ts';
import type { Replay } from './replay.ts';
import { ending, likeliest, via, Weight, type Trail } from './trail.ts';
import { whyUnsent } from './unsent.ts';
import { whyNotRaised, whyNotTaken } from './untaken.ts';
import { during, say, sayClaim, time } from './words.ts';

/** The first thing that went wrong for an attempt. */
interface Setback {
  readonly kind: 'unsent' | 'letdown' | 'no-plan' | 'stalled';
  readonly attempt: Attempt;
  /** By when it can be told. */
  readonly atUs: number;
  /** When it began, if that is earlier: an effect that never comes is missed by plans before its prediction fails. */
  readonly sinceUs?: number | undefined;
}

/** A goal to avoid something is met unless a fact says otherwise. */
export function isMet({ outcome, target }: Attempt): boolean {
  return outcome?.success ?? target.negated;
}

/** One that the end of the run cut short has failed only if no attempt at the same was ever met. */
export function firstFailure(attempts: readonly Attempt[], endUs: number): Attempt | undefined {
  const unmet = attempts.filter((attempt) => !isMet(attempt));
  const isDecided = ({ outcome, target, noPlan }: Attempt): boolean =>
    outcome !== undefined || noPlan !== undefined || target.beforeUs < endUs;
  return unmet.length === attempts.length ? unmet[0] : unmet.find(isDecided);
}

function setbackOf(replay: Replay, attempt: Attempt): Setback | undefined {
  const unsent = attempt.orders.every(({ isSent }) => !isSent) ? attempt.orders[0] : undefined;
  if (unsent) return { kind: 'unsent', attempt, atUs: replay.frameAround(unsent.atUs).toUs };
  const letdown = attempt.orders.find((order) => order.letdown)?.letdown;
  if (letdown) return { kind: 'letdown', attempt, atUs: letdown.event.atUs, sinceUs: letdown.belief?.afterUs };
  return attempt.noPlan && attempt.orders.length === 0
    ? { kind: 'no-plan', attempt, atUs: attempt.noPlan.atUs }
    : undefined;
}

/** Lateness hides a mistake as readily as it feigns one, so an agent that was behind is tried on the instant clock. */
export function* whyFailed(survey: Replay, failed: Attempt, all: readonly Attempt[]): Sliced<Trail> {
  const { target, shed, raisedUs, outcome } = failed;
  if (shed && failed.roots.length === 0) {
    const deed = `switched off ${sayClaim(target)} at ${time(shed.atUs)}, for its low priority of ${say(readControl(shed.priority))}`;
    return via(raising(survey, failed), byCountermeasure(survey, 'drives', deed, shed.atUs));
  }
  const span = { fromUs: Math.min(raisedUs, target.afterUs), toUs: outcome?.atUs ?? target.beforeUs };
  const trail = yield* whyFailedAsRun(survey, failed, all);
  if (survey.worstDelayIn(span).lateUs === 0 || trail.cause.reason === 'countermeasure') return trail;
  const calm = yield* unhurried(survey, failed);
  if (calm?.counterpart === undefined) return unlessFarBehind(survey, span, trail);
  if (isMet(calm.counterpart))
    return via(
      raising(survey, failed),
      ranLate(survey, span, 'On the instant clock, where work takes no time, it is met.'),
    );
  const link = { text: 'The agent ran late, but it fails on the instant clock too. The times below are from there.' };
  return via(link, yield* whyFailed(calm.replay, calm.counterpart, calm.attempts));
}

function raising(replay: Replay, attempt: Attempt): Link {
  const noun = isDrive(attempt) ? 'drive' : 'goal';
  const text = `The ${noun} ${sayClaim(attempt.target)} was raised at ${time(attempt.raisedUs)}, to hold ${during(attempt.target)}.`;
  return { text, location: intervalOf(replay, attempt) };
}

/** A drive that is raised in every frame takes one step each time, so the later ones act for the earlier. */
function* whyFailedAsRun(survey: Replay, failed: Attempt, all: readonly Attempt[]): Sliced<Trail> {
  const untilUs = failed.outcome?.atUs ?? failed.target.beforeUs;
  const acting = all.filter(
    ({ raisedUs }) => raisedUs >= failed.raisedUs && raisedUs <= Math.max(untilUs, failed.raisedUs),
  );
  const setbacks = acting
    .flatMap((attempt) => setbackOf(survey, attempt) ?? [])
    .sort((a, b) => (a.sinceUs ?? a.atUs) - (b.sinceUs ?? b.atUs));
  const hasActed = acting.some(({ orders }) => orders.length > 0);
  // A faculty answers at its next turn, within a frame.
  const turnUs = takersOf(survey, failed.target.payload).length > 0 ? survey.frameUs - 1 : 0;
  const stalled = { kind: 'stalled', attempt: failed, atUs: failed.raisedUs + turnUs } as const;
  const { kind, attempt: surveyed, atUs } = setbacks[0] ?? stalled;
  if (setbacks.length === 0 && hasActed) return yield* whyUnfinished(survey, failed, acting);
  const replay = yield* survey.rewoundTo(atUs);
  const attempt = replay.chronicle.attempts.get(surveyed.view.object.id) ?? surveyed;
  return via(raising(replay, attempt), yield* whySetBack(replay, attempt, kind));
}

function* whySetBack(replay: Replay, attempt: Attempt, kind: Setback['kind']): Sliced<Trail> {
  const { orders, noPlan } = attempt;
  const root = attempt.roots.find(({ id }) => id === noPlan?.root) ?? attempt.roots[0];
  const model = replay.schemaOf(replay.objectsOf('mdl').find(({ id }) => id === root?.by));
  const goal = replay.history.objectWith(root?.id ?? -1)?.note;
  const letdown = orders.find((order) => order.letdown)?.letdown;
  const known = kind === 'unsent' && orders[0] ? whyUnsent(replay, orders[0]) : letdown && whyLetDown(replay, letdown);
  if (!(model instanceof Model && goal instanceof Goal)) return known ?? (yield* whyNotTaken(replay, attempt));
  const { location } = sideOf(replay, model, 'left');
  const link = {
    text: `${model.object.name} made it the goal ${sayClaim(goal.target)}${kind === 'no-plan' ? `, and found no plan at ${time(replay.nowUs)}` : ''}.`,
    location,
  };
  return via(
    link,
    known ??
      (yield* whyNoPlan(replay, { attempt, target: goal.target, reasoner: model.reasoner, schema: model, location })),
  );
}

/** No step went wrong. Perhaps the next was never asked for, the last was never sensed, or one should have been blocked. */
function* whyUnfinished(survey: Replay, attempt: Attempt, acting: readonly Attempt[]): Sliced<Trail> {
  const replay = yield* survey.rewoundTo(attempt.outcome?.atUs ?? attempt.target.beforeUs);
  const orders = acting.flatMap((each) => each.orders);
  const { definitions } = replay.executive.objects;
  const last = orders.at(-1);
  const model = definitions[last?.by ?? -1];
  const next = replay.frameAround((last?.atUs ?? 0) + replay.frameUs);
  const entity =
    attempt.target.payload instanceof ObjectValue && isDrive(attempt)
      ? definitions[attempt.target.payload.id]
      : undefined;
  const isDropped =
    entity !== undefined && next.toUs < replay.nowUs && acting.every(({ raisedUs }) => raisedUs < next.fromUs);
  const root = replay.history.objectWith(attempt.roots[0]?.id ?? -1)?.note;
  const topLevel = replay.schemaOf(definitions[attempt.roots[0]?.by ?? -1]);
  const unsensed =
    root instanceof Goal && topLevel
      ? whyNoInput(
          replay,
          needOfFact(topLevel, root.target, replay.places.of(patternsOf(topLevel.object)[0]), {
            ...next,
            toUs: Infinity,
          }),
        )
      : undefined;
  const block = model && brokenBlock(replay, model);
  const leads = [
    unsensed && unsensed.weight > Weight.NEAR && !unsensed.awaitsGoal ? unsensed : undefined,
    block,
    isDropped ? whyNotRaised(replay, entity, { fromUs: next.toUs + 1, toUs: Infinity }) : undefined,
  ];
  const link = {
    text: `The last step taken was ${last ? sayClaim(last.goal.target) : 'none'}, at ${time(last?.atUs ?? 0)}.`,
    location: replay.places.of(model),
  };
  const late = outOfTime(replay, attempt, orders);
  return withBlock(
    likeliest([...leads.map((trail) => via(link, trail)), { ...late, weight: Weight.NEAR }]) ?? late,
    block,
  );
}

function outOfTime(replay: Replay, attempt: Attempt, orders: readonly Order[]): Trail {
  const { target } = attempt;
  const isCutShort = attempt.outcome === undefined && target.beforeUs >= replay.nowUs;
  const done = `${orders
    .slice(-3)
    .map(({ goal }) => sayClaim(goal.target))
    .join(', ')} was carried out`;
  const models = [...new Set(orders.map(({ by }) => replay.schemaOf(replay.executive.objects.definitions[by])))].filter(
    (each) => each instanceof Model,
  );
  return ending({
    reason: 'deadline',
    text: isCutShort
      ? `The run ended at ${time(replay.nowUs)}, before ${sayClaim(target)} was met or had failed.`
      : `The time for ${sayClaim(target)} ran out at ${time(target.beforeUs)}, with no fact to say that it was met.`,
    location: intervalOf(replay, attempt),
    nearestMiss: `On the way, ${done}.`,
    related: models.map((model) => sideOf(replay, model, 'right')),
    nextStep: isCutShort ? 'Run for longer.' : 'Move the deadline, or check that the effect of the command is sensed.',
  });
}
