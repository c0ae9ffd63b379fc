/** Connects the run to the vocabulary of meta.replicode, for a Masterplan that loads it. */
import type { Reducer, Router } from '../executive/controller.ts';
import type { Executive } from '../executive/executive.ts';
import { Group } from '../executive/group.ts';
import { functionName } from '../executive/programs/dialect.ts';
import { Sync, View, type Injector } from '../executive/view.ts';
import { Belief, idsOf } from '../reasoning/belief.ts';
import { COUNTERMEASURES, TOP_LEVEL, type Countermeasure } from '../settings/countermeasures.ts';
import { makeClaim } from '../terms/claim.ts';
import { membersOf, type Expression } from '../terms/value.ts';
import type { Sample } from '../trace/load.ts';
import type { Countermeasures } from './countermeasures.ts';
import { reasonersOf } from './reasoners.ts';

/** By the labels of their attributes. */
const READINGS = {
  workload: 'load',
  reduction_latency: 'reductionLatencyUs',
  time_ahead: 'aheadUs',
  queue_depth: 'queueDepth',
  memory_size: 'memory',
} as const satisfies Record<string, keyof Sample>;

const NOBODY: readonly Reducer[] = [];

function labelOf(name: Countermeasure): string {
  return `${name}_level`;
}

export class MetaSystem implements Router {
  private readonly notifier: Reducer[] = [{ order: Infinity, subject: undefined, reduce: (view) => this.notify(view) }];

  constructor(
    private readonly executive: Executive,
    private readonly group: Group,
    private readonly countermeasures: Countermeasures,
  ) {
    executive.deviceLink.ownCommands = (command, injector) => this.obey(command, injector);
    executive.onLoaded.push(() => {
      for (const { host } of reasonersOf(executive)) if (host !== group) host.routers.push(this);
    });
  }

  /** The facts go straight to `primary`. If the auto-focus brought them, the agent would try to explain each. */
  publish(sample: Sample): void {
    const { objects, memory, settings, levels, nowUs } = this.executive;
    const hosts = [objects.labelled('primary'), this.group].filter((host) => host instanceof Group);
    const readings = [
      ...Object.entries(READINGS).map(([label, field]) => [label, sample[field]] as const),
      ...COUNTERMEASURES.map((name) => [labelOf(name), levels[name]] as const),
    ];
    for (const [label, value] of readings) {
      const attribute = objects.labelled(label);
      if (attribute === undefined) continue;
      const reading = objects.inline('mk.val', objects.labelled('self') ?? null, attribute, value);
      const fact = objects.makeFact(makeClaim(false, reading, nowUs, nowUs + settings.perf_sampling_period, 1));
      for (const host of hosts) memory.injectNow(fact, host, 1, 1, null);
    }
  }

  /** A step is reported only if a program of the meta-system waits for it. */
  route({ object }: View): readonly Reducer[] {
    const marker = this.markerOn(object.note);
    return marker && this.group.programs.find(marker).length > 0 ? this.notifier : NOBODY;
  }

  private markerOn(step: object | undefined): Expression | undefined {
    if (this.group.programs.size === 0 || !(step instanceof Belief) || step.basis !== 'real') return undefined;
    if (step.by === undefined || (step.source !== 'predicted' && step.source !== 'state-matched')) return undefined;
    const inputs = step.from.flatMap(({ object }) => object ?? []);
    return this.executive.objects.inline('mk.rdx', step.by.object, inputs, [step.object ?? null]);
  }

  private notify({ object: { note }, host }: View): void {
    const { objects, memory, nowUs } = this.executive;
    const marker = this.markerOn(note);
    if (marker === undefined || !(note instanceof Belief) || note.by?.reasoner.host !== host) return;
    const view = new View(objects.create(marker), this.group, Sync.ONCE, nowUs, 1, 1, host);
    view.injector = { by: note.by.object.id, from: idsOf([note]), act: 1 };
    memory.inject(view);
  }

  /** `(cmd set_countermeasure [drives_level 2] 1)`. A level is rounded, and kept within its range. */
  private obey(command: Expression, { by, from }: Injector): boolean {
    if (functionName(command) !== 'set_countermeasure') return false;
    const { objects, reporter } = this.executive;
    const [attribute, level] = membersOf(command.members[1]);
    const name = COUNTERMEASURES.find((each) => objects.labelled(labelOf(each)) === attribute);
    if (name === undefined || typeof level !== 'number' || Number.isNaN(level)) {
      const explain = (): string =>
        `set_countermeasure takes one of ${COUNTERMEASURES.map(labelOf).join(', ')}, and a number.`;
      reporter.warn('bad-countermeasure', command.site, explain);
      return false;
    }
    this.countermeasures.set(name, Math.min(TOP_LEVEL, Math.max(0, Math.round(level))), {
      source: 'program',
      by,
      from,
    });
    return true;
  }
}
