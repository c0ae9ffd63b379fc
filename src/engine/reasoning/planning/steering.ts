/**
 * Plans for a goal that has no time to simulate and that plain chaining cannot serve, because something must first be
 * undone or averted. No program raises such a goal again, so it is planned for in each frame until it has been served.
 */
import { isOver } from '../../terms/claim.ts';
import type { Goal } from '../goal.ts';
import type { Reasoner } from '../reasoner.ts';
import type { Constraints } from './objective.ts';
import type { Plan } from './search.ts';
import { Simulation } from './simulation.ts';

const UNCONSTRAINED: Constraints = { forbidden: [], reserved: [] };
/** The shortest horizon that marks an object as simulated. */
const HORIZON_US = 1;

export class Steering {
  private readonly goals = new WeakSet<Goal>();

  constructor(private readonly reasoner: Reasoner) {}

  take(goal: Goal): void {
    if (this.goals.has(goal)) return;
    this.goals.add(goal);
    // As an event, so that every model has had its chance to serve the goal by chaining.
    this.reasoner.executive.scheduler.schedule(this.reasoner.nowUs, () => this.steer(goal));
  }

  private steer(goal: Goal): void {
    const { nowUs, tolerance, executive } = this.reasoner;
    if (!this.isWanting(goal)) return;
    const plan = new Simulation(this.reasoner, goal, undefined, HORIZON_US).commit(UNCONSTRAINED);
    if (plan && endsWithFirstTurn(plan)) return;
    // Just into the next frame, when its facts are in.
    const { frameUs } = executive.scheduler;
    executive.scheduler.schedule(nowUs - (nowUs % frameUs) + frameUs + tolerance.timeUs, () => this.steer(goal));
  }

  private isWanting({ target, isValid, isServed }: Goal): boolean {
    const { knowledge, nowUs } = this.reasoner;
    if (!isValid || isServed || isOver(target, nowUs)) return false;
    return target.negated || knowledge.evidence(target, () => true) !== 'for';
  }
}

function endsWithFirstTurn({ situations }: Plan): boolean {
  return situations.slice(1).every(({ commands }) => commands.length === 0);
}
