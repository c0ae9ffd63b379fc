/**
 * A generator as a planner. Where one command is all there is to give, and one compacted path all that acts by itself,
 * there is nothing to search: the command's effect is followed down the path, one member for each step.
 *
 * Invariant: it finds a plan only where the search would commit the same command. In any doubt it leaves it to that.
 */
import { WORK_COSTS } from '../../settings/work-costs.ts';
import type { Value } from '../../terms/value.ts';
import type { Model } from '../model.ts';
import type { PathGenerator } from '../shortcuts/generator.ts';
import type { Objective } from './objective.ts';
import { firingsIn, type Situation } from './situation.ts';

/** A model that acts by itself on something that a goal is about. */
export interface Dynamic {
  readonly model: Model;
  readonly subject: Value;
}

/** Far more than a search could wait for. */
const LONGEST_WAIT_FRAMES = 10_000;

/** The generator that they all belong to, if nothing else can bear on what they do. */
export function generatorOf(dynamics: readonly Dynamic[], objective: Objective): PathGenerator | undefined {
  const generator = dynamics[0]?.model.generator;
  if (generator === undefined || objective.target.negated) return undefined;
  const isPlain = ({ model, subject }: Dynamic): boolean =>
    model.generator === generator && model.requirements.length === 0 && !objective.constrains(subject);
  const hasRivals = new Set(dynamics.map(({ subject }) => subject)).size < dynamics.length;
  return !hasRivals && dynamics.every(isPlain) ? generator : undefined;
}

/**
 * @param start has absorbed the command's effects
 * @returns the frame in which the target is met for certain, with all that lead to it behind it
 */
export function followWave(
  generator: PathGenerator,
  dynamics: readonly Dynamic[],
  objective: Objective,
  start: Situation,
  wait: (previous: Situation) => Situation,
): Situation | undefined {
  const models = new Set(dynamics.map(({ model }) => model));
  let situation = start;
  for (let frame = 0; frame < LONGEST_WAIT_FRAMES && !objective.harmIn(situation); frame++) {
    const confidence = objective.confidenceOfChange(situation);
    if (confidence !== undefined) return confidence === 1 ? situation : undefined;
    if (situation.afterUs >= objective.target.beforeUs || !passOn(generator, models, situation)) return undefined;
    situation = wait(situation);
  }
  return undefined;
}

/** @returns whether the wave goes on, and only in later frames: within one, the order of effects would matter */
function passOn(generator: PathGenerator, models: ReadonlySet<Model>, situation: Situation): boolean {
  const effects = situation.effects.flatMap((effect) => {
    if (effect.footing !== 'simulated') return [];
    const model = generator.takerOf(effect);
    if (model === undefined || !models.has(model)) return [];
    model.reasoner.executive.meter.spend(WORK_COSTS.reduction);
    return firingsIn(situation, model, situation.carried(effect));
  });
  if (situation.absorb(effects.map(({ effect }) => effect))) return false;
  return situation.pending.some(({ footing }) => footing === 'simulated');
}
