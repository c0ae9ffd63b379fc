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
const RELUCTANCE = 4;
/** So many times the usual error, as drift, is something new too. */
const MOST_DRIFT = 6;
/** Drift shows late. So while a planner is spare, the last so many timelines are kept for it. */
const KEPT_FOR_SPARE = 40;
/** The most of the usual error that is put down to inexperience. Without it, one planner could keep all the lessons. */
const CONSCIENCE = 0.7;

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
    const isWarm = count >= plan.warmup || current.plan.learns === 'never';
    const isInDoubt = isWarm && this.compare();
    const forSpare = isWarm && this.current === current && this.spare ? KEPT_FOR_SPARE : 0;
    const inDoubt = isInDoubt ? Math.max(plan.warmup, forSpare) : forSpare;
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

  private get spare(): Planner | undefined {
    return this.planners.find(
      (each) => each !== this.current && each.basis.count === 0 && each.plan.learns !== 'never',
    );
  }

  /** Says whether it is in doubt. */
  private compare(): boolean {
    const { leads, current, plan } = this;
    for (const [at, other] of this.planners.entries()) leads[at] = Math.max(0, leads[at]! + this.savedBy(other));
    const best = Math.max(...leads);
    const next =
      best > (current.isActing ? plan.patience_acting : plan.patience)
        ? this.planners[leads.indexOf(best)]
        : (this.recruit() ?? this.relief());
    if (next === undefined) return best > 0;
    this.enabled = this.planners.indexOf(next);
    this.sinceUs = this.port.nowUs;
    leads.fill(0);
    return false;
  }

  private savedBy(other: Planner): number {
    const { current, usualError } = this;
    if (other.basis.count === 0)
      return current.isActing || other !== this.spare ? 0 : (current.error - NOVELTY * usualError) / RELUCTANCE;
    const [own, others] = [experienceOf(current), experienceOf(other)];
    const allowance = current.isActing ? 0 : (CONSCIENCE * usualError * (own - others)) / (own + others);
    return current.error - other.error + allowance;
  }

  private recruit(): Planner | undefined {
    const { current, usualError } = this;
    return !current.isActing && current.drift > MOST_DRIFT * usualError ? this.spare : undefined;
  }

  /** A planner may foresee its own failure and so stay converged. One that had a goal all to itself and missed it makes way. */
  private relief(): Planner | undefined {
    const { current, sinceUs = 0, port, plan } = this;
    if (current.missed === undefined || sinceUs >= current.missed.afterUs + port.frameUs) return undefined;
    const inTurn = [...this.planners.slice(this.enabled + 1), ...this.planners.slice(0, this.enabled)];
    return inTurn.find(({ basis }) => basis.count >= plan.warmup);
  }
}

function experienceOf({ basis, plan }: Planner): number {
  return Math.min(basis.count, plan.memory);
}
