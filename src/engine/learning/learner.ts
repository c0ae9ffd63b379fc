/** Watches what reaches one primary group, and sets the extractors to work when something surprising happens. */
import type { Reducer, Router } from '../executive/controller.ts';
import type { MemoryObject } from '../executive/object.ts';
import { Sync, type View } from '../executive/view.ts';
import type { Belief } from '../reasoning/belief.ts';
import type { Goal } from '../reasoning/goal.ts';
import type { Prediction } from '../reasoning/prediction.ts';
import { WORK_COSTS } from '../settings/work-costs.ts';
import { isOver, type Claim } from '../terms/claim.ts';
import { evidenceOn } from '../terms/evidence.ts';
import { hasRole } from '../terms/value.ts';
import { ChangeExtractor } from './change-extractor.ts';
import { CrossExtractor } from './cross-extractor.ts';
import { blockOf, explainFailure } from './failure-extractor.ts';
import { explainEscape, explainSuccess } from './goal-extractor.ts';
import { Observation } from './observation-log.ts';
import { TargetRatings } from './target-ratings.ts';
import { Watchers, type Verdict } from './watchers.ts';
import type { Workshop } from './workshop.ts';

/** Which extractors run. */
export interface Extractors {
  readonly change: boolean;
  readonly failure: boolean;
  readonly escape: boolean;
  readonly success: boolean;
  readonly cross: boolean;
}

export class Learner implements Router, Reducer {
  /** After the states and models have had the input. */
  readonly order = Infinity;
  private readonly alone = [this];
  private readonly watchers: Watchers;
  private readonly changes: ChangeExtractor;
  private readonly cross: CrossExtractor;
  private readonly ratings: TargetRatings;
  /** The originals of held readings, by their copies. */
  private readonly sources = new WeakMap<MemoryObject, MemoryObject>();
  /** The facts that only repeat a reading, that a model predicted, or that an extractor has dealt with, if any will ask. */
  private readonly explained: WeakSet<Belief> | undefined;
  /** The goals that want something not to hold, until their deadlines. */
  private antiGoals: Claim[] = [];
  private count = 0;

  constructor(
    private readonly workshop: Workshop,
    /** The auto-focus. */
    readonly subject: MemoryObject,
    private readonly extractors: Extractors,
  ) {
    const { executive, host, tolerance, onGoal } = workshop.reasoner;
    this.explained = extractors.success || extractors.cross ? new WeakSet() : undefined;
    this.watchers = new Watchers(executive, host, tolerance);
    this.changes = new ChangeExtractor(workshop);
    this.cross = new CrossExtractor(workshop);
    this.ratings = new TargetRatings(workshop.settings, executive.levels);
    host.routers.push(this);
    onGoal.push((goal) => this.goalRaised(goal));
  }

  route({ object }: View): readonly Reducer[] {
    return object.cls.isFact && this.workshop.reasoner.inputs.beliefOf(object) ? this.alone : [];
  }

  reduce(input: View): void {
    const belief = this.workshop.reasoner.inputs.beliefOf(input.object);
    if (belief?.footing === 'real') this.observe(input, belief);
    else if (belief && !belief.negated && !isInstance(belief)) this.watchers.predicted(belief.payload);
  }

  held(copy: MemoryObject, source: MemoryObject): void {
    this.sources.set(copy, source);
  }

  predictionSettled(prediction: Prediction, success: boolean, evidence: Belief | undefined): void {
    const { input, effect, grant } = prediction.firing;
    const isRetired = this.ratings.rate('prediction', effect, success);
    if (success && evidence) return this.predictionHeld(prediction, evidence);
    // A strong requirement applied and was overruled, so the failure has been foreseen already.
    if (!this.extractors.failure || grant.overrode) return;
    // What a goal was to bring had no set moment, so there are no circumstances to blame. Rating still counts the miss.
    if (this.workshop.settings.nested_goals && hasRole(input.payload, 'goal')) return;
    if (isRetired) this.workshop.journal.reject({ extractor: 'PTPX', evidence: [effect] }, 'retired');
    else if (!this.extract(() => explainFailure(this.workshop, prediction)) && this.extractors.cross)
      this.extract(() => this.cross.explain(blockOf(prediction)));
  }

  private goalRaised({ target }: Goal): void {
    const { monitors, nowUs } = this.workshop.reasoner;
    const { payload } = target;
    const isOnState = this.workshop.settings.state_goal_extractor && hasRole(payload, 'icst') && !target.negated;
    if (hasRole(payload, 'cmd') || hasRole(payload, 'ent') || (isInstance(target) && !isOnState)) return;
    if (target.negated) this.antiGoals = [...this.antiGoals.filter(({ beforeUs }) => beforeUs > nowUs), target];
    if (target.negated || !this.extractors.success) return;
    const close = monitors.open(target, target.beforeUs, {
      hear: (evidence, isFor) => {
        if (evidence.footing !== 'real') return;
        close();
        const isRetired = this.ratings.rate('goal', target, isFor);
        for (const fact of isFor ? this.changeableIn(evidence) : [])
          this.unlessExplained(fact, () => this.goalMet(fact, isRetired));
      },
      timeOut: () => this.ratings.rate('goal', target, false),
    });
  }

  /** An instance comes about through its members. */
  private changeableIn(evidence: Belief): Belief[] {
    if (evidence.source !== 'state-matched') return [evidence];
    const members = evidence.from.filter(({ payload }) => !this.workshop.reasoner.isAxiom(payload));
    return members.flatMap((member) => this.changeableIn(member));
  }

  private observe(input: View, fact: Belief): void {
    const { log, reasoner, outputGroup, settings } = this.workshop;
    // A new state also matches the frame that it was learned from. That instance is no circumstance of anything.
    if (fact.source === 'state-matched' && isOver(fact, reasoner.nowUs)) return;
    const isPassedOn = input.injector?.by === this.subject.id;
    const isAttended =
      isPassedOn || (fact.source === 'state-matched' && fact.by?.outputGroups.includes(outputGroup) === true);
    const isAxiom = input.sync === Sync.AXIOM || input.sync === Sync.AXIOM_COPY;
    const observation = new Observation(fact, this.count++, reasoner.nowUs, isAxiom, isAttended);
    if (settings.nested_goals || !hasRole(fact.payload, 'goal')) log.add(observation);
    if (isAxiom || isInstance(fact)) return;
    const verdict = this.watchers.compare(observation);
    if (isPassedOn) this.watch(observation, input);
    observation.isRepeat = verdict.kind === 'repeated';
    if (observation.isRepeat) this.explained?.add(fact);
    if (verdict.kind === 'changed' && this.extractors.change) this.explainChange(verdict.premise, observation);
    if (this.extractors.cross && isPassedOn) this.noticeEvent(observation, verdict, input);
  }

  private explainChange(premise: Observation, change: Observation): void {
    const attempt = { extractor: 'CTPX', evidence: [change.fact] } as const;
    if (this.ratings.isExcused('prediction', change.fact)) this.workshop.journal.reject(attempt, 'retired');
    else if (this.workshop.reasoner.executive.scheduler.wasBehind) this.workshop.journal.reject(attempt, 'behind');
    else if (this.extract(() => this.changes.explain(premise, change))) this.explained?.add(change.fact);
  }

  /** Whatever is news can be a cause. A change, or something that happens once, also needs one. */
  private noticeEvent({ fact, isAction }: Observation, { kind }: Verdict, { sync }: View): void {
    if (kind === 'repeated' || fact.negated) return;
    this.cross.notice(fact);
    const needsCause = kind === 'changed' || (kind === 'new' && sync === Sync.ONCE && !isAction);
    if (needsCause && !this.ratings.isExcused('prediction', fact))
      this.unlessExplained(fact, () => this.extract(() => this.cross.explain(fact)));
  }

  /** A reading is watched for two frames, and a held one for one. */
  private watch(premise: Observation, { object, sync }: View): void {
    const source = this.sources.get(object);
    if (source === undefined && (sync !== Sync.PERIODIC || premise.fact.negated)) return;
    const { frameUs } = this.workshop;
    const untilUs = (Math.ceil(premise.heardUs / frameUs) + (source ? 1 : 2)) * frameUs;
    this.watchers.watch({ premise, untilUs, source });
  }

  private predictionHeld(prediction: Prediction, evidence: Belief): void {
    this.explained?.add(evidence);
    if (!this.extractors.escape || evidence.negated || prediction.firing.effect.negated) return;
    const met = this.antiGoals.filter((target) => evidenceOn(target, evidence, this.workshop.tolerance) === 'for');
    this.antiGoals = this.antiGoals.filter((target) => !met.includes(target));
    for (const target of met) this.extract(() => explainEscape(this.workshop, target, prediction, evidence));
  }

  private goalMet(evidence: Belief, isRetired: boolean): void {
    this.explained?.add(evidence);
    if (isRetired) this.workshop.journal.reject({ extractor: 'GTPX', evidence: [evidence] }, 'retired');
    else if (!this.extract(() => explainSuccess(this.workshop, evidence)) && this.extractors.cross)
      this.extract(() => this.cross.explain(evidence));
  }

  /** Not when behind: one stall would make everything a surprise, and the false models would put it further behind. */
  private extract<Result>(extractor: () => Result): Result | undefined {
    const { executive, host } = this.workshop.reasoner;
    if (executive.scheduler.wasBehind) return undefined;
    executive.meter.enter?.({ activity: 'learning', subject: this.subject, group: host });
    executive.meter.spend(WORK_COSTS.extraction);
    const result = extractor();
    executive.meter.leave?.();
    return result;
  }

  /** Waits for the end of the instant, by when every model that predicted the fact has said so. */
  private unlessExplained(fact: Belief, extract: () => void): void {
    const { scheduler } = this.workshop.reasoner.executive;
    scheduler.schedule(scheduler.nowUs, () => {
      if (this.explained?.has(fact) !== true) extract();
    });
  }
}

function isInstance({ payload }: Claim): boolean {
  return hasRole(payload, 'icst') || hasRole(payload, 'imdl');
}
