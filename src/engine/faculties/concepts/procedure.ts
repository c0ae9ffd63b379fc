/**
 * A procedure is a sequence of states, each with the operator that leads to it.
 *
 * Practice climbs a hill in the space of these states. A poor result loosens them for the next run. A better result draws
 * the means to what was tried, and a worse one sends the next try as far the other way.
 */
import type { ConceptsSettings, Primitive, SavedProcedure } from '../../language/faculties/concepts.ts';
import { Prototype, type Features } from './prototype.ts';

export interface Step {
  readonly operator: Primitive;
  /** What the operator brings about: where the hand is after a reach, or the speed and elevation of a throw. */
  readonly state: Prototype;
  /** For open loop: the operator's three arguments and its frames, over the good runs since the states last moved. */
  habit: Prototype;
}

/** One run: the state to aim for in each step. */
export interface Attempt {
  readonly states: readonly Features[];
  readonly isVaried: boolean;
  readonly isOpenLoop: boolean;
}

/** A step that has been seen or done. */
export type Deed = readonly [operator: Primitive, state: Features];

type Settings = Pick<ConceptsSettings, 'tolerance' | 'confirmations' | 'patience'>;

export const NO_STATE: Features = [0, 0, 0];
const NO_HABIT = Prototype.empty(4).save();
const ERRORS_KEPT = 60;
/** A skill is lost at this many times the tolerance. */
const RELAPSE = 2;

/** How far a state varies, for an error as large as the whole distance. A speed varies by a share of itself. */
function playOf({ operator, state }: Step): Features {
  if (operator === 'throw') return [1.2 * state.means[0]!, 0.3, 0];
  return operator === 'reach' ? [0.2, 0.1, 0.2] : NO_STATE;
}

export class Procedure {
  readonly name: string;
  /** How far from its target it is carried out. 0 if it has none. */
  readonly stance: number;
  readonly steps: readonly Step[];
  /** Of the latest runs, in metres from the target. */
  readonly errors: number[];
  runs: number;
  /** The good ones running. */
  openRuns: number;
  /** The error of the states as they stand. */
  private expected: number | undefined;
  /** The opposite of a variation that has just done worse. */
  private mirrored: readonly Features[] | undefined;

  constructor(
    private readonly settings: Settings,
    [name, stance, steps, errors, expected, runs, openRuns]: SavedProcedure,
  ) {
    [this.name, this.stance, this.runs, this.openRuns] = [name, stance, runs, openRuns];
    [this.errors, this.expected] = [[...errors], expected[0]];
    this.steps = steps.map(([operator, state, habit]) => ({
      operator,
      state: Prototype.load(state),
      habit: Prototype.load(habit),
    }));
  }

  static of(settings: Settings, name: string, stance: number, deeds: readonly Deed[]): Procedure {
    const steps = deeds.map(([operator, state]) => [operator, Prototype.of([state]).save(), NO_HABIT] as const);
    return new Procedure(settings, [name, stance, steps, [], [], 0, 0]);
  }

  save(): SavedProcedure {
    const { name, stance, errors, expected, runs, openRuns } = this;
    const steps = this.steps.map(({ operator, state, habit }) => [operator, state.save(), habit.save()] as const);
    return [name, stance, steps, [...errors], expected === undefined ? [] : [expected], runs, openRuns];
  }

  /** The goals under which the concepts of its thing and its target are indexed. */
  get roles(): readonly [thing: string, target: string] {
    return [`${this.name}: thing`, `${this.name}: target`];
  }

  get isSkilled(): boolean {
    return this.steps.every(({ habit }) => habit.count >= this.settings.confirmations);
  }

  get needsPractice(): boolean {
    return this.runs < this.settings.patience && this.openRuns < this.settings.confirmations;
  }

  attempt(random: () => number): Attempt {
    const { expected = 0, steps, isSkilled } = this;
    if (isSkilled || expected <= this.settings.tolerance) {
      return { states: steps.map(({ state }) => [...state.means]), isVaried: false, isOpenLoop: isSkilled };
    }
    const looseness = Math.min(0.5, expected / this.stance);
    const vary = (step: Step): Features =>
      playOf(step).map((play, feature) => step.state.means[feature]! + looseness * play * (2 * random() - 1));
    return { states: this.mirrored ?? steps.map(vary), isVaried: true, isOpenLoop: false };
  }

  /** `applied` has each step's arguments and frames. Without a result, the run was abandoned or its end was not seen. */
  judge(attempt: Attempt, result?: { readonly error: number; readonly applied: readonly Features[] }): void {
    this.runs++;
    if (result && this.errors.push(result.error) > ERRORS_KEPT) this.errors.shift();
    if (attempt.isVaried) return this.climb(attempt, result?.error ?? Infinity);
    if (result === undefined) return this.relapse();
    this.expected = result.error;
    if (result.error > this.settings.tolerance * (this.steps[0]!.habit.count > 0 ? RELAPSE : 1)) return this.relapse();
    if (attempt.isOpenLoop) this.openRuns++;
    else this.steps.forEach(({ habit }, at) => habit.add(result.applied[at]!));
  }

  private climb({ states }: Attempt, error: number): void {
    const isBetter = error < (this.expected ?? Infinity);
    const opposite = this.steps.map(({ state }, at) =>
      state.means.map((mean, feature) => 2 * mean - states[at]![feature]!),
    );
    this.mirrored = isBetter || this.mirrored ? undefined : opposite;
    if (!isBetter) return;
    this.expected = error;
    this.steps.forEach(({ state }, at) => state.moveTo(states[at]!));
    this.relapse();
  }

  private relapse(): void {
    this.openRuns = 0;
    for (const step of this.steps) step.habit = Prototype.load(NO_HABIT);
  }
}
