/** Turns a deliberation into the plain data of its `decided` event. */
import { factData } from '../../executive/reporter.ts';
import type { Claim } from '../../terms/claim.ts';
import type { Block, Branch, DeadEnd, Decision, PlanData, PlanRule } from '../../trace/decision.ts';
import { NO_ID, type FactData } from '../../trace/event.ts';
import { idsOf, type Belief } from '../belief.ts';
import type { Tally } from './dead-ends.ts';
import type { Constraints } from './objective.ts';
import type { Deliberation } from './planner.ts';
import type { Turn } from './projection.ts';
import type { Plan, Search } from './search.ts';

export type Verdict = Omit<Decision, 'root' | 'by' | 'goal'>;

/** `opened` holds the first commands of each branch, as the trace knows them. */
export function verdictOf(
  { search, firstBlocks, isNeedless }: Deliberation,
  constraints: Constraints,
  opened: readonly (readonly FactData[])[],
): Verdict {
  const { best } = search;
  const unexplored = search.unexplored();
  const branches = opened.map((first, branch): Branch => {
    const plan = search.plans.get(branch);
    const open = unexplored.get(branch);
    const confidence = (plan ?? open)?.confidence;
    const hasLost = best !== undefined && best !== plan && confidence !== undefined;
    const lostBy = hasLost && (plan || search.ending === 'no-better') && ruleAgainst(branch, confidence, best, search);
    if (plan) return { first, plan: planData(plan), ...(lostBy && { lostBy }), deadEnds: [] };
    const deadEnds = (search.task.deadEnds?.of(branch) ?? []).map((tally) => deadEndOf(tally, constraints));
    if (open) deadEnds.unshift({ reason: search.ending, count: open.count, bestConfidence: open.confidence });
    return { first, ...(lostBy && { lostBy }), deadEnds };
  });
  return {
    result: best ? 'plan' : isNeedless ? 'needless' : 'no-plan',
    branches,
    ...(best && { winner: best.branch }),
    blocks: firstBlocks.map(blockOf),
    yieldsTo: [...new Set(constraints.holders?.values())],
  };
}

export function planData({ situations, confidence }: Plan): PlanData {
  return { steps: idsOf(situations.flatMap(({ commands }) => commands)), turns: situations.length, confidence };
}

function ruleAgainst(branch: number, confidence: number, best: Plan, { task, plans }: Search): PlanRule {
  if (confidence < best.confidence) return 'confidence';
  const turns = plans.get(branch)?.situations.length ?? Infinity;
  if (task.tieBreak === 'shortest' && turns > best.situations.length) return 'fewer-turns';
  // Past the thorough part of a search, a branch that ranks higher is given up for the plan that was found.
  if (branch < best.branch || confidence > best.confidence) return 'found-first';
  return rankRule(best.first, task.branches[branch] ?? []);
}

/** Why the winner stands before the loser among the branches. */
function rankRule(winner: Turn, loser: Turn): PlanRule {
  if (winner.length > 0 && winner.length < loser.length) return 'fewer-commands';
  const place = winner.findIndex((step, i) => step !== loser[i]);
  const [won, lost] = [winner[place]?.move.means.goal, loser[place]?.move.means.goal];
  if (won === undefined || lost === undefined || won.tier !== lost.tier) return 'need';
  return won.depth === lost.depth ? 'order' : 'directness';
}

function deadEndOf({ first, count }: Tally, { holders }: Constraints): DeadEnd {
  if (first.reason === 'blocked') return { reason: 'blocked', count, ...blockOf(first.entry) };
  if (!('claim' in first)) return { ...first, count };
  const { reason, effect, claim } = first;
  const drive = holders?.get(claim);
  return { reason, count, effect: claimData(effect), claim: claimData(claim), ...(drive && { drive }) };
}

function blockOf(entry: Belief): Block {
  return { requirement: entry.by?.object.id ?? NO_ID, entry: factData(entry.object?.id ?? NO_ID, entry) };
}

function claimData(claim: Claim): FactData {
  return factData(NO_ID, claim);
}
