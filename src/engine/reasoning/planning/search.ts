/**
 * The forward phase of a simulation: a best-first search through situations, one command a frame.
 *
 * The most confident plan wins, by the product of the success rates along it. Among equals, the one whose first command
 * is the fewest backward steps from the goal, then the model defined first. A situation that another plan reaches as
 * early is not followed twice, which also rules out first commands that only lead in a circle.
 */
import TinyQueue from 'tinyqueue';
import { RUN_LIMITS } from '../../settings/run-limits.ts';
import { makeClaim, type Claim } from '../../terms/claim.ts';
import { agrees, contradicts, evidenceOn } from '../../terms/evidence.ts';
import type { Belief } from '../belief.ts';
import type { Reasoner } from '../reasoner.ts';
import type { Constraints } from './arbitration.ts';
import type { Move, Moves } from './moves.ts';
import type { Situation } from './situation.ts';

export interface Plan {
  readonly first: Move;
  /** After each step. */
  readonly situations: readonly Situation[];
  /** The simulated fact that meets the goal. Nothing, if the goal is to avoid something. */
  readonly solution: Belief | undefined;
  readonly confidence: number;
}

interface Node {
  readonly situation: Situation;
  /** The position of its first move. */
  readonly branch: number;
  readonly steps: number;
  readonly confidence: number;
  readonly order: number;
}

export interface SearchTask {
  readonly target: Claim;
  readonly moves: Moves;
  readonly constraints: Constraints;
  /** What is missing now. Once the search has grown large, it heads for the situations that have more of it. */
  readonly missing: readonly Claim[];
  /** Take the shortest of the most confident plans, whatever its first command. */
  readonly isHasty: boolean;
}

/** The share of the budget after which the search stops trying everything. */
const THOROUGH_SHARE = 0.5;
/** Once there is a plan, better first commands get this many times the work that it took, and at least `LEAST_PATIENCE`. */
const PATIENCE = 3;
const LEAST_PATIENCE = 500;
/** How many idle frames must pass without the thing to avoid. */
const LONGEST_WATCH = 64;

function byPromise(a: Node, b: Node): number {
  return b.confidence - a.confidence || a.steps - b.steps || a.branch - b.branch || a.order - b.order;
}

/** Products taken in different orders must compare equal. */
function rounded(confidence: number): number {
  return Math.round(confidence * 1e9) / 1e9;
}

export class Search {
  /** The best plan of each branch that has one. */
  readonly plans = new Map<number, Plan>();
  /** How many situations each model's command led to. */
  readonly effort = new Map<Move['model'], number>();
  readonly branches: readonly Move[];
  isCutShort = false;
  private best: { plan: Plan; branch: number } | undefined;
  private frontier = new TinyQueue<Node>([], byPromise);
  private readonly reachedUs = new Map<string, number>();
  private readonly openNodes: number[];
  private count = 0;
  private budget: number = RUN_LIMITS.situations;

  constructor(
    private readonly reasoner: Reasoner,
    private readonly task: SearchTask,
  ) {
    const present = task.moves.present();
    this.branches = task.target.negated && this.isSafe(present) ? [] : task.moves.first();
    this.openNodes = this.branches.map(() => 0);
    this.reachedUs.set(present.key(), present.afterUs);
    const moves = [...this.branches.entries()].sort(([, a], [, b]) => b.reliability - a.reliability);
    for (const [branch, move] of moves)
      this.tryMove({ situation: present, branch, steps: 0, confidence: 1, order: 0 }, move);
    this.run();
  }

  get plan(): Plan | undefined {
    return this.best?.plan;
  }

  private run(): void {
    let isThorough = true;
    for (let node = this.frontier.pop(); node && this.canImprove(node); node = this.frontier.pop()) {
      this.openNodes[node.branch] = (this.openNodes[node.branch] ?? 0) - 1;
      if (this.count >= this.budget) return void (this.isCutShort = this.best === undefined);
      this.expand(node);
      if (!isThorough || this.best || this.count < this.budget * THOROUGH_SHARE) continue;
      isThorough = false;
      this.headForProgress();
    }
  }

  private canImprove({ confidence }: Node): boolean {
    const { best } = this;
    if (best === undefined || confidence > best.plan.confidence) return true;
    if (confidence < best.plan.confidence || this.task.isHasty) return false;
    return this.openNodes.some((count, branch) => count > 0 && branch < best.branch);
  }

  private expand(node: Node): void {
    const { situation } = node;
    const { moves, target } = this.task;
    const key = situation.key();
    if ((this.reachedUs.get(key) ?? Infinity) <= situation.afterUs) return;
    this.reachedUs.set(key, situation.afterUs);
    for (const move of moves.next(situation)) this.tryMove(node, move);
    if (situation.pending.length > 0 && situation.beforeUs < target.beforeUs)
      this.visit(node, moves.idle(situation), 1);
  }

  private tryMove(parent: Node, move: Move): void {
    this.effort.set(move.model, (this.effort.get(move.model) ?? 0) + 1);
    const situation = this.task.moves.after(parent.situation, move);
    if (situation) this.visit(parent, situation, move.reliability);
    else this.count++;
  }

  private visit(parent: Node, situation: Situation, reliability: number): void {
    const { branch } = parent;
    const confidence = rounded(parent.confidence * reliability);
    const node = { situation, branch, steps: parent.steps + 1, confidence, order: this.count++ };
    if (!this.isAllowed(node) || this.isSolution(node) || situation.afterUs >= this.task.target.beforeUs) return;
    this.openNodes[branch] = (this.openNodes[branch] ?? 0) + 1;
    this.frontier.push(node);
  }

  private isAllowed({ situation, steps }: Node): boolean {
    const { forbidden, reserved } = this.task.constraints;
    const claims = steps === 1 ? [...forbidden, ...reserved] : forbidden;
    // What was going to happen anyway is not the plan's doing.
    const isHarmful = (effect: Belief): boolean =>
      effect.footing === 'simulated' && claims.some((claim) => contradicts(effect, claim, this.reasoner.tolerance));
    return claims.length === 0 || !(situation.effects.some(isHarmful) || situation.pending.some(isHarmful));
  }

  private isSolution(node: Node): boolean {
    const { situation, branch } = node;
    const { target } = this.task;
    const solution = target.negated ? undefined : this.evidenceIn(situation);
    const first = this.branches[branch];
    if (
      first === undefined ||
      !(target.negated ? situation.afterUs < target.beforeUs && this.isSafe(situation) : solution)
    )
      return false;
    const confidence = rounded(Math.min(node.confidence, solution?.confidence ?? 1));
    if (confidence <= (this.plans.get(branch)?.confidence ?? -1)) return true;
    const plan = { first, situations: pathTo(situation), solution, confidence };
    this.plans.set(branch, plan);
    const { best } = this;
    if (best === undefined) this.budget = Math.min(this.budget, Math.max(LEAST_PATIENCE, this.count * (1 + PATIENCE)));
    const isMoreDirect = best !== undefined && branch < best.branch && !this.task.isHasty;
    const gain = confidence - (best?.plan.confidence ?? -1);
    if (gain > 0 || (gain === 0 && isMoreDirect)) this.best = { plan, branch };
    return true;
  }

  /** What the plan has brought about counts if it is on time, or if it comes early and nothing undoes it. */
  private evidenceIn({ changes, afterUs }: Situation): Belief | undefined {
    const { target } = this.task;
    return changes.find(({ negated, payload, footing, afterUs: fromUs, confidence }) => {
      const lasting = makeClaim(negated, payload, Math.min(fromUs, afterUs), Infinity, confidence);
      const isOnTime = footing === 'simulated' && fromUs < target.beforeUs;
      return isOnTime && evidenceOn(target, lasting, this.reasoner.tolerance) === 'for';
    });
  }

  /** Whether the thing to avoid stays away from now on, if nothing more is done. */
  private isSafe(start: Situation): boolean {
    const { target, moves } = this.task;
    let situation = start;
    for (let frame = 0; frame < LONGEST_WATCH && situation.afterUs < target.beforeUs; frame++) {
      const holds = situation.facts(target.payload).some((fact) => contradicts(fact, target, this.reasoner.tolerance));
      const isSettled = situation.pending.length === 0;
      if (holds && (isSettled || situation.beforeUs > target.afterUs)) return false;
      if (isSettled) return true;
      situation = moves.idle(situation);
      this.count++;
    }
    return true;
  }

  private headForProgress(): void {
    const { tolerance } = this.reasoner;
    const scores = new WeakMap<Node, number>();
    const progress = (node: Node): number => {
      const isWanted = (change: Belief): boolean => this.task.missing.some((goal) => agrees(goal, change, tolerance));
      if (!scores.has(node)) scores.set(node, node.situation.changes.filter(isWanted).length);
      return scores.get(node) ?? 0;
    };
    this.frontier = new TinyQueue(this.frontier.data, (a, b) => progress(b) - progress(a) || byPromise(a, b));
  }
}

function pathTo(last: Situation): Situation[] {
  const path: Situation[] = [];
  for (let situation: Situation | undefined = last; situation?.previous; situation = situation.previous)
    path.push(situation);
  return path.reverse();
}
