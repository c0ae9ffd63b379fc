/** Which commands can be given in a situation: those that some goal calls for and the requirements allow. */
import type { Claim } from '../../terms/claim.ts';
import type { Bindings } from '../../terms/evaluate.ts';
import { keyOf, valuesMatch } from '../../terms/matching.ts';
import { MAX_TIME_US } from '../../terms/time.ts';
import type { Value } from '../../terms/value.ts';
import type { Belief } from '../belief.ts';
import { Model } from '../model.ts';
import type { Reasoner } from '../reasoner.ts';
import { checkRequirements, isBlock, needsWeakEntry, type Clearance, type Grant } from '../requirements.ts';
import type { Schema } from '../schema.ts';
import type { World } from '../world.ts';
import type { Budget } from './budget.ts';
import type { Means } from './regression.ts';
import { LONGEST_CHAIN, type Situation } from './situation.ts';

export interface Move {
  readonly means: Means;
  /** The command's own model, which differs from that of the means if that reuses it. */
  readonly model: Model;
  readonly grant: Grant;
  readonly command: Claim;
  /** The product of the success rates of the models that it relies on. */
  readonly reliability: number;
}

/** All that the goals ask of one model. */
interface Uses {
  readonly means: Means[];
  /** The values on which they agree. Asking the requirements about these answers for all of them at once. */
  readonly shared: Bindings;
}

/** The models on the way from a means to its command, the latest first. */
type Chain = readonly [Model, ...Model[]];

/** What it costs to check one means, in situations. */
const COST_OF_MEANS = 0.05;

export class Moves {
  /** For each strong requirement that has ruled out a move, the first entry with which it did. */
  readonly blocks = new Map<Schema | undefined, Belief>();
  /** The first entry that ruled out a move during the last call of `next`. */
  lastBlock: Belief | undefined;
  private readonly uses = new Map<Model, Uses>();
  /** The models that may be enabled without any change. */
  private readonly standing = new Set<Model>();
  private readonly influences = new Map<Value | Schema, readonly Model[]>();

  constructor(
    private readonly reasoner: Reasoner,
    /** Most direct first. */
    private readonly means: readonly Means[],
  ) {
    for (const each of means) this.addUse(each);
    for (const model of this.uses.keys()) if (this.mayBeEnabled(model)) this.standing.add(model);
  }

  /** Each command once, for the first goal that calls for it. One that is enabled only for later has to wait. */
  first(): Move[] {
    const { knowledge, nowUs } = this.reasoner;
    const moves: Move[] = [];
    for (const means of this.means) {
      const { model, bindings } = means;
      if (model.kind === 'command' && this.standing.has(model))
        this.addMoves(moves, means, [model], bindings, knowledge);
    }
    return distinct(
      moves.filter(({ command, grant: { entry } }) => command.beforeUs > nowUs && (entry?.afterUs ?? nowUs) <= nowUs),
    );
  }

  next(situation: Situation, budget: Budget): Move[] {
    this.lastBlock = undefined;
    const models = new Set(this.standing);
    for (const { payload } of situation.changes) for (const model of this.influenceOf(payload)) models.add(model);
    const moves: Move[] = [];
    for (const model of models) {
      const uses = this.uses.get(model);
      if (uses === undefined) continue;
      budget.spend(uses.means.length * COST_OF_MEANS, model);
      this.addMovesOf(moves, model, uses, situation);
    }
    return distinct(moves);
  }

  /** For the trace: whether a move is enabled that its goal needed in an earlier frame. */
  isTooLate(situation: Situation): boolean {
    const { tolerance } = this.reasoner;
    return [...this.uses].some(([model, { means, shared }]) => {
      const past = means.filter(({ bindings }) => !model.left.narrow(bindings.slice(), situation.afterUs, MAX_TIME_US));
      if (past.length === 0 || !needsWeakEntry(model)) return past.length > 0;
      const entries = situation.entries(model, model.code.buildInstance(shared)).filter(({ negated }) => !negated);
      return past.some(({ bindings }) =>
        entries.some(({ payload }) => model.code.matchInstance(payload, bindings.slice(), tolerance)),
      );
    });
  }

  private addUse(means: Means): void {
    const { model, bindings } = means;
    const uses = this.uses.get(model);
    if (uses === undefined) return void this.uses.set(model, { means: [means], shared: bindings.slice() });
    uses.means.push(means);
    for (let slot = 0; slot < uses.shared.length; slot++) {
      const shared = uses.shared[slot];
      const value = bindings[slot];
      const agree = shared !== undefined && value !== undefined && valuesMatch(shared, value, this.reasoner.tolerance);
      if (!agree) uses.shared[slot] = undefined;
    }
  }

  private mayBeEnabled(model: Model): boolean {
    return !needsWeakEntry(model) || this.reasoner.knowledge.entries(model, model.anyInstance).length > 0;
  }

  private addMovesOf(moves: Move[], model: Model, { means, shared }: Uses, situation: Situation): void {
    const entries = situation.entries(model, model.code.buildInstance(shared));
    if (entries.length === 0 && needsWeakEntry(model)) return;
    const world: World = {
      facts: (payload) => situation.facts(payload),
      entries: (asked, instance) => (asked === model ? entries : situation.entries(asked, instance)),
    };
    for (const each of means) {
      const bindings = each.bindings.slice();
      const isInTime = model.left.narrow(bindings, situation.afterUs, situation.beforeUs);
      if (isInTime) this.addMoves(moves, each, [model], bindings, world);
    }
  }

  /** Follows reuse models down to a command. */
  private addMoves(moves: Move[], means: Means, chain: Chain, bindings: Bindings, world: World): void {
    const model = chain[0];
    const clearance = checkRequirements(model, bindings, world);
    this.noteBlocks(clearance);
    for (const grant of clearance.granted) {
      const cause = model.abduce(grant.bindings, means.goal.target.confidence * model.successRate);
      if (cause === undefined) continue;
      if (model.kind === 'command') {
        moves.push({ means, model, grant, command: cause, reliability: reliabilityOf(chain) });
        continue;
      }
      const reused = this.reasoner.base.modelNamedBy(cause.payload);
      if (reused?.isActive !== true || chain.length > LONGEST_CHAIN) continue;
      const passed = reused.matchInstance(cause);
      if (passed) this.addMoves(moves, means, [reused, ...chain], passed, world);
    }
  }

  private noteBlocks({ overruled, applied }: Clearance): void {
    if (overruled.length === 0) return;
    this.lastBlock ??= applied.find(isBlock);
    for (const entry of applied) if (entry.negated && !this.blocks.has(entry.by)) this.blocks.set(entry.by, entry);
  }

  /** The models whose requirements a fact could bear on. */
  private influenceOf(payload: Value): readonly Model[] {
    return this.remembering(payload, () =>
      this.reasoner.causes.find(payload).flatMap(({ schema }) => this.influenceThrough(schema)),
    );
  }

  /** A requirement can itself have requirements, and a state can be a member of another. */
  private influenceThrough(schema: Schema): readonly Model[] {
    return this.remembering(schema, () => {
      if (!(schema instanceof Model)) return this.influenceOf(schema.anyInstance);
      const { target } = schema;
      return target ? [target, ...this.influenceThrough(target)] : [];
    });
  }

  /** While the answer is being worked out it is empty, which ends any circle. */
  private remembering(source: Value | Schema, workOut: () => readonly Model[]): readonly Model[] {
    const known = this.influences.get(source);
    if (known) return known;
    this.influences.set(source, []);
    const models = workOut();
    this.influences.set(source, models);
    return models;
  }
}

function reliabilityOf(models: readonly Model[]): number {
  return models.reduce((product, { successRate }) => product * successRate, 1);
}

/** If two goals call for one command, the first counts, with the better of the two reasons to trust it. */
function distinct(moves: Move[]): Move[] {
  if (moves.length < 2) return moves;
  const byCommand = new Map<string, Move>();
  for (const move of moves) {
    const key = keyOf(move.command.payload);
    const first = byCommand.get(key) ?? move;
    byCommand.set(key, move.reliability > first.reliability ? { ...first, reliability: move.reliability } : first);
  }
  return [...byCommand.values()];
}
