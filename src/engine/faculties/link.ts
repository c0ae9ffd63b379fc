import type { Executive } from '../executive/executive.ts';
import type { MemoryObject } from '../executive/object.ts';
import { factData, RunError } from '../executive/reporter.ts';
import { Sync, View } from '../executive/view.ts';
import { Belief, idsOf } from '../reasoning/belief.ts';
import type { Model } from '../reasoning/model.ts';
import type { Reasoner } from '../reasoning/reasoner.ts';
import { makeClaim, type Claim } from '../terms/claim.ts';
import type { ReplicodeClass } from '../terms/classes.ts';
import type { Tolerance } from '../terms/matching.ts';
import { Expression, type ObjectId, type ObjectValue, type Value } from '../terms/value.ts';
import { takeDrive } from './drive.ts';
import type { Drive, FacultyPort, Foreseen, Heard } from './faculty.ts';
import { foresee } from './foresight.ts';
import { Hearing } from './hearing.ts';

type Settled = (success: boolean) => void;

/** Ties one faculty to the group that it runs in. */
export class FacultyLink implements FacultyPort {
  readonly hearing: Hearing;
  readonly on: FacultyPort['on'];
  readonly onOutcome: FacultyPort['onOutcome'];
  readonly frameUs: number;
  readonly tolerance: Tolerance;
  private readonly executive: Executive;

  constructor(
    private readonly reasoner: Reasoner,
    private readonly view: View,
    private readonly classes: ReadonlyMap<string, ReplicodeClass>,
    readonly random: () => number,
  ) {
    ({ executive: this.executive, tolerance: this.tolerance } = reasoner);
    this.frameUs = this.executive.scheduler.frameUs;
    this.hearing = new Hearing(this.executive, view, this.tolerance);
    this.on = (what, pattern, hear) => this.hearing.on(what, pattern, (heard) => hear(heard));
    this.onOutcome = (...args) => this.hearing.onOutcome(...args);
  }

  get nowUs(): number {
    return this.executive.nowUs;
  }

  spend(units: number): void {
    this.executive.meter.spend(units);
  }

  warn(code: string, message: string): void {
    this.executive.reporter.warn(code, this.view.object.site, () => message);
  }

  labelled(label: string): ObjectValue | undefined {
    return this.executive.objects.labelled(label);
  }

  make(className: string, ...members: Value[]): Expression {
    const cls = this.classes.get(className);
    if (cls) return new Expression(cls, cls.kind === 'object' ? [...members, 1] : members);
    const { site, name } = this.view.object;
    throw new RunError('unknown-class', site, `${name} needs the class "${className}". Declare it with !class.`);
  }

  onDrive(entity: ObjectValue, take: (drive: Drive) => void): void {
    this.hearing.on('goal', entity, (heard, input) => {
      const drive = takeDrive(this.reasoner, this.view.object, heard, input);
      if (drive) take(drive);
    });
  }

  models(side: 'causes' | 'effects', payload: Value): readonly Model[] {
    return this.reasoner.modelsBy(side, payload);
  }

  foresee(payload: Value, asks?: (model: Model) => boolean): readonly Foreseen[] {
    return foresee(this.reasoner, this.forRestOfFrame(payload), asks);
  }

  assert(claim: Claim, causes: readonly Heard[]): Heard {
    return this.inject(this.executive.objects.makeFact(claim), claim, causes);
  }

  predict(claim: Claim, causes: readonly Heard[], settled?: Settled): Heard {
    const { publisher } = this.reasoner;
    const belief = new Belief(claim, 'predicted', 'input', undefined);
    const object = publisher.announce(belief);
    this.executive.reporter.trace?.({
      kind: 'predicted',
      silent: false,
      ...this.cause(causes),
      fact: factData(object.id, claim),
      footing: 'real',
    });
    this.monitor('prediction', object, claim, settled);
    return this.inject(object, claim, causes);
  }

  want(claim: Claim, causes: readonly Heard[], settled?: Settled): Heard {
    const goal = this.goalOn(claim);
    this.monitor('goal', goal, claim, settled);
    return this.inject(goal, claim, causes);
  }

  command(command: Expression, causes: readonly Heard[]): Heard {
    const claim = this.forRestOfFrame(command);
    return this.inject(this.goalOn(claim), claim, causes);
  }

  private forRestOfFrame(payload: Value): Claim {
    const { nowUs, frameUs } = this;
    return makeClaim(false, payload, nowUs, nowUs - (nowUs % frameUs) + frameUs, 1);
  }

  private goalOn(target: Claim): MemoryObject {
    const { objects } = this.executive;
    return this.reasoner.publisher.stamp(objects.inline('goal', objects.inlineFact(target), this.reasoner.self, null));
  }

  private cause(causes: readonly Heard[]): { by: ObjectId; from: ObjectId[] } {
    return { by: this.view.object.id, from: causes.map(({ id }) => id) };
  }

  private inject(object: MemoryObject, claim: Claim, causes: readonly Heard[]): Heard {
    const { host, level } = this.view;
    const res = this.reasoner.publisher.updatesUntil(claim.beforeUs, host);
    const view = new View(object, host, Sync.ONCE, this.nowUs, 1, res, host);
    view.injector = { ...this.cause(causes), act: level };
    this.hearing.own.add(object);
    this.executive.memory.inject(view, this.view.object);
    return {
      ...makeClaim(claim.negated, claim.payload, claim.afterUs, claim.beforeUs, claim.confidence),
      id: object.id,
    };
  }

  private monitor(of: 'prediction' | 'goal', subject: MemoryObject, target: Claim, settled: Settled | undefined): void {
    const { reporter, memory } = this.executive;
    const settle = (success: boolean, evidence: readonly Belief[]): void => {
      close();
      const by = this.view.object.id;
      reporter.trace?.({ kind: 'outcome', of, success, by, from: idsOf(evidence), fact: factData(subject.id, target) });
      if (of === 'prediction') this.reasoner.monitors.predictions[success ? 'held' : 'failed']++;
      memory.kill(subject);
      settled?.(success);
    };
    const deadlineUs = target.beforeUs + (of === 'prediction' ? this.tolerance.timeUs : 0);
    const close = this.reasoner.monitors.open(target, deadlineUs, {
      hear: (belief, isFor) => (belief.footing === 'real' ? settle(isFor, [belief]) : undefined),
      timeOut: () => settle(target.negated, []),
    });
  }
}
