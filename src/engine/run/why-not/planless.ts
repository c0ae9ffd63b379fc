/** Why there is no plan for a goal at the moment where the replay stands. The planner is asked again, with one limit lifted at a time. */
import type { Location } from '../../language/diagnostic.ts';
import { counted } from '../../language/wording.ts';
import { Goal } from '../../reasoning/goal.ts';
import { Model } from '../../reasoning/model.ts';
import { deliberate, type Deliberation } from '../../reasoning/planning/planner.ts';
import type { Plan } from '../../reasoning/planning/search.ts';
import type { Reasoner } from '../../reasoning/reasoner.ts';
import { RUN_LIMITS } from '../../settings/run-limits.ts';
import type { Claim } from '../../terms/claim.ts';
import { Duration } from '../../terms/time.ts';
import { Labelled, partsOf } from '../../terms/value.ts';
import type { Sliced } from '../sliced.ts';
import type { Link } from './answer.ts';
import type { Attempt } from './chronicle.ts';
import { guardsOf } from './code-faults.ts';
import { sideOf, timingGuardsOf } from './firing-faults.ts';
import { byCountermeasure } from './overload.ts';
import { viewOf } from './producers.ts';
import type { Replay } from './replay.ts';
import { ending, likeliest, Weight, type Trail } from './trail.ts';
import { UNCONSTRAINED, Unreachable, type Asker } from './unreachable.ts';
import { during, sayClaim, sayCode, time } from './words.ts';

/** How much longer than the goal allows a trial plan may take. */
const EXTRA_FRAMES = 12;

export interface Wish extends Asker {
  readonly attempt: Attempt;
  readonly target: Claim;
  readonly reasoner: Reasoner;
}

/** Where the interval of a drive or goal is written. */
export function intervalOf({ places }: Replay, { view }: Attempt): Location | undefined {
  return places.of(partsOf(view.object.members[0])[0]) ?? places.of(view.object);
}

export function* whyNoPlan(replay: Replay, wish: Wish): Sliced<Trail> {
  const { reasoner, target, location } = wish;
  yield replay.nowUs;
  const asIs = deliberate(reasoner, target, UNCONSTRAINED, Infinity);
  if (asIs.search.best) return heldBack(replay, wish, asIs.search.best);
  const misdated = emptyInterval(replay, wish) ?? beyondHorizon(replay, wish);
  if (misdated) return misdated;
  const unreachable = new Unreachable(
    replay,
    reasoner,
    Math.max(target.beforeUs, replay.nowUs) + EXTRA_FRAMES * replay.frameUs,
  );
  const overBudget = spentBudget(replay, wish, asIs);
  const obstacle = yield* unreachable.explain(target, wish);
  // Even if there is a slower plan, that is only the long way round what is broken.
  const later =
    obstacle && obstacle.weight >= Weight.DEFECT ? undefined : (yield* unreachable.plan(target))?.search.best;
  if (later) return overBudget ?? untimely(replay, wish, later);
  const text = `No order of commands that the models know of leads to ${sayClaim(target)}.`;
  const nextStep = 'Each step works alone. Check whether one undoes what another needs.';
  return likeliest([obstacle, overBudget]) ?? ending({ reason: 'no-plan', text, location, nextStep });
}

function emptyInterval(replay: Replay, { attempt, target, location }: Wish): Trail | undefined {
  if (target.afterUs < target.beforeUs) return undefined;
  return ending({
    reason: 'no-overlap',
    text: `${sayClaim(target)} is wanted ${during(target)}. That is no time at all, so nothing can overlap it.`,
    location: intervalOf(replay, attempt),
    related: [{ text: 'the goal', location }],
    nextStep: 'Let the interval end after it starts.',
  });
}

/** It lifts the countermeasure for good, so that the trials that follow are not cut short either. */
function beyondHorizon(replay: Replay, { reasoner, target }: Wish): Trail | undefined {
  const { levels } = replay.executive;
  if (levels.horizon === 0) return undefined;
  levels.horizon = 0;
  const plan = deliberate(reasoner, target, UNCONSTRAINED, Infinity).search.best;
  return plan && byCountermeasure(replay, 'horizon', `stopped the search before it found the plan ${commandsOf(plan)}`);
}

function commandsOf({ situations }: Plan): string {
  return situations.flatMap(({ commands }) => commands.map(sayClaim)).join(', ');
}

/** There is a plan, but for the other drives and goals. */
function heldBack(replay: Replay, { attempt, reasoner, target, schema, location }: Wish, plan: Plan): Trail {
  const others = [...replay.chronicle.attempts.values()]
    .filter((other) => other !== attempt && other.target.beforeUs > replay.nowUs)
    .reverse();
  const rivals = others.flatMap((other) => {
    const roots = other.roots
      .map(({ id }) => replay.history.objectWith(id)?.note)
      .filter((note) => note instanceof Goal);
    const model = replay.schemaOf(replay.executive.objects.definitions[other.roots[0]?.by ?? -1]);
    return other.target.payload === attempt.target.payload
      ? []
      : { other, model, claim: roots[0]?.target ?? other.target };
  });
  const obstructs = ({ claim }: { claim: Claim }): boolean =>
    !deliberate(reasoner, target, { forbidden: [claim], reserved: [] }, Infinity).search.best;
  const rival = rivals.slice(0, EXTRA_FRAMES).find(obstructs) ?? rivals[0];
  if (schema === undefined || rival === undefined) {
    const text = `There is a plan (${commandsOf(plan)}), but chaining alone did not find it.`;
    return ending({
      reason: 'no-plan',
      text,
      location,
      nextStep: 'Raise the goal through a drive with time to simulate.',
    });
  }
  return ending({
    reason: 'held-back',
    text: `There is a plan (${commandsOf(plan)}), but it would get in the way of ${sayClaim(rival.other.target)}, which comes first.`,
    location:
      rival.model instanceof Model ? sideOf(replay, rival.model, 'left').location : intervalOf(replay, rival.other),
    related: [rival.other, attempt].map((each) => {
      const raiser = replay.executive.objects.definitions[each.view.injector?.by ?? -1];
      return {
        text: `the activation that is the priority of ${sayClaim(each.target)}`,
        location: raiser && replay.places.view(raiser),
      };
    }),
    nextStep: 'Raise the activation of the program that raises this drive above that of the other.',
  });
}

function spentBudget(
  replay: Replay,
  { attempt, location }: Wish,
  { regression, search }: Deliberation,
): Trail | undefined {
  const { budget } = search.task;
  if (!budget.isExhausted && !regression.isExhausted) return undefined;
  const limit = budget.isExhausted ? `${RUN_LIMITS.situations} situations` : `${RUN_LIMITS.subgoals} goals`;
  const spenders = [...budget.byModel].sort(([, a], [, b]) => b - a).slice(0, 3);
  return ending(
    {
      reason: 'budget',
      text: `The search for a plan stopped at its budget of ${limit}.`,
      location,
      related: [
        ...spenders.map(([{ object }, spent]) => ({
          text: `${object.name} took ${Math.round(spent)} situations`,
          location: replay.places.of(object),
        })),
        { text: 'the deadline', location: intervalOf(replay, attempt) },
      ],
      nextStep: 'An earlier deadline or narrower requirements shrink the search.',
    },
    Weight.CONDITION + 0.5,
  );
}

/** The guards that move a time by more than a frame. */
function slowGuardsOf(replay: Replay, models: readonly Model[]): Link[] {
  const isSlow = (guard: Labelled): boolean =>
    partsOf(guard.value).some((part) => part instanceof Duration && Math.abs(part.us) > replay.frameUs);
  return models.flatMap((model) =>
    [...guardsOf(model, 'forward'), ...guardsOf(model, 'backward')]
      .filter((guard) => guard instanceof Labelled && isSlow(guard))
      .map((guard) => ({
        text: `the guard ${sayCode(guard)} of ${model.object.name}`,
        location: replay.places.of(guard),
      })),
  );
}

/** There is a plan for another interval than the goal's. */
function untimely(replay: Replay, { attempt, target, location }: Wish, plan: Plan): Trail {
  const models = [...new Set(plan.situations.flatMap(({ commands }) => commands.map(({ by }) => by)))].filter(
    (by) => by instanceof Model,
  );
  const slow = slowGuardsOf(replay, models);
  const doneUs = plan.situations.at(-1)?.afterUs ?? 0;
  const interval = { text: `the interval of ${sayClaim(attempt.target)}`, location: intervalOf(replay, attempt) };
  if (doneUs >= target.beforeUs) {
    return ending({
      reason: 'deadline',
      text: `${sayClaim(target)} is wanted before ${time(target.beforeUs)}, but the plan for it takes ${counted(plan.situations.length, 'frame')} and gets there at ${time(doneUs)}.`,
      location: interval.location,
      nearestMiss: `${commandsOf(plan)} would do with a deadline of ${time(doneUs + replay.frameUs)}.`,
      related: [
        ...slow,
        viewOf(replay, { object: attempt.view.object, view: attempt.view }),
        { text: 'the goal', location },
      ],
      nextStep: `Move the deadline to ${time(doneUs + replay.frameUs)} or later.`,
    });
  }
  const isAhead = target.afterUs > doneUs;
  const [blamed, ...related] = [
    ...(isAhead ? [interval] : []),
    ...slow,
    ...models.flatMap((model) => timingGuardsOf(replay, model)),
    interval,
  ];
  return ending({
    reason: 'no-overlap',
    text: `${sayClaim(target)} is wanted ${during(target)}, and the backward guards turn that into times for which nothing is enabled now.`,
    location: blamed?.location,
    nearestMiss: `${commandsOf(plan)} would get there at ${time(doneUs)}.`,
    related,
    nextStep: isAhead
      ? 'Start the interval in the frame in which it is raised.'
      : 'Make the backward guards undo the forward ones.',
  });
}
