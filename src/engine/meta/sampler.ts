/** Turns the running totals of a clock on which work takes time into samples. */
import type { Executive } from '../executive/executive.ts';
import type { Group } from '../executive/group.ts';
import type { Waits, Workload } from '../executive/workload.ts';
import { SECOND_US } from '../terms/time.ts';
import type { Sample } from '../trace/load.ts';

interface Totals extends Waits {
  readonly atUs: number;
  readonly work: number;
  readonly reductions: number;
}

export class Sampler {
  private last: Totals;

  constructor(
    private readonly executive: Executive,
    private readonly workload: Workload,
  ) {
    this.last = this.totals();
  }

  take(): Sample {
    const { settings, objects } = this.executive;
    const [last, now] = [this.last, this.totals()];
    this.last = now;
    const added = (name: keyof Totals): number => now[name] - last[name];
    const mean = (sum: keyof Totals, count: keyof Totals): number => Math.round(added(sum) / (added(count) || 1));
    const peaks = this.workload.takePeaks();
    const load = (added('work') * SECOND_US) / (settings.capacity * Math.max(1, added('atUs')));
    return {
      work: added('work'),
      load: Math.round(load * 1000) / 1000,
      reductionLatencyUs: mean('queuedUs', 'reductions'),
      eventLatencyUs: mean('lateUs', 'events'),
      worstLatencyUs: Math.round(peaks.lateUs),
      aheadUs: mean('aheadUs', 'instants'),
      queueDepth: peaks.depth,
      memory: [...objects.groups].reduce((sum, group) => sum + viewsIn(group), 0),
    };
  }

  private totals(): Totals {
    const { meter, scheduler } = this.executive;
    const { waits, freeUs } = this.workload;
    return { ...waits, atUs: freeUs, work: meter.units, reductions: scheduler.reductions.done };
  }
}

/** Without those that are only for show, all of which end at one of the next two updates. */
function viewsIn({ hosted, endings, updates }: Group): number {
  let count = hosted.size;
  for (const update of [updates + 1, updates + 2]) {
    for (const { object } of endings.at(update)) if (object.isForShow) count--;
  }
  return count;
}
