/** Checks expectations against a run's events as they come, and keeps none of the events. */
import type { Program } from '../../language/program.ts';
import type { Settings } from '../../settings/settings.ts';
import type { TraceEvent } from '../../trace/event.ts';
import type { Verdict } from '../../analysis/expectations/expectation.ts';
import { Happenings, topicOf } from './happenings.ts';
import type { Expectations } from '../../analysis/expectations/read-expectations.ts';
import { Watch } from './watch.ts';

export class Judge {
  private readonly watches: readonly Watch[];
  private readonly happenings: Happenings;

  constructor(program: Program, { expectations, vocabulary }: Expectations, settings: Settings) {
    const tolerance = { absolute: settings.float_tolerance, relative: 0, timeUs: settings.time_tolerance };
    this.watches = expectations.map((expectation) => new Watch(expectation, tolerance));
    this.happenings = new Happenings(program, vocabulary);
  }

  see(event: TraceEvent): void {
    const topic = topicOf(event);
    if (topic === undefined) return;
    const watches = this.watches.filter(({ expectation, isSettled }) => expectation.topic === topic && !isSettled);
    const happening = watches.length > 0 ? this.happenings.of(event) : undefined;
    if (happening !== undefined) for (const watch of watches) watch.see(happening);
  }

  /** In the order of the sources, for a run that ended at `endUs`. */
  verdicts(endUs: number): Verdict[] {
    return this.watches.map((watch) => watch.verdict(endUs));
  }
}
