/** Which steps can share a frame. */
import { contradicts } from '../../terms/evidence.ts';
import type { Tolerance } from '../../terms/matching.ts';
import type { Belief } from '../belief.ts';
import type { Step, Turn } from './projection.ts';

const MOST_COMBINATIONS = 64;

/** The effects, and the facts of their own frame that they rest on. */
export function footprintOf(effects: readonly Belief[]): Belief[] {
  return effects.flatMap((belief) => [belief, ...footprintOf(belief.from)]);
}

/** Takes the steps in order, and leaves out each that interferes with one already taken. */
export function fullestTurn(steps: readonly Step[], tolerance: Tolerance): Turn {
  const turn: Step[] = [];
  for (const step of steps) if (canJoin(turn, step, tolerance)) turn.push(step);
  return turn;
}

/** Turns of two steps or more, smallest first. If there are too many to try, the fullest stands for the rest. */
export function combinedTurns(steps: readonly Step[], tolerance: Tolerance): Turn[] {
  const combinations = steps.map((step, last) => ({ turn: [step], last }));
  const turns: Turn[] = [];
  for (const { turn, last } of combinations) {
    for (const [i, step] of steps.entries()) {
      if (i <= last || !canJoin(turn, step, tolerance)) continue;
      if (turns.length === MOST_COMBINATIONS) return [...turns, fullestTurn(steps, tolerance)];
      turns.push([...turn, step]);
      combinations.push({ turn: [...turn, step], last: i });
    }
  }
  return turns;
}

function canJoin(turn: Turn, step: Step, tolerance: Tolerance): boolean {
  return turn.every(
    (other) =>
      other.command.beforeUs === step.command.beforeUs &&
      !disturbs(other, step, tolerance) &&
      !disturbs(step, other, tolerance),
  );
}

function disturbs(step: Step, other: Step, tolerance: Tolerance): boolean {
  return footprintOf(other.effects).some((fact) => step.effects.some((effect) => contradicts(effect, fact, tolerance)));
}
