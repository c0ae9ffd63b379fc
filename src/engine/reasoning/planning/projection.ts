/** What the models expect to come of commands, and of doing nothing. */
import { makeClaim } from '../../terms/claim.ts';
import type { Value } from '../../terms/value.ts';
import { Belief } from '../belief.ts';
import { instanceOf } from '../firing.ts';
import type { Reasoner } from '../reasoner.ts';
import type { World } from '../world.ts';
import type { Move } from './moves.ts';
import type { Objective } from './objective.ts';
import { firingsIn, LONGEST_CHAIN, Situation } from './situation.ts';
import { followWave, generatorOf, type Dynamic } from './wave.ts';

/** A move, tried out in one situation. */
export interface Step {
  readonly move: Move;
  readonly command: Belief;
  readonly effects: Belief[];
  /** The instances of the models that predicted them. */
  readonly firings: Belief[];
}

/** The steps of one frame. With none, the agent waits. */
export type Turn = readonly Step[];

export class Projection {
  /** The present frame, with what is already predicted for later ones. */
  readonly present: Situation;
  private readonly dynamics: Dynamic[] = [];
  private readonly frameUs: number;
  private objective: Objective | undefined;
  /** The first step of every plan, if there is no choice. */
  private onlyStep: Step | undefined;
  private forecasts: Map<Situation, Situation> | undefined;

  constructor(
    private readonly reasoner: Reasoner,
    subjects: Iterable<Value>,
  ) {
    const { nowUs, knowledge, executive } = reasoner;
    const predictions = new Set<Belief>();
    for (const subject of subjects) {
      for (const prediction of knowledge.about(subject, 'predicted')) predictions.add(prediction);
      for (const model of reasoner.modelsBy('effects', subject)) {
        if (model.kind === 'causal') this.dynamics.push({ model, subject });
      }
    }
    this.frameUs = executive.scheduler.frameUs;
    const frameStartUs = nowUs - (nowUs % this.frameUs);
    this.present = new Situation(reasoner, undefined, frameStartUs, frameStartUs + this.frameUs);
    // What follows from other predictions is left out: a plan may yet change what it rests on.
    this.present.pending = [...predictions].filter(({ afterUs, basis }) => afterUs > nowUs && basis === 'real');
  }

  aimAt(objective: Objective): void {
    this.objective = objective;
  }

  /** The moves of which some model expects something, with all that is expected. */
  tryOut(moves: readonly Move[], situation: Situation): Step[] {
    const world = situation === this.present ? this.reasoner.knowledge : situation;
    const useful: Step[] = [];
    for (const move of moves) {
      const step: Step = { move, command: this.carriedOut(move, situation), effects: [], firings: [] };
      this.predict(step, step.command, world, LONGEST_CHAIN);
      if (step.effects.length > 0) useful.push(step);
    }
    if (situation === this.present && useful.length === 1) this.onlyStep = useful[0];
    return useful;
  }

  /** The next frame or, if a compacted path leads from the turn to the target, the frame in which it does. */
  after(previous: Situation, turn: Turn): Situation {
    const forecast = turn.length === 0 ? this.forecasts?.get(previous) : undefined;
    if (forecast) return forecast;
    const end = this.onlyStep && turn[0] === this.onlyStep ? this.endOfWave(this.onlyStep) : undefined;
    if (end) return end;
    const situation = this.enter(previous, turn);
    this.applyDynamics(situation);
    return situation;
  }

  /** The next frame if nothing is done. It is kept, so that a plan that waits need not work it out again. */
  forecast(previous: Situation): Situation {
    const situation = this.after(previous, []);
    (this.forecasts ??= new Map()).set(previous, situation);
    return situation;
  }

  private endOfWave(step: Step): Situation | undefined {
    const { dynamics, objective, present } = this;
    const generator = objective && step.move.reliability === 1 ? generatorOf(dynamics, objective) : undefined;
    if (objective === undefined || generator === undefined) return undefined;
    return followWave(generator, dynamics, objective, this.enter(present, [step]), (frame) => this.enter(frame, []));
  }

  private enter(previous: Situation, turn: Turn): Situation {
    const situation = this.frameAfter(previous, turn[0]);
    const predictions = previous.pending.slice();
    for (const { command, firings, effects } of turn) {
      situation.commands.push(command);
      for (const firing of firings) situation.firings.push(firing);
      for (const effect of effects) predictions.push(effect);
    }
    situation.absorb(predictions);
    return situation;
  }

  /** A command goal can span many frames, but it is carried out in the first. */
  private carriedOut({ command, grant, model }: Move, situation: Situation): Belief {
    const afterUs = Math.max(command.afterUs, situation.afterUs);
    const frameEndUs = afterUs < situation.beforeUs ? situation.beforeUs : afterUs + this.frameUs;
    const claim = makeClaim(command.negated, command.payload, afterUs, Math.min(command.beforeUs, frameEndUs), 1);
    return new Belief(claim, 'simulated', 'step', model, grant.entry && [grant.entry]);
  }

  /** Where the senses report more often than once a frame, the requirement's interval sets the pace. */
  private frameAfter(previous: Situation, step: Step | undefined): Situation {
    const afterUs = step ? step.command.beforeUs : previous.beforeUs;
    const pace = step ? step.move.grant.entry : previous;
    const paceUs = pace ? pace.beforeUs - pace.afterUs : 0;
    const lengthUs = paceUs > 0 ? Math.min(this.frameUs, paceUs) : this.frameUs;
    return new Situation(this.reasoner, previous, afterUs, afterUs + lengthUs);
  }

  /** An effect within the frame can undo the grounds of a later one, so those are worked out afresh in each round. */
  private applyDynamics(situation: Situation): void {
    const { pending } = situation;
    let hasChanged = this.dynamics.length > 0;
    for (let round = 0; hasChanged && round < LONGEST_CHAIN; round++) {
      situation.pending = pending;
      hasChanged = situation.absorb(
        this.dynamics.flatMap(({ model, subject }) => situation.consequences(model, subject)),
      );
    }
  }

  /** Adds to the step all that the models predict from an input, and from the fact that they fired. */
  private predict(step: Step, input: Belief, world: World, reusesLeft: number): void {
    for (const model of this.reasoner.modelsBy('causes', input.payload)) {
      if (model.isRequirement) continue;
      for (const firing of firingsIn(world, model, input)) {
        const instance = instanceOf(firing);
        step.effects.push(firing.effect);
        step.firings.push(instance);
        if (reusesLeft > 0) this.predict(step, instance, world, reusesLeft - 1);
      }
    }
  }
}
