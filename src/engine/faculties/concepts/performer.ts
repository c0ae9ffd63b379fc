/**
 * Runs a procedure. In closed loop each operator is applied in proportion to what is left, and the state is tested after
 * each frame. In open loop it is applied once, to its usual degree and for its usual time, and nothing is tested.
 */
import { distance, minus, plus, rounded, times } from '../../terms/space.ts';
import { facing, holding, standing } from './goals.ts';
import { Progress, type Operator, type Task } from './means-ends.ts';
import type { Mind } from './mind.ts';
import { pointOf, type Part } from './part.ts';
import type { Procedure, Step } from './procedure.ts';
import type { Features } from './prototype.ts';

/** The arguments and frames of an operator, or nothing if it was abandoned. */
type Application = Generator<void, Features | undefined, void>;

const GAIN = 0.8;
/** In metres, and in radians. */
const [CLOSE_ENOUGH, AIMED] = [0.02, 0.01];
const FRAMES_TO_REST = 60;

function* servo(mind: Mind, state: Features): Application {
  const goal = pointOf(state);
  const progress = new Progress(2);
  const [start, strides] = [mind.now.arm, [] as number[]];
  for (let { arm } = mind.now; distance(arm, goal) > CLOSE_ENOUGH; arm = mind.now.arm) {
    if (!progress.holds(distance(arm, goal))) return undefined;
    mind.reach(plus(arm, times(minus(goal, arm), GAIN)));
    yield;
    strides.push(distance(arm, mind.now.arm));
  }
  const { arm } = mind.now;
  // The time that it would have taken without slowing down to test.
  return [arm.x, arm.y, arm.z, strides.length > 0 ? distance(start, arm) / Math.max(...strides) : 0];
}

function* part(mind: Mind, { operator }: Step, state: Features): Application {
  mind.command(operator, operator === 'throw' ? state.slice(0, 2).map(rounded) : [], mind.surroundings.held);
  yield;
  return mind.now.held ? undefined : [...state, 1];
}

function* byHabit(mind: Mind, step: Step): Application {
  const { means } = step.habit;
  if (step.operator !== 'reach') return yield* part(mind, step, means.slice(0, 3));
  mind.reach(pointOf(means));
  for (let frame = 0; frame < means[3]! + step.habit.deviation(3); frame++) yield;
  return means;
}

/** How far from the target the thing comes to rest, if that is seen. */
function* result(thing: Part, target: Part): Generator<void, number | undefined, void> {
  for (let frame = 0; frame < FRAMES_TO_REST && thing.seen; frame++) {
    yield;
    if (thing.isAtRest) return rounded(distance(thing.at, target.at));
  }
  return undefined;
}

/** Its first state is that it holds the thing and stands ready, which means-ends analysis brings about. */
export function performing(
  mind: Mind,
  procedure: Procedure,
  thing: Part,
  target: Part | undefined,
  says: string,
): Operator {
  function* apply(): Task {
    const attempt = procedure.attempt(mind.random);
    const applied: Features[] = [];
    for (const [at, step] of procedure.steps.entries()) {
      const state = attempt.states[at]!;
      const closed = step.operator === 'reach' ? servo(mind, state) : part(mind, step, state);
      const done = step.operator === 'grasp' ? [...state, 1] : yield* attempt.isOpenLoop ? byHabit(mind, step) : closed;
      if (done === undefined) break;
      applied.push(done);
    }
    mind.command('reach', []);
    const isDone = applied.length === procedure.steps.length;
    const error = isDone && target ? yield* result(thing, target) : 0;
    procedure.judge(attempt, isDone && error !== undefined ? { error, applied } : undefined);
    if (isDone) mind.performed(procedure.name);
    // It takes in the result before it starts anew.
    if (target) yield;
    return isDone;
  }
  const ready = target ? [standing(mind, target, procedure.stance), facing(mind, target, AIMED)] : [];
  return { says, needs: [holding(mind, thing), ...ready], apply };
}
