/** Says what a simulation decided: the plans, which one won, and why each other lost. */
import { counted } from '../../language/wording.ts';
import type { ObjectId } from '../../terms/value.ts';
import { holderOf } from '../../trace/decision.ts';
import type { Block, Branch, DeadEnd, Decision, DriveRule, PlanRule, Precedence } from '../../trace/decision.ts';
import { timeWords } from '../../trace/fact-words.ts';
import type { Candidate, DecisionAccount, PlanStep, Remark } from './explanation.ts';
import { rounded, type Wording } from './wording.ts';

const MOST_CANDIDATES = 24;
const FATES: readonly Candidate['fate'][] = ['won', 'lost', 'no-plan'];

/** Some lines of nearly every branch end in these ways. They are told only if no line ended in another. */
const COMMONPLACE: ReadonlySet<DeadEnd['reason']> = new Set(['circle', 'stuck'] as const);

/** Of the winner against a loser. */
const ADVANTAGES: Readonly<Record<PlanRule, string>> = {
  confidence: 'is more confident',
  'fewer-turns': 'takes fewer frames',
  'fewer-commands': 'begins with fewer commands',
  need: 'begins with what is needed more urgently',
  directness: 'begins fewer steps away from the goal',
  order: 'is as good, and its model is defined or its goal is raised first',
  'found-first': 'was found first, in a search too large to be thorough',
};

/** Of a drive that comes first. */
export const PRECEDENCES: Readonly<Record<DriveRule, string>> = {
  priority: 'has a higher priority',
  secured: 'has the same priority and is met or about to be',
  importance: 'has the same priority and more confidence for the time left',
  order: 'has the same priority and is defined first',
};

export function decisionSentence(decision: Decision, who: string, words: Wording): string {
  const { result, goal, branches, winner = -1 } = decision;
  const [planner, aim] = [who || 'The planner', words.fact(goal, 'be')];
  const holder = holderOf(decision);
  const won = branches[winner];
  if (won) return `${planner} chose ${titleOf(won, words)}, to begin a plan for ${aim}`;
  if (result === 'predicted') return `${planner} needed no plan: it was predicted already that ${words.fact(goal)}`;
  if (result === 'needless') return `${planner} needed no plan for ${aim}: nothing threatened that`;
  if (result === 'lapsed') return `${planner} made no plan for ${aim}: the goal had ended before it was time to plan`;
  const failure = `${planner} found no plan for ${aim} by ${timeWords(goal.beforeUs)}`;
  if (holder) return `${failure}: it had to give way to ${words.named(holder.model).name}`;
  return branches.length === 0 ? `${failure}: no command that could help in time was enabled` : failure;
}

export function accountOf(decision: Decision, words: Wording): DecisionAccount {
  const { result, branches, winner, blocks, yieldsTo } = decision;
  const fateOf = (branch: Branch, place: number): Candidate['fate'] =>
    place === winner ? 'won' : branch.plan ? 'lost' : 'no-plan';
  const shown = branches
    .map((branch, place) => ({ branch, fate: fateOf(branch, place) }))
    .sort((a, b) => FATES.indexOf(a.fate) - FATES.indexOf(b.fate))
    .slice(0, MOST_CANDIDATES);
  const judge = new Judge(decision, words);
  return {
    result,
    candidates: shown.map(({ branch, fate }) => judge.candidate(branch, fate)),
    more: branches.length - shown.length,
    constraints: [...blocks.map((block) => judge.blocked(block)), ...yieldsTo.map((drive) => judge.yielded(drive))],
  };
}

function titleOf({ first }: Branch, words: Wording): string {
  return first.map((command) => words.title(command)).join(' with ') || 'waiting';
}

class Judge {
  private readonly winner: Branch | undefined;

  constructor(
    private readonly decision: Decision,
    private readonly words: Wording,
  ) {
    this.winner = decision.branches[decision.winner ?? -1];
  }

  candidate(branch: Branch, fate: Candidate['fate']): Candidate {
    const { first, plan } = branch;
    const opened = first[0] && this.words.past.trace.introducing(first[0].id);
    const location = opened?.kind === 'branch-opened' ? this.words.named(opened.by).location : undefined;
    return {
      title: titleOf(branch, this.words),
      fate,
      ...(location && { location }),
      ...(plan && { plan: { ...plan, steps: plan.steps.flatMap((id) => this.planStep(id)) } }),
      remarks: fate === 'won' ? this.victories() : this.defeats(branch),
    };
  }

  blocked({ requirement, entry }: Block): Remark<'blocked'> {
    const instance = this.words.title({ ...entry, negated: false });
    return this.about(requirement, 'blocked', (name) => `${name} blocks ${instance}.`);
  }

  yielded({ model, rule, priority }: Precedence): Remark<DriveRule> {
    const figure = rule === 'priority' ? ` (${rounded(priority)})` : '';
    return this.about(model, rule, (name) => `${name} comes first: it ${PRECEDENCES[rule]}${figure}.`);
  }

  private planStep(id: ObjectId): PlanStep[] {
    const { words } = this;
    const step = words.past.trace.introducing(id);
    if (step?.kind !== 'step') return [];
    return [
      { subject: { id }, command: words.title(step.fact), afterUs: step.fact.afterUs, actor: words.named(step.by) },
    ];
  }

  private victories(): Candidate['remarks'] {
    const rules = [...new Set(this.decision.branches.flatMap(({ lostBy }) => lostBy ?? []))];
    if (rules.length === 0) return [{ reason: 'only', sentence: 'No other plan was found.' }];
    return rules.map((rule) => {
      const [loser, ...others] = this.decision.branches.filter(({ lostBy }) => lostBy === rule);
      const rest = others.length > 0 ? ` and ${counted(others.length, 'other')}` : '';
      return {
        reason: rule,
        sentence: `Against ${loser && titleOf(loser, this.words)}${rest}, it ${ADVANTAGES[rule]}.`,
      };
    });
  }

  private defeats({ plan, lostBy, deadEnds }: Branch): Candidate['remarks'] {
    if (plan && lostBy) return [{ reason: lostBy, sentence: `The winner ${this.advantage(lostBy, plan.confidence)}.` }];
    const telling = deadEnds.filter(({ reason }) => !COMMONPLACE.has(reason));
    return (telling.length > 0 ? telling : deadEnds).map((end) => this.deadEnd(end, lostBy));
  }

  private advantage(rule: PlanRule, confidence: number): string {
    const figures = ` (${rounded(this.winner?.plan?.confidence ?? 0)} against ${rounded(confidence)})`;
    return ADVANTAGES[rule] + (rule === 'confidence' ? figures : '');
  }

  private deadEnd(end: DeadEnd, lostBy: PlanRule | undefined): Remark<DeadEnd['reason']> {
    const { words, decision } = this;
    const remark = (sentence: string): Remark<DeadEnd['reason']> => ({ reason: end.reason, sentence });
    switch (end.reason) {
      case 'blocked':
        return this.blocked(end);
      case 'forbidden':
      case 'reserved': {
        const harm = `It would mean that ${words.fact(end.effect)}, but`;
        const need = `${end.reason === 'forbidden' ? 'wants' : 'has a plan that needs'} ${words.fact(end.claim, 'be')}`;
        if (end.drive === undefined) return remark(`${harm} a goal that is being served ${need}.`);
        return this.about(end.drive.model, end.reason, (name) => `${harm} ${name} ${need}.`);
      }
      case 'circle':
        return remark('It leads back to where it has been.');
      case 'overtaken': {
        const other = decision.branches[end.branch];
        return remark(`It leads where ${other ? titleOf(other, words) : 'another plan'} gets as early.`);
      }
      // The search cannot tell a slow way to the goal from a way that leads elsewhere.
      case 'deadline':
        return remark(
          `It was followed as far as the deadline of ${timeWords(decision.goal.beforeUs)} allows, and did not lead to the goal.`,
        );
      case 'stuck':
        return remark('It leads to where no command that could help is enabled.');
      case 'budget':
        return remark('The search spent its budget before it had followed this to the end.');
      case 'patience':
        return remark('The search had a plan, and stopped looking for a better one.');
      case 'no-better': {
        const advantage = this.advantage(lostBy ?? 'found-first', end.bestConfidence);
        return remark(`It was not followed to the end, since the winner ${advantage}.`);
      }
    }
  }

  private about<Reason extends string>(id: ObjectId, reason: Reason, say: (name: string) => string): Remark<Reason> {
    const { name, location } = this.words.named(id);
    return { reason, sentence: say(name), ...(location && { location }) };
  }
}
