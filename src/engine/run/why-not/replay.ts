/**
 * A private copy of a run, with what it has done so far.
 *
 * Invariant: once anything has been explained from a replay, it is never advanced again. So an explanation is free to
 * evaluate code and to plan in it.
 */
import type { Executive } from '../../executive/executive.ts';
import type { MemoryObject } from '../../executive/object.ts';
import type { Program } from '../../language/program.ts';
import { SchemaController } from '../../reasoning/schema-controller.ts';
import type { Model } from '../../reasoning/model.ts';
import type { State } from '../../reasoning/state.ts';
import type { Settings } from '../../settings/settings.ts';
import { TOOL_LIMITS } from '../../settings/tool-limits.ts';
import type { Site, Value } from '../../terms/value.ts';
import type { Input } from '../../trace/change.ts';
import type { TraceEvent } from '../../trace/event.ts';
import type { Run } from '../contract.ts';
import { createRun } from '../create-run.ts';
import type { Sliced } from '../sliced.ts';
import { Chronicle } from './chronicle.ts';
import { frameAround, History, type Span } from './history.ts';
import { Places } from './places.ts';

export interface Recipe {
  readonly program: Program;
  readonly settings: Settings;
  readonly inputs: readonly Input[];
  /** When what is learned or turned down is of interest. */
  readonly learningSpan?: Span | undefined;
}

interface Delay {
  readonly atUs: number;
  readonly lateUs: number;
}

const JOBS_PER_SLICE = 1000;
/** How many questions may be open at once, how many one may lead to, and how many may be asked in all. */
const DEEPEST_INQUIRY = TOOL_LIMITS.inquiryDepth;
const MOST_FOLLOW_UPS = 150;
const MOST_INQUIRIES = TOOL_LIMITS.inquiries;
/** A question may look at every definition and sighting, so a large run gets fewer. */
const MOST_LOOKS = 3_000_000;

export class Replay {
  readonly executive: Executive;
  readonly history: History;
  readonly chronicle: Chronicle;
  readonly places: Places;
  /** Only a plain defect is of interest, so near misses need not be sought. */
  isGlancing = false;
  private readonly run: Run;
  private byRole: Map<unknown, MemoryObject[]> | undefined;
  private byProgram: Map<unknown, MemoryObject[]> | undefined;
  private jobs = 0;
  /** How many jobs had been done when the clock was about to move on to each time. */
  private readonly instants: { readonly atUs: number; readonly jobsBefore: number }[] = [];
  /** The events that ran later than the agent's time can hide. */
  private readonly delays: Delay[] = [];
  private readonly open = new Set<string>();
  /** The text by which a world file refused each command. */
  readonly refusalSites = new WeakMap<TraceEvent, Site>();
  private inquiries = 0;
  private followUpsLeft = 0;

  constructor(readonly recipe: Recipe) {
    const { program, settings, inputs, learningSpan } = recipe;
    this.run = createRun(program, settings, { inputs, onEvent: (event) => this.hear(event) });
    this.executive = this.run.agent.executive;
    this.history = new History(this.executive);
    this.chronicle = new Chronicle(this.history, this.run.agent.reasoning.tolerance, learningSpan);
    this.places = new Places(program);
  }

  private hear(event: TraceEvent): void {
    const site = event.kind === 'command-refused' ? this.executive.deviceLink.device?.refusedAt : undefined;
    if (site !== undefined) this.refusalSites.set(event, site);
    this.chronicle.hear(event);
  }

  get faculties(): Run['agent']['faculties'] {
    return this.run.agent.faculties;
  }

  get nowUs(): number {
    return this.run.nowUs;
  }

  get frameUs(): number {
    return this.executive.scheduler.frameUs;
  }

  frameAround(us: number): Span {
    return frameAround(us, this.frameUs);
  }

  /** `isFarEnough` is asked whenever the clock has moved. */
  *playUntil(isFarEnough: () => boolean, mostJobs: number = Infinity): Sliced<void> {
    const { workload } = this.executive.scheduler;
    for (let isRunning = true; isRunning && this.jobs < mostJobs; this.jobs++) {
      const { nowUs } = this;
      const waitedUs = workload?.waits.lateUs ?? 0;
      isRunning = this.run.advance(1) === 'running';
      if (workload && workload.waits.lateUs - waitedUs > workload.grainUs)
        this.delays.push({ atUs: nowUs, lateUs: workload.waits.lateUs - waitedUs });
      if (this.nowUs !== nowUs) {
        this.instants.push({ atUs: this.nowUs, jobsBefore: this.jobs });
        if (isFarEnough()) return;
      }
      if (this.jobs % JOBS_PER_SLICE === 0) yield nowUs;
    }
  }

  /** Of what fell due or ran in the span. It is 0 for an agent that kept up. */
  worstDelayIn({ fromUs, toUs }: Span): Delay {
    return this.delays
      .filter(({ atUs, lateUs }) => atUs >= fromUs && atUs - lateUs <= toUs)
      .reduce((a, b) => (b.lateUs > a.lateUs ? b : a), { atUs: fromUs, lateUs: 0 });
  }

  /** Looks at a subject and its inputs, and not at who should have supplied those. */
  atAGlance<Result>(work: () => Result): Result {
    this.isGlancing = true;
    const result = work();
    this.isGlancing = false;
    return result;
  }

  /** The same run, when all that happens up to and at a time is done. */
  *rewoundTo(us: number): Sliced<Replay> {
    const jobs = this.instants.find(({ atUs }) => atUs > us)?.jobsBefore;
    if (jobs === undefined) return this;
    const earlier = new Replay(this.recipe);
    yield* earlier.playUntil(() => false, jobs);
    return earlier;
  }

  /** Code that reads `now` must see the time at which it first ran. */
  asOf<Result>(us: number, work: () => Result): Result {
    const { scheduler } = this.executive;
    const { nowUs } = scheduler;
    scheduler.nowUs = us;
    const result = work();
    scheduler.nowUs = nowUs;
    return result;
  }

  /** Gives nothing for a question that is open already, which ends any circle, or once too many have been asked. */
  inquire<Result>(key: string, answer: () => Result): Result | undefined {
    if (this.open.size === 0) this.followUpsLeft = MOST_FOLLOW_UPS;
    if (this.open.has(key) || this.open.size >= (this.isGlancing ? 2 : DEEPEST_INQUIRY)) return undefined;
    const size = this.history.sightings.length + this.executive.objects.definitions.length;
    const allowed = Math.max(MOST_FOLLOW_UPS, Math.min(MOST_INQUIRIES, MOST_LOOKS / size));
    if (this.followUpsLeft-- <= 0 || ++this.inquiries > allowed) return undefined;
    this.open.add(key);
    const result = answer();
    this.open.delete(key);
    return result;
  }

  /** As it ran in its first group, even if it has been deleted since. */
  schemaOf(object: Value | undefined): State | Model | undefined {
    const actors: ReadonlyMap<Value | undefined, readonly { controller: unknown }[]> = this.history.actors;
    const controller = actors.get(object)?.[0]?.controller;
    return controller instanceof SchemaController ? controller.schema : undefined;
  }

  /** Those that are defined, with or without a view, and those that were made since. */
  objectsOf(role: 'mdl' | 'ipgm' | 'icpp_pgm'): readonly MemoryObject[] {
    this.byRole ??= grouped(
      new Set([...this.executive.objects.definitions, ...this.history.actors.keys()]),
      ({ cls }) => cls.role,
    );
    return this.byRole.get(role) ?? [];
  }

  /** A `pgm`'s instances, or the one `ipgm`. */
  instancesOf(object: MemoryObject): readonly MemoryObject[] {
    this.byProgram ??= grouped(this.objectsOf('ipgm'), ({ members }) => members[0]);
    return object.cls.role === 'ipgm' ? [object] : (this.byProgram.get(object) ?? []);
  }
}

export function grouped<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Map<unknown, Item[]> {
  const groups = new Map<unknown, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
