import type { Program } from '../language/program.ts';
import { NO_LEVELS, type Levels } from '../settings/countermeasures.ts';
import { RUN_LIMITS } from '../settings/run-limits.ts';
import type { Settings } from '../settings/settings.ts';
import type { Surroundings } from '../terms/evaluate.ts';
import { DeviceLink } from './device-link.ts';
import { loadObjects, startUp } from './load.ts';
import { Memory } from './memory.ts';
import { Meter, type WorkListener } from './meter.ts';
import { ObjectStore } from './object-store.ts';
import type { MemoryObject } from './object.ts';
import { Reporter, RunError, type Listeners } from './reporter.ts';
import { Scheduler } from './scheduler.ts';
import { Sweeper } from './sweeper.ts';
import { Sync } from './view.ts';
import type { Witness } from './witness.ts';
import { Workload } from './workload.ts';

export interface ExecutiveOptions extends Listeners {
  readonly random: () => number;
  readonly worldRandom: () => number;
  /** Remember objects past their death. */
  readonly keepsHistory: boolean;
  readonly onWork?: WorkListener | undefined;
  readonly watchMemory?: ((definitions: number) => void) | undefined;
}

/** The parts of one run. Register controllers with `memory` and attach a device before the first `advance`. */
export class Executive implements Surroundings {
  /** The run's own copy, in which the live settings may change between two jobs. */
  readonly settings: Settings;
  readonly meter: Meter;
  readonly scheduler: Scheduler;
  readonly reporter: Reporter;
  readonly objects: ObjectStore;
  readonly sweeper: Sweeper;
  readonly memory = new Memory(this);
  readonly deviceLink: DeviceLink;
  readonly random: () => number;
  /** Called once every definition has its views, before anything runs. */
  readonly onLoaded: (() => void)[] = [];
  /** Absent unless a breakpoint is set, so that `witness?.({…})` builds nothing. */
  witness: Witness | undefined = undefined;
  /** The countermeasures that are in force. */
  readonly levels: Levels = { ...NO_LEVELS };
  /** Unless this is replaced, work takes no time and nothing waits. */
  takeSample: () => void = () => void this.reportPerf([0, 0, 0, 0]);
  readonly watchMemory: ExecutiveOptions['watchMemory'];
  private started = false;

  constructor(
    private readonly program: Program,
    settings: Settings,
    options: ExecutiveOptions,
  ) {
    this.settings = { ...settings };
    const frameUs = 2 * settings.base_period;
    const hooks = { tick: () => this.tick(), interrupted: () => this.warnOfLoop() };
    this.meter = new Meter(options.onWork);
    const capacity = settings.clock === 'budgeted' ? settings.capacity : Infinity;
    const workload =
      settings.clock === 'instant' ? undefined : new Workload(this.meter, capacity, settings.time_tolerance, frameUs);
    this.scheduler = new Scheduler(frameUs, settings.run_time * 1000, this.meter, workload, hooks);
    this.reporter = new Reporter(this.scheduler, options);
    this.objects = new ObjectStore(program.classes, this.meter, options.keepsHistory);
    this.sweeper = new Sweeper(frameUs);
    this.random = options.random;
    this.deviceLink = new DeviceLink(this, options.worldRandom);
    this.watchMemory = options.watchMemory;
    loadObjects(this, program);
    // Loading is not the agent's work.
    this.meter.units = 0;
  }

  get nowUs(): number {
    return this.scheduler.nowUs;
  }

  get root(): MemoryObject | undefined {
    return this.objects.definitions[0];
  }

  /**
   * @returns whether the run goes on
   * @throws RunError if the Masterplan has gone past a limit
   */
  advance(workLimit: number, untilUs: number): boolean {
    try {
      if (!this.started) this.start();
      return this.scheduler.advance(workLimit, untilUs);
    } catch (error) {
      // A chain of references has no bound, so whatever follows one to its end may run out of stack.
      if (!(error instanceof RangeError)) throw error;
      const subject = this.scheduler.reductions.latest?.subject;
      const who = subject ? `"${subject.name}"` : 'The Masterplan';
      throw new RunError('value-too-large', subject?.site ?? 0, `${who} met a value too large or too deeply nested.`);
    }
  }

  /** @returns the fact of a `perf` object with these members */
  reportPerf(latenciesUs: readonly number[]): MemoryObject {
    const { nowUs, objects, settings } = this;
    return this.deviceLink.input(
      objects.make('perf', ...latenciesUs),
      nowUs,
      nowUs + settings.perf_sampling_period,
      Sync.ONCE,
    );
  }

  private start(): void {
    this.started = true;
    startUp(this, this.program, () => this.schedulePerf());
    this.deviceLink.device?.tick();
  }

  private tick(): void {
    this.sweeper.nextFrame(this.nowUs);
    // An agent that has fallen behind misses readings, or catching up on them would put it further behind.
    if (!this.scheduler.isFrameBehind) this.deviceLink.device?.tick();
  }

  /** Samples fall on multiples of their period. After one that was late, the next is at least half a period away. */
  private schedulePerf(): void {
    const periodUs = this.settings.perf_sampling_period;
    if (periodUs <= 0) return;
    this.scheduler.schedule((Math.round(this.nowUs / periodUs) + 1) * periodUs, () => {
      this.takeSample();
      this.schedulePerf();
    });
  }

  private warnOfLoop(): void {
    const { names, site } = this.scheduler.reductions.busiest();
    this.reporter.warn(
      'endless-loop',
      site,
      () =>
        `Reductions of ${names} led to further ones ${RUN_LIMITS.generations} times in a row with no time passing. ` +
        'The clock moves on at that limit. To give each round its own instant, inject with a later time.',
    );
  }
}
