import { RUN_LIMITS } from '../../settings/run-limits.ts';
import { Model } from '../model.ts';
import type { Reasoner } from '../reasoner.ts';
import type { Deliberation } from './planner.ts';

const MOST_NAMES = 3;

interface Overrun {
  readonly limit: string;
  readonly effort: ReadonlyMap<Model, number>;
}

/** Names the models that spent the budget, if it ran out. `model` is the top-level model, if there is one. */
export function warnOfBudget(reasoner: Reasoner, deliberation: Deliberation, model: Model | undefined): void {
  const overrun = overrunOf(deliberation);
  if (overrun === undefined) return;
  const spenders = [...overrun.effort].sort(([, a], [, b]) => b - a).slice(0, MOST_NAMES);
  const names = spenders.map(([{ object }]) => `"${object.name}"`).join(', ');
  const subject = model ? `"${model.object.name}"` : 'a goal';
  const explain = (): string =>
    `Planning for ${subject} stopped at its budget of ${overrun.limit}${names && `, spent mostly on ${names}`}. ` +
    'An earlier deadline or narrower requirements shrink the search.';
  reasoner.executive.reporter.warn('simulation-budget', (model ?? spenders[0]?.[0])?.object.site ?? 0, explain);
}

function overrunOf({ regression, search: { task } }: Deliberation): Overrun | undefined {
  if (task.budget.isExhausted) {
    return { limit: `${RUN_LIMITS.situations.toLocaleString('en')} situations`, effort: task.budget.byModel };
  }
  if (!regression.isExhausted) return undefined;
  const effort = new Map<Model, number>();
  for (const { origin } of regression.goals) {
    if (origin?.by instanceof Model) effort.set(origin.by, (effort.get(origin.by) ?? 0) + 1);
  }
  return { limit: `${RUN_LIMITS.subgoals.toLocaleString('en')} goals`, effort };
}
