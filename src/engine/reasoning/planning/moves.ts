/** What can be done in a situation, and what comes of it. */
import { makeClaim, type Claim } from '../../terms/claim.ts';
import type { Bindings } from '../../terms/evaluate.ts';
import { keyOf } from '../../terms/matching.ts';
import type { Value } from '../../terms/value.ts';
import { Belief } from '../belief.ts';
import { fire, instanceOf } from '../firing.ts';
import { Model } from '../model.ts';
import type { Reasoner } from '../reasoner.ts';
import { checkRequirements, needsWeakEntry, type Grant } from '../requirements.ts';
import type { World } from '../world.ts';
import type { Means, Regression } from './regression.ts';
import { Situation } from './situation.ts';

/** A command that some goal calls for and the requirements allow. */
export interface Move {
  readonly means: Means;
  /** The command's own model, which differs from that of the means if that reuses it. */
  readonly model: Model;
  readonly grant: Grant;
  readonly command: Claim;
  /** The product of the success rates of the models that it relies on. */
  readonly reliability: number;
}

/** Models can reuse each other, and simultaneous effects can cause each other, in a circle. */
const LONGEST_CHAIN = 8;

export class Moves {
  private readonly meansByModel = new Map<Model, Means[]>();
  /** The models that may be enabled without any change. */
  private readonly standing: Model[] = [];
  /** The models that act by themselves on something that a goal is about. */
  private readonly dynamics: { model: Model; subject: Value }[] = [];
  private readonly influences = new Map<string, Model[]>();

  constructor(
    private readonly reasoner: Reasoner,
    private readonly regression: Regression,
    /** Most direct first. */
    private readonly means: readonly Means[],
  ) {
    for (const each of means) {
      const { model } = each;
      const list = this.meansByModel.get(model);
      this.meansByModel.set(model, list ? [...list, each] : [each]);
      const mayBeEnabled = (): boolean =>
        reasoner.knowledge.entries(model, model.code.buildInstance(model.newBindings())).length > 0;
      if (!list && (!needsWeakEntry(model) || mayBeEnabled())) this.standing.push(model);
    }
    for (const subject of regression.subjects.values()) {
      for (const model of reasoner.modelsBy('effects', subject))
        if (model.kind === 'causal') this.dynamics.push({ model, subject });
    }
  }

  /** The present frame, with what is already predicted for later ones. */
  present(): Situation {
    const { nowUs, knowledge, executive } = this.reasoner;
    const { frameUs } = executive.scheduler;
    const situation = new Situation(
      this.reasoner,
      undefined,
      nowUs - (nowUs % frameUs),
      nowUs - (nowUs % frameUs) + frameUs,
    );
    const predictions = [...this.regression.subjects.values()].flatMap((subject) =>
      knowledge.about(subject, 'predicted'),
    );
    situation.pending = [...new Set(predictions)].filter(({ afterUs, basis }) => afterUs > nowUs && basis === 'real');
    return situation;
  }

  /** Each command once, for the first goal that calls for it. Those that can be given now come before later ones. */
  first(): Move[] {
    const { knowledge, nowUs } = this.reasoner;
    const standing = new Set(this.standing);
    const moves = this.means
      .filter(({ model }) => model.kind === 'command' && standing.has(model))
      .flatMap((means) => this.movesFor(means, means.model, means.bindings, knowledge));
    const isLater = ({ grant }: Move): number => Number((grant.entry?.afterUs ?? 0) > nowUs);
    return distinct(moves.filter(({ command }) => command.beforeUs > nowUs).sort((a, b) => isLater(a) - isLater(b)));
  }

  next(situation: Situation): Move[] {
    const models = new Set([
      ...this.standing,
      ...situation.changes.flatMap(({ payload }) => this.influenceOf(payload)),
    ]);
    const moves = [...models].flatMap((model) =>
      (this.meansByModel.get(model) ?? []).flatMap((means) => {
        const bindings = means.bindings.slice();
        const isInTime = model.left.narrow(bindings, situation.afterUs, situation.beforeUs);
        return isInTime ? this.movesFor(means, model, bindings, situation) : [];
      }),
    );
    return distinct(moves);
  }

  /** The situation after a move, or nothing if no model expects anything of it. */
  after(situation: Situation, { command, grant, model }: Move): Situation | undefined {
    const { frameUs } = this.reasoner.executive.scheduler;
    const { entry } = grant;
    // A command goal can span many frames, but it is carried out in the first.
    const afterUs = Math.max(command.afterUs, situation.afterUs);
    const beforeUs = Math.min(command.beforeUs, afterUs < situation.beforeUs ? situation.beforeUs : afterUs + frameUs);
    const step = new Belief(
      makeClaim(command.negated, command.payload, afterUs, beforeUs, 1),
      'simulated',
      'step',
      model,
      entry && [entry],
    );
    const effects = this.effectsOf(step, situation.previous ? situation : this.reasoner.knowledge, 0);
    if (effects.length === 0) return undefined;
    const entryUs = entry ? entry.beforeUs - entry.afterUs : 0;
    const next = this.advance(situation, beforeUs, entryUs > 0 ? Math.min(frameUs, entryUs) : frameUs, effects);
    next.step = step;
    return next;
  }

  /** The next situation if nothing is done. */
  idle(situation: Situation): Situation {
    return this.advance(situation, situation.beforeUs, situation.beforeUs - situation.afterUs, []);
  }

  private advance(previous: Situation, afterUs: number, lengthUs: number, effects: readonly Belief[]): Situation {
    const situation = new Situation(this.reasoner, previous, afterUs, afterUs + lengthUs);
    situation.absorb([...previous.pending, ...effects]);
    const { pending } = situation;
    for (let round = 0; round < LONGEST_CHAIN && this.dynamics.length > 0; round++) {
      situation.pending = pending;
      if (!situation.absorb(this.dynamics.flatMap(({ model, subject }) => situation.consequences(model, subject))))
        break;
    }
    return situation;
  }

  private movesFor(means: Means, model: Model, bindings: Bindings, world: World, depth: number = 0): Move[] {
    return checkRequirements(model, bindings, world).granted.flatMap((grant): Move | Move[] => {
      const cause = model.abduce(grant.bindings, means.goal.target.confidence * model.successRate);
      if (cause === undefined) return [];
      if (model.kind === 'command') return { means, model, grant, command: cause, reliability: model.successRate };
      const reused = depth < LONGEST_CHAIN ? this.reasoner.base.modelNamedBy(cause.payload) : undefined;
      const passed = reused?.isActive === true ? reused.matchInstance(cause) : undefined;
      const moves = reused && passed ? this.movesFor(means, reused, passed, world, depth + 1) : [];
      return moves.map((move) => ({ ...move, reliability: move.reliability * model.successRate }));
    });
  }

  /** All that the models predict from a command, and from the fact that they fired. */
  private effectsOf(input: Belief, world: World, depth: number): Belief[] {
    return this.reasoner.modelsBy('causes', input.payload).flatMap((model) => {
      const bindings =
        !model.isRequirement && input.negated === model.left.negated ? model.matchLeft(input) : undefined;
      const firings = bindings ? fire(model, input, checkRequirements(model, bindings, world).granted) : [];
      return firings.flatMap((firing) => [
        firing.effect,
        ...(depth < LONGEST_CHAIN ? this.effectsOf(instanceOf(firing), world, depth + 1) : []),
      ]);
    });
  }

  /** The models whose requirements a fact could bear on, directly or through states. */
  private influenceOf(payload: Value): Model[] {
    const key = keyOf(payload);
    let models = this.influences.get(key);
    if (models) return models;
    this.influences.set(key, []);
    models = this.reasoner.causes.find(payload).flatMap(({ schema }) => {
      if (schema instanceof Model) return schema.target ?? [];
      return this.influenceOf(schema.code.buildInstance(schema.newBindings()));
    });
    this.influences.set(key, models);
    return models;
  }
}

/** If two goals call for one command, the first counts, with the better of the two reasons to trust it. */
function distinct(moves: readonly Move[]): Move[] {
  const byCommand = new Map<string, Move>();
  for (const move of moves) {
    const key = keyOf(move.command.payload);
    const first = byCommand.get(key) ?? move;
    byCommand.set(key, move.reliability > first.reliability ? { ...first, reliability: move.reliability } : first);
  }
  return [...byCommand.values()];
}
