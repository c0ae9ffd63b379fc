/** Boils a trace down to what the console and the status bar show. */
import QuickLRU from 'quick-lru';
import type { Agent } from '../../engine/run/assemble.ts';
import { TotalsIndex } from '../../engine/run/recording/agent/totals.ts';
import { consoleLine, NewsFilter, type Cast } from '../../engine/run/recording/timeline/console-line.ts';
import type { ObjectId } from '../../engine/terms/value.ts';
import type { TraceEvent } from '../../engine/trace/event.ts';
import type { ConsoleLine, RunBatch } from '../../protocol/run.ts';

const LINES_PER_BATCH = 1000;
const REMEMBERED_DRIVES = 10_000;

export class Digest {
  private lines: ConsoleLine[] = [];
  /** The names of the learned states and models that are alive. */
  private readonly learned = new Map<ObjectId, string>();
  private readonly raisedUs = new QuickLRU<ObjectId, number>({ maxSize: REMEMBERED_DRIVES });
  private readonly filter = new NewsFilter();
  private readonly counter = new TotalsIndex();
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

  get hasLines(): boolean {
    return this.lines.length > 0;
  }

  add(event: TraceEvent): void {
    const line = this.filter.isNews(event) ? consoleLine(event, this.cast) : undefined;
    this.counter.add(event);
    if (event.kind === 'learned') this.learned.set(event.model, event.name);
    if (event.kind === 'deleted') this.learned.delete(event.model);
    if (event.kind === 'drive-raised') this.raisedUs.set(event.drive.id, event.atUs);
    if (line !== undefined) this.lines.push(line);
  }

  take(nowUs: number): Omit<RunBatch, 'pause' | 'waiting'> {
    const batch = { nowUs, lines: this.lines, totals: this.counter.totals };
    this.lines = [];
    return batch;
  }
}
