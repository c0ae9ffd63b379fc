/** Checks the expectations of one run against its events as they come, and keeps none of the events. */
import type { Expectation, Verdict } from '../../analysis/expectations/expectation.ts';
import type { Settings } from '../../settings/settings.ts';
import type { TraceEvent } from '../../trace/event.ts';
import { topicOf, type Happenings } from './happenings.ts';
import { RestorationWatch } from './restoration-watch.ts';
import { ShareWatch } from './share-watch.ts';
import { Watch } from './watch.ts';

export class Trial {
  private readonly watches: (Watch | ShareWatch)[] = [];
  private readonly restorations: RestorationWatch[] = [];

  constructor(
    readonly settings: Settings,
    private readonly happenings: Happenings,
  ) {}

  /** @returns what gives its verdict, for a run that ended at `endUs` */
  add(expectation: Expectation): (endUs: number) => Verdict {
    const tolerance = { absolute: this.settings.float_tolerance, relative: 0, timeUs: this.settings.time_tolerance };
    const { topic, share } = expectation;
    if (topic === 'thresholds') {
      const restoration = new RestorationWatch(expectation);
      this.restorations.push(restoration);
      return () => restoration.verdict();
    }
    const watch = share ? new ShareWatch(expectation, share, tolerance) : new Watch(expectation, tolerance);
    this.watches.push(watch);
    return (endUs) => watch.verdict(endUs);
  }

  see(event: TraceEvent): void {
    if (event.kind === 'countermeasure') for (const restoration of this.restorations) restoration.see(event);
    const topic = topicOf(event);
    if (topic === undefined) return;
    const watches = this.watches.filter(({ expectation, isSettled }) => expectation.topic === topic && !isSettled);
    const happening = watches.length > 0 ? this.happenings.of(event) : undefined;
    if (happening !== undefined) for (const watch of watches) watch.see(happening);
  }
}
