/** Builds the objects that stand for goals, and injects the real ones. */
import { factData } from '../executive/reporter.ts';
import { makeClaim, type Claim } from '../terms/claim.ts';
import type { Bindings } from '../terms/evaluate.ts';
import { Duration, Timestamp } from '../terms/time.ts';
import type { Expression, Value } from '../terms/value.ts';
import { COMPACTED } from '../trace/compaction.ts';
import { idsOf } from './belief.ts';
import { Goal, SimMode } from './goal.ts';
import { Model } from './model.ts';
import type { Reasoner } from './reasoner.ts';
import type { Schema } from './schema.ts';
import { Shell } from './shortcuts/shell.ts';
import { State } from './state.ts';

export class GoalObjects {
  constructor(private readonly reasoner: Reasoner) {}

  /** The object of a goal, not yet injected. */
  make(target: Claim, parent: Goal | undefined, sim: Value): Goal {
    return new Goal(target, this.reasoner.publisher.stamp(this.goalOn(target, sim)), parent);
  }

  makeSubgoal(target: Claim, parent: Goal): Goal {
    return this.make(target, parent, this.makeSim(SimMode.ROOT, 0, parent, undefined));
  }

  goalOn(target: Claim, sim: Value): Expression {
    const { objects } = this.reasoner.executive;
    return objects.inline('goal', objects.inlineFact(target), this.reasoner.self, sim);
  }

  /** With a horizon, the goals and predictions that carry it are simulated. */
  makeSim(
    mode: number,
    horizonUs: number,
    parent: Goal,
    model: Model | undefined,
    nowUs: number = this.reasoner.nowUs,
  ): Expression {
    const { objects } = this.reasoner.executive;
    const members = [parent.object, false, model?.object ?? null, null, 0, new Timestamp(nowUs + horizonUs)];
    return objects.inline('sim', mode, new Duration(horizonUs), ...members);
  }

  /** Injects a real goal, with the `mk.rdx` of the step that raised it. */
  inject(by: Schema, goal: Goal, parent: Goal, bindings: Bindings, kind: 'subgoal' | 'drive-taken'): void {
    const { publisher, executive } = this.reasoner;
    const { target, object } = goal;
    Shell.open(parent.object);
    this.tell(by, goal, parent, bindings, kind);
    // What a state asks for rests on which of its members hold in this frame.
    publisher.inject(object, 1, by instanceof State ? 1 : publisher.lifetime(target.beforeUs));
    const instance = executive.objects.inlineFact(
      makeClaim(false, by.code.buildInstance(bindings), target.afterUs, target.beforeUs, target.confidence),
    );
    publisher.mark(by, instance, [parent.object], object);
  }

  /** Shows a real goal to the trace and the witness. */
  tell(
    by: Schema,
    { target, object, grounds }: Goal,
    parent: Goal,
    bindings: Bindings,
    kind: 'subgoal' | 'drive-taken',
  ): void {
    const { reporter, witness } = this.reasoner.executive;
    reporter.trace?.({
      kind,
      by: by.object.id,
      from: [parent.object.id, ...idsOf(grounds)],
      fact: factData(object.id, target),
      footing: 'real',
      ...(by instanceof Model && by.generator && COMPACTED),
    });
    witness?.(by.sighting('wanted', by.bindingsWith(bindings, by.code.patterns[0], target), [parent.target], target));
  }
}
