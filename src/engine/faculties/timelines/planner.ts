/** Learns eigentimelines, and completes the present timeline from them: with a goal to plan, and without to predict. */
import { maxBy } from 'es-toolkit';
import { nameOf } from '../../language/faculties/timelines/channel.ts';
import type { PlannerPlan } from '../../language/faculties/timelines/components.ts';
import { checksOf, namesOf } from '../../language/faculties/timelines/network.ts';
import { valuesMatch } from '../../terms/matching.ts';
import { claimIn } from '../claim-in.ts';
import type { FacultyPort, Heard } from '../faculty.ts';
import { dot } from './algebra.ts';
import { basisFor, loadBasis, saveBasis } from './basis.ts';
import type { Ccipca, Completion } from './ccipca.ts';
import { likeliest, toUnit, type Code, type Guess } from './code.ts';
import { report, type Component, type Learned } from './component.ts';
import { Goals } from './goals.ts';
import type { Inputs } from './inputs.ts';
import { pictureOfBasis, type ComponentPicture, type Link } from './picture.ts';
import type { Senses } from './senses.ts';
import { Timeline } from './timeline.ts';

/** Convergence is an average over about this many frames. */
const RECENT_FRAMES = 30;
const BIAS_FRAMES = 80;

export class Planner implements Component {
  readonly wiring: string;
  readonly basis: Ccipca;
  readonly goals: Goals;
  /** The planners that get its goals. */
  readonly steered: Planner[] = [];
  grounds: readonly Heard[] = [];
  /** While it is disabled it only watches. Otherwise, the facts that say that it is enabled. */
  enabledBy: readonly Heard[] | undefined = [];
  /** How many of its latest timelines may yet turn out to be another planner's. */
  inDoubt = 0;
  /** By how much, squared, it missed this frame's readings. */
  error = 0;
  /** A goal that has just run out unmet. */
  missed: Heard | undefined;
  private recentError = 0;
  /** The same for always guessing the mean. */
  private recentSpread = 0;
  /** The running average of its misses, with their signs. */
  private readonly bias: Float64Array;
  private readonly timeline: Timeline;
  private readonly actions: readonly Code[];
  private readonly predicted: readonly Code[];
  private readonly wanted: readonly Code[];
  private readonly checkedLines: readonly number[];
  private lastFrame = -1;
  private lastFrameWithGoal = -Infinity;
  /** Whole timelines, oldest first. */
  private readonly unlearned: Float64Array[] = [];
  private chosen: Guess | undefined;
  /** For how many frames running it has had a goal, and none of its commands has been carried out. */
  private waited = 0;

  constructor(
    private readonly port: FacultyPort,
    readonly plan: PlannerPlan,
    private readonly inputs: Inputs,
    private readonly senses: Senses,
  ) {
    const among = (names: readonly string[]): Code[] =>
      inputs.readings.filter(({ channel }) => names.includes(channel.name));
    const pursued = among(namesOf(plan.pursues));
    this.timeline = new Timeline(plan, inputs, pursued);
    this.basis = basisFor(port, this.timeline.width, plan);
    this.bias = new Float64Array(this.timeline.width);
    this.goals = new Goals(port, senses, pursued);
    this.actions = inputs.commands.filter(({ channel }) => plan.acts.includes(channel));
    this.predicted = among(namesOf(plan.predicts));
    this.wanted = among(namesOf(plan.wants));
    this.checkedLines = among(checksOf(plan)).flatMap(({ lines }) => lines);
    this.wiring = [...inputs.names, ...this.timeline.sheet.timeframes, ...this.timeline.goalCells.keys()].join('\n');
  }

  /** The share of the readings' recent variance that it foresaw. */
  get convergence(): number {
    return this.recentSpread > 0 ? toUnit(1 - this.recentError / this.recentSpread) : 0;
  }

  /** About its usual error while it misses by chance, and far more once it keeps missing the same way. */
  get drift(): number {
    return 2 * BIAS_FRAMES * dot(this.bias, this.bias);
  }

  /** Whether the frame that has just been measured followed from a goal of its own, and not from a teacher. */
  get isActing(): boolean {
    return this.lastFrame - this.lastFrameWithGoal <= this.plan.step;
  }

  perceive(): void {
    const { inputs, timeline, port } = this;
    const frame = Math.floor(port.nowUs / port.frameUs);
    // Frames from before a nap are not this one's past.
    if (frame !== this.lastFrame + 1) timeline.forget();
    this.lastFrame = frame;
    const [last, present] = [timeline.frame(0), new Float64Array(inputs.width)];
    const commands = last ? inputs.recall(last) : [];
    if (this.actions.some((code) => this.senses.commands(code).length > 0)) this.waited = 0;
    this.grounds = [...inputs.observe(present), ...(this.plan.past > 0 ? commands : [])];
    timeline.push(present);
    this.missed = this.goals.review();
    this.measure(present);
    this.collect();
  }

  /** Is done with all but its latest `held` timelines. It learns from them only if it is enabled. */
  private settle(held: number): void {
    const settled = this.unlearned.splice(0, this.unlearned.length - held);
    if (this.enabledBy) for (const timeline of settled) this.basis.learn(timeline);
  }

  output(): readonly number[] {
    return this.basis.complete(this.timeline.upTo(0)).weights;
  }

  respond(): void {
    this.chosen = undefined;
    report(this.port, this, () => this.convergence);
    const goals = this.goals.all;
    if (goals.length > 0) this.lastFrameWithGoal = this.lastFrame;
    if (goals.length === 0 || this.enabledBy === undefined) this.waited = 0;
    this.settle(this.inDoubt);
    if (this.enabledBy === undefined || this.basis.count < 2) return;
    const grounds = [...this.enabledBy, ...this.grounds];
    if (goals.length > 0) this.pursue([...goals, ...grounds]);
    if (this.predicted.length > 0) this.predict(grounds);
  }

  save(): Learned {
    return saveBasis(this.basis, this.recentError, this.recentSpread);
  }

  load(learned: Learned): boolean {
    [, this.recentError = 0, this.recentSpread = 0] = learned[1];
    return loadBasis(this.basis, learned);
  }

  picture(): ComponentPicture {
    const { plan, basis } = this;
    const partial = this.partial();
    return {
      kind: 'planner',
      name: plan.name,
      links: [...plan.buses.map((name): Link => ['bus', name]), ...plan.steers.map((name): Link => ['steers', name])],
      state: this.state,
      isEnabled: this.enabledBy !== undefined,
      convergence: Math.round(100 * this.convergence),
      basis: pictureOfBasis(basis, this.timeline.sheet, partial, basis.complete(partial)),
    };
  }

  get state(): string {
    if (this.enabledBy === undefined) return 'Disabled: it watches, but neither learns nor acts.';
    const goals = this.goals.all.map(({ negated, payload }) => `${negated ? 'not ' : ''}${nameOf(payload)}`);
    if (goals.length === 0) return 'It has no goal, so it completes the timeline as a forecast.';
    return `For ${goals.join(' and ')} it gives ${this.chosen ? nameOf(this.chosen.payload) : 'no command'}.`;
  }

  /**
   * A teacher's commands are part of what it must foresee. Those given for its goal are no evidence, so it is told them:
   * the frame is then as fair a test of a disabled planner as of the one that chose.
   */
  private measure(present: Float64Array): void {
    const { timeline, basis, plan } = this;
    const then = timeline.frame(plan.step);
    this.error = 0;
    if (then === undefined || basis.count === 0) return;
    const partial = timeline.upTo(plan.step);
    const taught = this.isActing ? [] : this.actions.flatMap(({ lines }) => lines);
    for (const line of taught) partial[timeline.now + line] = NaN;
    const { values } = basis.complete(partial);
    let spread = 0;
    const score = (actual: number, cell: number): void => {
      const miss = actual - toUnit(values[cell]!);
      this.error += miss ** 2;
      this.bias[cell]! += (miss - this.bias[cell]!) / BIAS_FRAMES;
      spread += (actual - basis.mean[cell]!) ** 2;
    };
    for (const line of this.checkedLines) score(present[line]!, timeline.next + line);
    for (const line of taught) score(then[line]!, timeline.now + line);
    this.recentError += (this.error - this.recentError) / RECENT_FRAMES;
    this.recentSpread += (spread - this.recentSpread) / RECENT_FRAMES;
  }

  private collect(): void {
    const { timeline, plan } = this;
    const hasActed = this.lastFrame - this.lastFrameWithGoal <= timeline.lag + plan.past;
    const whole = plan.learns === 'never' || (plan.learns === 'watching' && hasActed) ? undefined : timeline.whole();
    if (whole) this.unlearned.push(whole);
  }

  /**
   * It has waited out the horizon, and the goal has not come. An idle past would only be completed with more idleness,
   * so it then plans from the present alone, and gives a command.
   */
  private get isStalled(): boolean {
    return this.actions.length > 0 && this.waited >= this.plan.horizon;
  }

  /** The past and present as they are, and the future as it is wanted. */
  private partial(): Float64Array {
    const partial = this.timeline.upTo(0);
    if (this.isStalled) partial.fill(NaN, 0, this.timeline.now);
    for (const [line, weight] of this.goals.lines) partial[this.timeline.goalCells.get(line)!] = weight;
    return partial;
  }

  private pursue(grounds: readonly Heard[]): void {
    const { port, timeline } = this;
    const completion = this.basis.complete(this.partial());
    const present = completion.values.subarray(timeline.now);
    const commands = this.actions.flatMap((code) => code.decode(present));
    this.chosen = this.isStalled ? maxBy(commands, ({ weight }) => weight) : likeliest(commands);
    this.waited++;
    if (this.chosen) port.command(this.chosen.payload, grounds);
    for (const { payload } of this.changesIn(completion, this.wanted)) {
      const goal = port.want(claimIn(port, this.plan.step, payload), grounds);
      for (const { goals } of this.steered) goals.take(goal);
    }
  }

  /** It knows its own command, but leaves the goal out: a wish is no evidence. */
  private predict(grounds: readonly Heard[]): void {
    const { port, timeline, chosen } = this;
    const partial = timeline.upTo(0);
    for (const code of chosen ? this.actions : []) {
      partial.fill(0, timeline.now + code.start, timeline.now + code.start + code.width);
      if (code !== chosen?.code) continue;
      for (const [line, weight] of code.encode(chosen.payload)) partial[timeline.now + line] = weight;
    }
    for (const { payload, weight } of this.changesIn(this.basis.complete(partial), this.predicted)) {
      port.predict(claimIn(port, this.plan.step, payload, toUnit(weight)), grounds);
    }
  }

  /** The readings of its next timeframe that are not so already. */
  private changesIn({ values }: Completion, codes: readonly Code[]): Guess[] {
    return codes.flatMap((code) => {
      const guess = likeliest(code.decode(values.subarray(this.timeline.next)));
      const reading = this.senses.reading(code);
      return guess && !(reading && valuesMatch(guess.payload, reading.payload, this.port.tolerance)) ? [guess] : [];
    });
  }
}
