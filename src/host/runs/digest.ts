/** Boils a trace down to what the console and the graph show. */
import type { Agent } from '../../engine/run/assemble.ts';
import type { ObjectId } from '../../engine/terms/value.ts';
import type { TraceEvent } from '../../engine/trace/event.ts';
import type { ConsoleLine, Firing, FiringMode, RunBatch } from '../../protocol/run.ts';
import { consoleLine } from './console-line.ts';

const LINES_PER_BATCH = 1000;
const REPLAYED_FIRINGS = 2000;

export class Digest {
  private lines: ConsoleLine[] = [];
  private counts = new Map<ObjectId, number>();
  private firings: Firing[] = [];
  /** The firings kept so far. One that repeats within an instant is kept once. */
  private readonly kept = new Set<string>();
  /** The names of the learned states and models that are alive. */
  private readonly learned = new Map<ObjectId, string>();
  /** The goals that are known to have no plan, since the last one was found. */
  private readonly planless = new Set<string>();
  /** By top-level model, the outcomes of its drives that were told since it last had one to pursue. */
  private readonly outcomes = new Map<ObjectId, Set<string>>();

  constructor(private readonly agent: Agent) {}

  get isFull(): boolean {
    return this.lines.length >= LINES_PER_BATCH;
  }

  add(event: TraceEvent): void {
    const line = consoleLine(event, this.agent, this.learned);
    if (event.kind === 'learned') this.learned.set(event.model, event.name);
    if (event.kind === 'deleted') this.learned.delete(event.model);
    if (event.kind === 'drive-taken') this.outcomes.delete(event.by);
    if (event.kind === 'committed') this.planless.clear();
    if (line !== undefined && !this.isRepeat(line, event)) this.lines.push(line);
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

  /** A drive that is raised in every frame is met again and again, or lacks a plan each time. Either is one line. */
  private isRepeat({ kind, text }: ConsoleLine, event: TraceEvent): boolean {
    if (kind === 'no-plan') return this.planless.size === this.planless.add(text).size;
    if (event.kind !== 'outcome') return false;
    const said = this.outcomes.get(event.by) ?? new Set();
    this.outcomes.set(event.by, said);
    return said.size === said.add(text).size;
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
