/**
 * Halts a run after the job in which a breakpoint is hit or a step is done.
 *
 * Invariant: it only looks, so a run that pauses has the trace of one that does not. Guarded by debugger.test.ts.
 */
import type { Sighting } from '../../executive/witness.ts';
import type { Value } from '../../terms/value.ts';
import type { TraceEvent } from '../../trace/event.ts';
import type { Agent } from '../assemble.ts';
import { findPlace, type Breakpoints, type Hit, type Place } from './breakpoint.ts';
import { isCode } from './edit-plan.ts';
import { codeOf, hitOf, hitOfCommand, hitOfLesson } from './hits.ts';
import type { LiveDefinition } from './live-sources.ts';

/** One job can complete any number of a state's instances. */
const MOST_HITS = 20;

/** What to halt at besides the breakpoints. A reduction in which nothing fires is passed over. */
export type Awaited = 'reduction' | 'command';

export class Debugger {
  private hits: Hit[] = [];
  private breakpoints: Breakpoints = { places: [], events: [] };
  private watched = new Set<Value>();
  private awaited: Awaited | undefined;
  private index: { of: readonly LiveDefinition[]; places: Map<Value, Place & LiveDefinition> } | undefined;

  constructor(private readonly agent: Agent) {}

  get hasHits(): boolean {
    return this.hits.length > 0;
  }

  get isStepDone(): boolean {
    return this.hits.some(({ kind }) => this.awaited === 'reduction' || kind === 'command');
  }

  /** To be called again after an edit has been applied, which may have brought in what a breakpoint is on. */
  breakAt(breakpoints = this.breakpoints): void {
    this.breakpoints = breakpoints;
    const candidates = breakpoints.places.length > 0 ? [...this.places().values()] : [];
    // A folder may hold several Masterplans that use the same labels.
    const own = breakpoints.places.filter(({ file }) => this.agent.sources.program.textOf(file) !== undefined);
    this.watched = new Set(own.flatMap((place) => findPlace(place, candidates)?.object ?? []));
    this.attend();
  }

  await(awaited: Awaited | undefined): void {
    this.awaited = awaited;
    this.attend();
  }

  takeHits(): Hit[] {
    return this.hits.splice(0);
  }

  /** To be given every event of the run. */
  see(event: TraceEvent): void {
    const { kind } = event;
    if (kind === 'learned' && this.breakpoints.events.includes(kind)) this.halt(() => hitOfLesson(event));
    if (this.awaited === 'command' && (kind === 'command' || kind === 'command-refused')) {
      this.halt(() => hitOfCommand(event));
    }
  }

  private attend(): void {
    const isNeeded = this.watched.size + this.breakpoints.events.length > 0 || this.awaited === 'reduction';
    this.agent.executive.witness = isNeeded ? (sighting) => this.witness(sighting) : undefined;
  }

  private witness(sighting: Sighting): void {
    const { what, subject } = sighting;
    const code = codeOf(subject);
    const isHit =
      what === 'prediction-failed' || what === 'drive-failed'
        ? this.breakpoints.events.includes(what)
        : this.watched.has(subject) || this.watched.has(code);
    if (!isHit && this.awaited !== 'reduction') return;
    this.halt(() => {
      const found = this.places().get(code);
      const place = found ? { file: found.file, line: found.line, heading: found.heading } : null;
      return hitOf(sighting, { place, location: found?.location ?? null });
    });
  }

  private halt(describe: () => Hit): void {
    this.agent.executive.scheduler.isHalted = true;
    if (this.hits.length < MOST_HITS) this.hits.push(describe());
  }

  private places(): ReadonlyMap<Value, Place & LiveDefinition> {
    const { definitions, program } = this.agent.sources;
    if (this.index?.of === definitions) return this.index.places;
    const texts = new Map<string, readonly string[]>();
    const places = new Map<Value, Place & LiveDefinition>();
    for (const live of definitions.filter(({ object }) => isCode(object))) {
      const { file, line } = live.location;
      const lines = texts.get(file) ?? (program.textOf(file) ?? '').split(/\r\n?|\n/);
      texts.set(file, lines);
      places.set(live.object, { ...live, file, line, heading: lines[line - 1] ?? '' });
    }
    this.index = { of: definitions, places };
    return places;
  }
}
