/**
 * The forward phase of a simulation: a best-first search through situations, one turn a frame.
 *
 * The most confident plan wins, by the product of the success rates along it. A situation that another plan reaches as
 * early is not followed twice, which also rules out first commands that only lead in a circle.
 */
import TinyQueue from 'tinyqueue';
import type { Budget } from './budget.ts';
import type { DeadEnds } from './dead-ends.ts';
import type { Objective } from './objective.ts';
import type { Projection, Turn } from './projection.ts';
import type { Situation } from './situation.ts';

export interface Plan {
  /** The position of its first turn among the branches. */
  readonly branch: number;
  readonly first: Turn;
  /** After each turn. */
  readonly situations: readonly Situation[];
  readonly confidence: number;
}

export interface SearchTask {
  readonly objective: Objective;
  readonly projection: Projection;
  readonly budget: Budget;
  /** The most turns that a plan may have. */
  readonly depth: number;
  /** The turns that a plan may start with, most direct first. */
  readonly branches: readonly Turn[];
  readonly turnsIn: (situation: Situation) => readonly Turn[];
  /** How much of what is missing now a situation has. */
  readonly progressIn: (situation: Situation) => number;
  /** Among equally confident plans: the one whose first turn is the most direct, or the one with the fewest turns. */
  readonly tieBreak: 'most-direct' | 'shortest';
  /** Only for the trace. */
  readonly deadEnds: DeadEnds | undefined;
}

interface Node {
  readonly situation: Situation;
  readonly branch: number;
  readonly length: number;
  readonly confidence: number;
  readonly order: number;
  /** 0 while the search is thorough. */
  readonly progress: number;
}

/** After this many situations without a plan, the search stops trying everything and heads for progress. */
const THOROUGH_SITUATIONS = 1500;
/** Once there is a plan, better ones get this many times the work that it took, and at least `LEAST_PATIENCE`. */
const PATIENCE = 3;
const LEAST_PATIENCE = 500;

function byPromise(a: Node, b: Node): number {
  return (
    b.progress - a.progress ||
    b.confidence - a.confidence ||
    a.length - b.length ||
    a.branch - b.branch ||
    a.order - b.order
  );
}

/** Products taken in different orders must compare equal. */
function rounded(confidence: number): number {
  return Math.round(confidence * 1e9) / 1e9;
}

export class Search {
  /** The best plan of each branch that has one. */
  readonly plans = new Map<number, Plan>();
  best: Plan | undefined;
  /** Why it stopped, if any situation was left to follow. */
  ending: 'budget' | 'patience' | 'no-better' = 'no-better';
  private frontier = new TinyQueue<Node>([], byPromise);
  /** The nodes that were not followed because they lie at the greatest depth. */
  private readonly deepest: Node[] = [];
  private readonly reachedUs = new Map<string, number>();
  /** How many nodes of the frontier each branch has. */
  private readonly openNodes: number[];
  private visited = 0;
  private lastVisit = Infinity;
  private isThorough = true;

  constructor(readonly task: SearchTask) {
    const { branches, projection } = task;
    const { present } = projection;
    this.openNodes = branches.map(() => 0);
    this.reachedUs.set(present.key(), present.afterUs);
    for (const [branch, turn] of branches.entries()) {
      this.visit({ situation: present, branch, length: 0, confidence: 1, order: 0, progress: 0 }, turn);
    }
    this.run();
    if (this.deepest.length > 0 && this.best === undefined) this.ending = 'budget';
    for (const { branch } of this.deepest) this.countOpen(branch, 1);
  }

  /** For each branch with situations that were never followed: how many, and the confidence of the best. */
  unexplored(): Map<number, { count: number; confidence: number }> {
    const open = new Map<number, { count: number; confidence: number }>();
    for (const { branch, confidence } of [...this.frontier.data, ...this.deepest]) {
      const count = this.openNodes[branch] ?? 0;
      if (confidence > (open.get(branch)?.confidence ?? -1)) open.set(branch, { count, confidence });
    }
    return open;
  }

  private run(): void {
    while (this.visited < this.lastVisit && !this.task.budget.isExhausted) {
      const node = this.frontier.peek();
      if (node === undefined || !this.canImprove(node)) return;
      this.frontier.pop();
      this.countOpen(node.branch, -1);
      this.expand(node);
      if (this.isThorough && !this.best && this.visited >= THOROUGH_SITUATIONS) this.headForProgress();
    }
    this.ending = this.task.budget.isExhausted ? 'budget' : 'patience';
  }

  private canImprove({ confidence }: Node): boolean {
    const { best } = this;
    if (best === undefined || confidence > best.confidence) return true;
    if (confidence < best.confidence || this.task.tieBreak === 'shortest' || !this.isThorough) return false;
    return this.openNodes.some((count, branch) => count > 0 && branch < best.branch);
  }

  private expand(node: Node): void {
    const { situation, branch } = node;
    const { deadEnds, turnsIn } = this.task;
    const key = situation.key();
    if ((this.reachedUs.get(key) ?? Infinity) <= situation.afterUs) return deadEnds?.noteReachedAgain(branch, key);
    this.reachedUs.set(key, situation.afterUs);
    deadEnds?.noteReached(branch, key);
    const turns = turnsIn(situation);
    deadEnds?.noteTurns(branch, situation, turns.length);
    for (const turn of turns) this.visit(node, turn);
  }

  private visit(parent: Node, turn: Turn): void {
    const { objective, projection, budget, deadEnds } = this.task;
    budget.begin(1, turn[0]?.move.model);
    const situation = projection.after(parent.situation, turn);
    budget.end();
    const node = {
      situation,
      branch: parent.branch,
      length: parent.length + 1,
      confidence: rounded(turn.reduce((product, { move }) => product * move.reliability, parent.confidence)),
      order: this.visited++,
      progress: this.isThorough ? 0 : this.task.progressIn(situation),
    };
    const harm = objective.harmIn(situation);
    if (harm) return deadEnds?.note(node.branch, harm);
    const confidence = objective.confidenceIn(situation, budget);
    if (confidence !== undefined) return this.offer(node, rounded(Math.min(node.confidence, confidence)));
    if (situation.afterUs >= objective.target.beforeUs) return deadEnds?.note(node.branch, { reason: 'deadline' });
    if (node.length >= this.task.depth) return void this.deepest.push(node);
    this.countOpen(node.branch, 1);
    this.frontier.push(node);
  }

  private offer({ situation, branch }: Node, confidence: number): void {
    if (confidence <= (this.plans.get(branch)?.confidence ?? -1)) return;
    const plan = { branch, first: this.task.branches[branch] ?? [], situations: situation.path(), confidence };
    this.plans.set(branch, plan);
    if (this.best === undefined) this.lastVisit = this.visited + Math.max(LEAST_PATIENCE, this.visited * PATIENCE);
    if (this.best === undefined || this.outranks(plan, this.best)) this.best = plan;
  }

  private outranks(plan: Plan, other: Plan): boolean {
    if (plan.confidence !== other.confidence) return plan.confidence > other.confidence;
    return this.task.tieBreak === 'most-direct' && plan.branch < other.branch;
  }

  private countOpen(branch: number, change: number): void {
    this.openNodes[branch] = (this.openNodes[branch] ?? 0) + change;
  }

  private headForProgress(): void {
    this.isThorough = false;
    const nodes = this.frontier.data.map((node) => ({ ...node, progress: this.task.progressIn(node.situation) }));
    this.frontier = new TinyQueue(nodes, byPromise);
  }
}
