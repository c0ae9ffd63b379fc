/** Chains of models in a world that shows each stage, and what an agent does with them. */
import { claimText, Seed } from '../../reasoning/test-support.ts';
import type { ModelOptions } from '../../reasoning/test-text.ts';
import type { FinishedRun } from '../../run/test-support.ts';

/** A model adds `gain` to the value of one stage, and takes `frames` to bring about the next. */
export interface Stage extends Pick<ModelOptions, 'rating'> {
  readonly gain: number;
  readonly frames: number;
}

type Told = Pick<FinishedRun, 'run' | 'events'>;

export const STRONG = '1 1 1';

export function plainStages(count: number): Stage[] {
  return Array.from({ length: count }, () => ({ gain: 1, frames: 1 }));
}

/** The models `m1`, `m2`… lead from `line s0 V`, or from the command `push V`, through `line s1 V`, `line s2 V`… */
export class Chain {
  readonly seed: Seed;

  constructor(
    runTimeMs: number,
    readonly stages: readonly Stage[],
    private readonly head: 'fact' | 'command' = 'fact',
  ) {
    this.seed = new Seed(runTimeMs);
    for (const [i, { gain, frames, rating = STRONG }] of stages.entries()) {
      const options = { rating, delayMs: 100 * frames, forward: [`W:(+ V ${gain})`], backward: [`V:(- W ${gain})`] };
      const effect = `line s${i + 1} W`;
      if (i === 0 && head === 'command') this.seed.action('m1', { command: 'push V', gives: [effect], ...options });
      else this.seed.model(`m${i + 1}`, `line s${i} V`, effect, options);
    }
  }

  /** From its start to its end. */
  get lengthMs(): number {
    return this.stages.reduce((sum, { frames }) => sum + 100 * frames, 0);
  }

  /** What the last stage shows for a value at the start. */
  end(value: number): string {
    return `line s${this.stages.length} ${this.stages.reduce((sum, { gain }) => sum + gain, value)}`;
  }

  /** The world shows a value passing down the line. At the stage `fault` it gains 50 too much. */
  wave(atMs: number, value: number, fault?: number): this {
    if (this.head === 'fact') this.seed.facts(atMs, [`line s0 ${value}`]);
    let [ms, shown] = [atMs, value];
    for (const [i, { gain, frames }] of this.stages.entries()) {
      ms += 100 * frames;
      shown += gain + (i + 1 === fault ? 50 : 0);
      this.seed.facts(ms, [`line s${i + 1} ${shown}`]);
    }
    return this;
  }

  /** A wave starts in every frame from 100 ms on, so each stage is sensed in each. */
  flow(values: readonly number[]): this {
    for (let frame = 1; 100 * frame < this.seed.runTimeMs; frame++) {
      const claims = this.head === 'fact' && frame <= values.length ? [`line s0 ${values[frame - 1]}`] : [];
      let [start, gained] = [frame - 1, 0];
      for (const [i, { gain, frames }] of this.stages.entries()) {
        [start, gained] = [start - frames, gained + gain];
        const value = values[start];
        if (value !== undefined) claims.push(`line s${i + 1} ${value + gained}`);
      }
      if (claims.length > 0) this.seed.facts(100 * frame, claims);
    }
    return this;
  }

  /** A program's goal or a drive asks for the end of each wave that starts at one of these times. */
  order(how: 'goal' | 'drive', startsMs: readonly number[], value: number): this {
    const [target, withinMs] = [this.end(value), this.lengthMs + 100];
    if (how === 'drive') this.seed.drive('order', target, { atMs: startsMs.map((ms) => ms + 10), withinMs });
    else for (const ms of startsMs) this.seed.goal(target, ms + 10, ms + withinMs);
    return this;
  }
}

/**
 * All that the agent concluded and did for real, by model, with times and confidences. Within an instant compaction
 * changes the order, so this is sorted.
 */
export function conduct(run: Told): string[] {
  const { definitions } = run.run.agent.program;
  const name = (id: number): string => definitions[id]?.object.label ?? 'learned';
  const lines = run.events.flatMap((event) => {
    if (event.kind === 'rated') return `${event.atUs} ${name(event.model)} ${event.strength} ${event.cnt} ${event.sr}`;
    if (event.kind === 'probe') return `${event.atUs} ${event.text} ${event.objects.join()}`;
    if (event.kind === 'learned') return `${event.atUs} learned ${event.name}`;
    if (!('fact' in event) || event.fact === undefined || event.kind === 'injected') {
      return 'model' in event ? `${event.atUs} ${event.kind} ${name(event.model)}` : [];
    }
    if ('footing' in event && event.footing === 'simulated') return [];
    const { afterUs, beforeUs, confidence } = event.fact;
    const what = event.kind === 'outcome' ? `${event.of} ${event.success}` : event.kind;
    const by = 'by' in event ? name(event.by) : '';
    return `${event.atUs} ${what} ${by} ${claimText(event.fact)} ${afterUs} ${beforeUs} ${confidence}`;
  });
  return lines.sort();
}

/** Each change to the compacted paths: `300 compacted m1 m2`, `700 failed m1 m2`. */
export function compactions({ run, events }: Told): string[] {
  return events.flatMap((event) => {
    if (event.kind !== 'compacted' && event.kind !== 'restored') return [];
    const names = event.path.map((id) => run.agent.program.definitions[id]?.object.label ?? 'learned');
    return [event.atUs / 1000, event.kind === 'restored' ? event.reason : event.kind, ...names].join(' ');
  });
}
