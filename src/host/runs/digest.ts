/** Boils a trace down to what the console and the graph show. */
import QuickLRU from 'quick-lru';
import type { Agent } from '../../engine/run/assemble.ts';
import { consoleLine, NewsFilter, type Cast } from '../../engine/run/recording/timeline/console-line.ts';
import type { ObjectId } from '../../engine/terms/value.ts';
import type { TraceEvent } from '../../engine/trace/event.ts';
import type { ConsoleLine, Firing, FiringMode, RunBatch } from '../../protocol/run.ts';

const LINES_PER_BATCH = 1000;
const REPLAYED_FIRINGS = 2000;
const REMEMBERED_DRIVES = 10_000;

export class Digest {
  private lines: ConsoleLine[] = [];
  private counts = new Map<ObjectId, number>();
  private firings: Firing[] = [];
  /** The firings kept so far. One that repeats within an instant is kept once. */
  private readonly kept = new Set<string>();
  /** The names of the learned states and models that are alive. */
  private readonly learned = new Map<ObjectId, string>();
  private readonly raisedUs = new QuickLRU<ObjectId, number>({ maxSize: REMEMBERED_DRIVES });
  private readonly filter = new NewsFilter();
  private readonly cast: Cast = {
    labelOf: (id) => this.learned.get(id) ?? this.agent.executive.objects.defined(id)?.label,
    placeOf: (id) => this.cast.locate(this.agent.executive.objects.defined(id)?.site ?? 0),
    locate: (site) => (site === 0 ? undefined : this.agent.sources.locate(site)),
    raisedUs: (id) => this.raisedUs.get(id),
  };

  constructor(private readonly agent: Agent) {}

  get isFull(): boolean {
    return this.lines.length >= LINES_PER_BATCH;
  }

  add(event: TraceEvent): void {
    const line = this.filter.isNews(event) ? consoleLine(event, this.cast) : undefined;
    if (event.kind === 'learned') this.learned.set(event.model, event.name);
    if (event.kind === 'deleted') this.learned.delete(event.model);
    if (event.kind === 'drive-raised') this.raisedUs.set(event.drive.id, event.atUs);
    if (line !== undefined) this.lines.push(line);
    const firing = firingOf(event);
    // What a program builds during the run has no node in the graph.
    if (firing !== undefined && firing.id < this.agent.program.definitions.length) this.count(firing);
  }

  take(nowUs: number): Omit<RunBatch, 'pause'> {
    const batch = {
      nowUs,
      lines: this.lines,
      learned: this.learned.size,
      counts: [...this.counts],
      firings: this.firings,
    };
    this.lines = [];
    this.counts = new Map();
    this.firings = [];
    return batch;
  }

  private count(firing: Firing): void {
    this.counts.set(firing.id, (this.counts.get(firing.id) ?? 0) + 1);
    if (this.kept.size >= REPLAYED_FIRINGS) return;
    const key = `${firing.id} ${firing.atUs} ${firing.mode}`;
    if (!this.kept.has(key)) this.firings.push(firing);
    this.kept.add(key);
  }
}

/** `model-fired` comes with the prediction that is counted here, so it does not count again. */
function firingOf(event: TraceEvent): Firing | undefined {
  const firing = (id: ObjectId, mode: FiringMode): Firing => ({ id, atUs: event.atUs, mode });
  switch (event.kind) {
    case 'drive-taken':
    case 'subgoal':
      return firing(event.by, 'goal');
    case 'state-matched':
    case 'predicted':
    case 'assumed':
    case 'required':
    case 'branch-opened':
    case 'step':
      return firing(event.by, event.footing === 'simulated' ? 'simulated' : 'real');
    default:
      return undefined;
  }
}
