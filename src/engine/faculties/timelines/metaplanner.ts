/**
 * Keeps enabled the one of its planners that converges best. Only that one learns, so each comes to know one kind of
 * situation, though nobody says which kinds there are.
 *
 * Each other planner has a lead: the error that it would have saved since it was last behind (Page's cumulative sum).
 * A planner that has learned nothing stands for "something new", and leads while errors are well above the usual.
 * While there is a lead nobody learns. The timelines of that stretch then go to whichever planner comes out of it enabled.
 */
import type { MetaplannerPlan } from '../../language/faculties/timelines/components.ts';
import type { FacultyPort, Heard } from '../faculty.ts';
import { report, type Component, type Learned } from './component.ts';
import type { ComponentPicture } from './picture.ts';
import type { Planner } from './planner.ts';

/** Something new is taken to explain a frame with this many times the usual error. */
const NOVELTY = 1.5;
/** Taking on a new planner needs this many times the lead that a change between known ones does. */
const RELUCTANCE = 2;

export class Metaplanner implements Component {
  readonly wiring: string;
  private enabled = 0;
  private usualError = 0;
  private readonly leads: number[];
  private sinceUs: number | undefined;

  constructor(
    private readonly port: FacultyPort,
    readonly plan: MetaplannerPlan,
    private readonly planners: readonly Planner[],
  ) {
    this.wiring = plan.manages.join('\n');
    this.leads = planners.map(() => 0);
  }

  get grounds(): readonly Heard[] {
    return this.current.grounds;
  }

  perceive(): void {
    const { current, plan } = this;
    const { count } = current.basis;
    const inDoubt = count >= plan.warmup && this.compare() ? plan.warmup : 0;
    this.usualError += (current.error - this.usualError) / Math.min(count / 2 + 1, plan.warmup);
    const facts = report(this.port, this, () => this.current.plan.name);
    for (const planner of this.planners) {
      planner.enabledBy = planner === this.current ? facts : undefined;
      planner.inDoubt = inDoubt;
    }
  }

  output(): number[] {
    return this.planners.flatMap((planner) => [planner.convergence, planner === this.current ? 1 : 0]);
  }

  respond(): void {}

  save(): Learned {
    return [this.enabled, [this.usualError], []];
  }

  load([enabled, [usualError = 0]]: Learned): boolean {
    if (enabled >= this.planners.length) return false;
    [this.enabled, this.usualError] = [enabled, usualError];
    return true;
  }

  picture(): ComponentPicture {
    const { plan, current, sinceUs } = this;
    const since = sinceUs === undefined ? 'from the start' : `since ${sinceUs / 1000} ms`;
    const warming = current.basis.count < plan.warmup ? ', and lets it warm up' : '';
    const state = `It has kept ${current.plan.name} enabled ${since}${warming}.`;
    return { kind: 'metaplanner', name: plan.name, links: plan.manages.map((name) => ['manages', name]), state };
  }

  private get current(): Planner {
    return this.planners[this.enabled]!;
  }

  /** Says whether it is in doubt. */
  private compare(): boolean {
    const { leads, current, plan } = this;
    for (const [at, { basis, error }] of this.planners.entries()) {
      const saved = basis.count > 0 ? current.error - error : (current.error - NOVELTY * this.usualError) / RELUCTANCE;
      leads[at] = Math.max(0, leads[at]! + saved);
    }
    const best = Math.max(...leads);
    if (best <= (current.isActing ? plan.patience_acting : plan.patience)) return best > 0;
    this.enabled = leads.indexOf(best);
    this.sinceUs = this.port.nowUs;
    leads.fill(0);
    return false;
  }
}
