/**
 * Checks the expectations of one run against its events as they come, and keeps only the latest of them.
 *
 * Invariant: an expectation about a thing costs nothing for what is said of other things, unless nothing is said of its
 * own. Guarded by expectations.test.ts, which counts.
 */
import type { Expectation, Topic, Verdict } from '../../analysis/expectations/expectation.ts';
import type { Settings } from '../../settings/settings.ts';
import { Expression, membersOf, ObjectValue, type Value } from '../../terms/value.ts';
import type { TraceEvent } from '../../trace/event.ts';
import { topicOf, type Happening, type Happenings } from './happenings.ts';
import { RestorationWatch } from './restoration-watch.ts';
import { ShareWatch } from './share-watch.ts';
import { Watch } from './watch.ts';

type AnyWatch = Watch | ShareWatch;

/** Where nothing was said of a thing, the nearest miss is sought among the latest facts: this many to twice as many. */
const KEPT_FACTS = 5000;

export class Trial {
  /** Those that are not settled, by their subject if they have one, and otherwise by their topic. */
  private readonly watches = new Map<string, Set<AnyWatch>>();
  private readonly restorations: RestorationWatch[] = [];
  /** How many of each topic are not settled. */
  private readonly open = new Map<Topic, number>();
  private readonly facts: Happening[] = [];

  constructor(
    readonly settings: Settings,
    private readonly happenings: Happenings,
  ) {}

  /** @returns what gives its verdict, for a run that ended at `endUs` */
  add(expectation: Expectation): (endUs: number) => Verdict {
    const tolerance = { absolute: this.settings.float_tolerance, relative: 0, timeUs: this.settings.time_tolerance };
    const { topic, share, pattern } = expectation;
    if (topic === 'thresholds') {
      const restoration = new RestorationWatch(expectation);
      this.restorations.push(restoration);
      return () => restoration.verdict();
    }
    const watch = share ? new ShareWatch(expectation, share, tolerance) : new Watch(expectation, tolerance);
    const subject = subjectOf(topic, pattern);
    const key = subject ?? topic;
    this.watches.set(key, (this.watches.get(key) ?? new Set<AnyWatch>()).add(watch));
    this.count(topic, 1);
    return (endUs) => {
      if (subject !== undefined && watch instanceof Watch && watch.lacksMiss) {
        for (const fact of this.facts) watch.see(fact);
      }
      return watch.verdict(endUs);
    };
  }

  see(event: TraceEvent): void {
    if (event.kind === 'countermeasure') for (const restoration of this.restorations) restoration.see(event);
    const topic = topicOf(event);
    const happening = topic !== undefined && this.open.get(topic) ? this.happenings.of(event) : undefined;
    if (topic === undefined || happening === undefined) return;
    this.show(topic, happening);
    const subject = subjectOf(topic, happening.value);
    if (subject !== undefined) this.show(subject, happening);
    if (topic === 'fact' && this.facts.push(happening) === 2 * KEPT_FACTS) this.facts.splice(0, KEPT_FACTS);
  }

  private show(key: string, happening: Happening): void {
    const watches = this.watches.get(key);
    if (watches === undefined) return;
    for (const watch of watches) {
      watch.see(happening);
      if (watch.isSettled && watches.delete(watch)) this.count(watch.expectation.topic, -1);
    }
  }

  private count(topic: Topic, change: number): void {
    this.open.set(topic, (this.open.get(topic) ?? 0) + change);
  }
}

/** The class of a fact's payload, and the thing that it names first. What differs in these is further off than any that does not. */
function subjectOf(topic: Topic, claim: Value | undefined): string | undefined {
  const payload = topic === 'fact' ? membersOf(claim)[1] : undefined;
  if (!(payload instanceof Expression)) return undefined;
  const [thing] = payload.members;
  return thing instanceof ObjectValue && thing.cls.isSymbol ? `${payload.cls.name} ${thing.id}` : undefined;
}
