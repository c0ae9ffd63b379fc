/** One design problem in one environment: the state that the control schemas read, and the methods that they invoke. */
import type { DesignSettings, Functionality } from '../../language/faculties/design.ts';
import { distance } from '../../terms/space.ts';
import type { Sensed } from '../body.ts';
import type { FacultyPort } from '../faculty.ts';
import { SLIGHT, Trails, type Change } from './changes.ts';
import { flat, freeRun } from './footprint.ts';
import type { Effect, Forecast } from './forecast.ts';
import { ground, thingsIn, type Grounded } from './functions.ts';
import { carry, prepare, strike } from './handling.ts';
import type { Knowledge } from './knowledge.ts';
import { keyOf, pushesOf, wordsFor, type Action, type Layout, type Push, type Put } from './layout.ts';
import { learnFrom } from './lessons.ts';
import { Motor, type Routine } from './motor.ts';
import { Planner, type Plan } from './planner.ts';
import { Proof } from './proof.ts';
import { arbitraryAction, experiment } from './selection.ts';
import { Structure } from './structure.ts';
import type { Thing } from './thing.ts';
import { watch } from './viewing.ts';

export type Level = 'topological' | 'structural' | 'behavioural' | 'functional';

/** What a level lacks, and a lower one can get. */
export type Request = Readonly<
  { from: Level; why: string } & (
    { wants: 'surfaces' | 'whereabouts'; thing: Thing } | { wants: 'things' | 'experience' }
  )
>;

export type Choice = Readonly<{ action: Action; as: 'lot' | 'experiment' | 'step' | 'trial'; trialOf?: Grounded }>;

/** A push that the behavioural level has yet to model. Its trails go on until what it moved has been found. */
type Pending = Readonly<{
  push: Push;
  choice: Choice;
  before: Layout;
  forecast: Forecast;
  trails: Trails;
  isImpeded: boolean;
}>;

/** An action that has gone wrong this often in one place is not chosen there again. */
const MOST_MISHAPS = 2;
const NO_ACTION = 'no action';

function differ({ travel: one }: Effect, { travel: other }: Effect): boolean {
  return Math.abs(one - other) > 3 * SLIGHT + 0.3 * Math.max(one, other);
}

export class Project {
  readonly structure = new Structure();
  readonly motor: Motor;
  readonly planner: Planner;
  readonly proof: Proof;
  readonly given: readonly Functionality[];
  readonly random: () => number;
  requests: Request[] = [];
  /** The latest of each level. */
  readonly asked = new Map<Level, Request>();
  /** How often it has looked for things. */
  surveys = 0;
  /** The thing whose surfaces were last viewed. */
  viewed: Thing | undefined;
  choice: Choice | undefined;
  plan: Plan | undefined;
  pending: Pending | undefined;
  result: 'done' | 'given up' | undefined;
  readonly counts = { lot: 0, experiment: 0, step: 0, trial: 0, surprises: 0 };
  last: Readonly<{ action: string; changes: readonly (readonly [Thing, Change])[]; isImpeded: boolean }> | undefined;
  private readonly trails = new Set<Trails>();
  private isChanging = false;
  private readonly mishaps = new Map<string, number>();

  constructor(
    private readonly port: FacultyPort,
    readonly settings: DesignSettings,
    private readonly knowledge: Knowledge,
    now: Sensed,
  ) {
    this.motor = new Motor(port, now);
    this.random = port.random;
    this.given = [...settings.achieve, ...settings.maintain];
    this.proof = new Proof(port, this.structure, this.given.length);
    this.planner = new Planner(
      knowledge,
      settings.stroke,
      (action) => this.isRuledOut(action),
      (units) => port.spend(units),
    );
  }

  get actions(): number {
    const { lot, experiment: experiments, step, trial } = this.counts;
    return lot + experiments + step + trial;
  }

  get isProved(): boolean {
    return this.proof.evidence !== undefined;
  }

  /** Nothing while one cannot be grounded. */
  get functions(): Grounded[] | undefined {
    const all = this.given.flatMap((each) => ground(each, this.structure) ?? []);
    return all.length === this.given.length ? all : undefined;
  }

  sense(now: Sensed): void {
    this.motor.now = now;
    this.structure.see(now, this.isChanging);
    this.port.spend(now.things.length);
    for (const trails of this.trails) trails.extend();
  }

  ask(request: Request): void {
    this.requests.push(request);
    this.asked.set(request.from, request);
  }

  answer(request: Request): void {
    this.requests = this.requests.filter((each) => each !== request);
  }

  /** Watches what moves with no action of its own. */
  *observe(): Routine {
    const moving = this.structure.solids.filter(({ isMoving }) => isMoving);
    const trails = this.record();
    yield* watch(this.motor, this.structure);
    this.sumUp(trails, NO_ACTION, false);
    // What keeps trembling must not hold its attention for ever.
    for (const thing of moving) thing.tremor *= 2;
  }

  /** Its functions have been shown, and are forecast to hold as things stand. */
  isReady(): boolean {
    const { functions } = this;
    return (
      this.isProved &&
      this.planner.bar === 1 &&
      !!functions &&
      !!this.planner.trials(this.structure.layout(), functions)
    );
  }

  design(functions: readonly Grounded[]): void {
    const { planner, structure } = this;
    const { shown } = this.proof;
    const layout = structure.layout();
    const unshown = functions.filter(({ given }) => !shown.has(given));
    const trials = shown.size > 0 && !this.isProved ? planner.trials(layout, unshown) : undefined;
    this.plan = trials ? { steps: [], trials } : planner.plan(layout, functions);
    const [step, trial] = [this.plan?.steps[0], this.plan?.trials[0]];
    if (step) this.choice = { action: step, as: 'step' };
    else if (trial) this.choice = { action: trial.push, as: 'trial', trialOf: trial.of };
    else this.ask({ from: 'functional', wants: 'experience', why: 'no design is in sight' });
  }

  chooseExperiment(functions: readonly Grounded[]): void {
    const { knowledge, settings } = this;
    const layout = this.structure.layout();
    const stake = (id: number): number => {
      const of = functions.find((each) => thingsIn(each).includes(id));
      return of === undefined ? 0 : settings.achieve.includes(of.given) ? 1 : -1;
    };
    const pushes = layout.flatMap((piece) => pushesOf(piece, layout)).filter((push) => !this.isRuledOut(push));
    const action = experiment(pushes, layout, knowledge, stake, this.random);
    if (action) this.choice = { action, as: knowledge.isEmpty ? 'lot' : 'experiment' };
    else if (!this.planner.lowerBar()) this.chooseByLot();
  }

  chooseByLot(): void {
    const action = arbitraryAction(this.structure.layout(), this.random);
    if (action) this.choice = { action, as: 'lot' };
    else this.result = 'given up';
  }

  *execute(choice: Choice): Routine {
    const { action } = choice;
    const thing = this.structure.withId(action.piece.id)!;
    this.counts[choice.as]++;
    this.motor.grounds = [...thing.seen.readings.values()];
    this.isChanging = true;
    yield* action.kind === 'push' ? this.push(thing, action, choice) : this.put(thing, action);
    this.isChanging = false;
    this.motor.grounds = [];
    this.choice = undefined;
  }

  /** The behavioural level learns from the push, and the functional level looks in it for its functions. */
  model({ push, choice, before, forecast, trails, isImpeded }: Pending): void {
    this.pending = undefined;
    const changes = this.sumUp(trails, wordsFor(push), isImpeded);
    learnFrom({ push, before, after: this.structure.layout(), changes }, this.settings.stroke, this.knowledge);
    const effectOn = (id: number): Effect => ({
      travel: changes.get(id)?.travel ?? 0,
      swings: !!changes.get(id)?.swing,
    });
    const candidates = (this.functions ?? []).filter(({ pushed }) => pushed === push.piece.id);
    const hasWorked = this.proof.weigh(candidates, effectOn, choice.trialOf);
    if (choice.trialOf) this.planner.bar = 1;
    const unforeseen = before.filter(({ id }) => differ(forecast.effectOn(id), effectOn(id)));
    if (unforeseen.length > 0) this.counts.surprises++;
    if (choice.trialOf ? !hasWorked : unforeseen.length > 0) this.noteMishap(push, 1);
    if (choice.as === 'lot' || choice.as === 'experiment') return;
    for (const { id } of unforeseen) this.reviewSurfaces(id, 'it did not do as forecast');
  }

  private *push(thing: Thing, push: Push, choice: Choice): Routine {
    const { motor, structure, knowledge } = this;
    const { stroke } = this.settings;
    const lanes = this.planner.forecast(structure.layout(), push).lanes.map(({ lane }) => lane);
    const speed = yield* prepare(motor, thing, push, stroke, structure.layout(), lanes);
    if (speed === undefined) return this.noteMishap(push, MOST_MISHAPS);
    knowledge.handSpeed = Math.max(knowledge.handSpeed, Math.round(speed * 10) / 10);
    const before = structure.layout();
    const forecast = this.planner.forecast(before, push);
    if (choice.trialOf) this.proof.predict(choice.trialOf);
    const trails = this.record();
    const shortfall = yield* strike(motor, push, stroke);
    yield* watch(motor, structure);
    const isImpeded = shortfall > 2 * SLIGHT;
    for (const { id } of forecast.lanes) {
      const moved = structure.withId(id);
      if (moved && !moved.isInView) moved.isLost = true;
    }
    const blocker = before.find(
      (other) => other.id !== thing.id && freeRun(thing.piece(), push.direction, other) < SLIGHT,
    );
    if (isImpeded && blocker) this.reviewSurfaces(blocker.id, 'it stopped the hand');
    this.pending = { push, choice, before, forecast, trails, isImpeded };
  }

  private *put(thing: Thing, put: Put): Routine {
    const how = yield* carry(this.motor, thing, put, this.structure.layout());
    yield* watch(this.motor, this.structure);
    this.proof.shown.clear();
    const occasion = { stimulus: 'lift', piece: put.piece, by: 'hand', tie: 'none' } as const;
    // What is tied cannot be carried, whatever its looks.
    if (how !== 'barred' && !thing.tiedTo)
      this.knowledge.learn(occasion, { behaviour: how === 'done' ? 'unimpeded' : 'impeded', measure: 0 });
    if (distance(flat(thing.place), put.place) > SLIGHT) this.noteMishap(put, how === 'done' ? 1 : MOST_MISHAPS);
  }

  private record(): Trails {
    const trails = new Trails(this.structure.solids);
    this.trails.add(trails);
    return trails;
  }

  private sumUp(trails: Trails, action: string, isImpeded: boolean): ReadonlyMap<number, Change> {
    this.trails.delete(trails);
    const changes = trails.changes();
    const changed = this.structure.solids.flatMap((thing) => {
      const change = changes.get(thing.id);
      return change && change.excursion > SLIGHT ? [[thing, change] as const] : [];
    });
    for (const [thing, { swing }] of changed) if (swing && !thing.isRestless) thing.rest = flat(thing.place);
    if (action !== NO_ACTION || changed.length > 0) this.last = { action, changes: changed, isImpeded };
    return changes;
  }

  private reviewSurfaces(id: number, why: string): void {
    const thing = this.structure.withId(id);
    thing?.forgetSurfaces();
    if (thing) this.ask({ from: 'behavioural', wants: 'surfaces', thing, why });
  }

  private noteMishap(action: Action, weight: number): void {
    this.mishaps.set(keyOf(action), (this.mishaps.get(keyOf(action)) ?? 0) + weight);
  }

  private isRuledOut(action: Action): boolean {
    return this.mishaps.size > 0 && (this.mishaps.get(keyOf(action)) ?? 0) >= MOST_MISHAPS;
  }
}
