/** What the parts of one benchmark share. */
import { copyFileSync } from 'node:fs';
import path from 'node:path';
import { measure, RUN, type Measurement, type Trial } from './measure.ts';
import type { BenchOptions } from './options.ts';
import { range, type KindName } from './workloads/kinds.ts';
import { writeWorkload } from './workloads/write-workload.ts';

/** Writes a settings.xml and its sources into the folder. Returns what shows a run to be correct. */
export type Writer = (folder: string, seed: number) => Pick<Trial, 'probes' | 'writes'>;

export type Timing = (seed: number) => Measurement | Promise<Measurement>;

export function workload(kind: KindName, size: number): readonly [name: string, write: Writer] {
  return [`${kind}-${size}`, (folder, seed) => ({ probes: writeWorkload(folder, kind, size, seed) })];
}

export class Session {
  constructor(
    readonly options: BenchOptions,
    /** For workloads and their results. */
    readonly root: string,
  ) {}

  /** A run of ours, ready to start. */
  trial(name: string, write: Writer, seed: number): Trial {
    return this.prepare(path.join(this.root, 'masterplan', `${name}-${seed}`), RUN, write, seed);
  }

  ours(name: string, write: Writer): Timing {
    return (seed) => this.noted(measure(this.trial(name, write, seed)));
  }

  /** None without an executable. */
  theirs(name: string, write: Writer): Timing[] {
    const { openaera, checkout } = this.options;
    if (openaera === undefined || checkout === undefined) return [];
    return [
      (seed) => {
        const folder = path.join(this.root, 'OpenAERA', `${name}-${seed}`);
        const trial = this.prepare(folder, [openaera, 'settings.xml'], write, seed);
        copyFileSync(seedFile(checkout, 'std'), path.join(folder, 'std.replicode'));
        return measure(trial);
      },
    ];
  }

  get seeds(): number[] {
    return range(this.options.seeds).map((i) => this.options.firstSeed + i);
  }

  /** A run of ours that fails makes the benchmark fail. */
  noted(result: Measurement): Measurement {
    if ('failure' in result) process.exitCode = 1;
    return result;
  }

  private prepare(folder: string, command: Trial['command'], write: Writer, seed: number): Trial {
    return { command, folder, ...write(folder, seed), timeoutSeconds: this.options.timeout };
  }
}

export function seedFile(checkout: string, name: string): string {
  return path.join(checkout, 'AERA', 'replicode_v1.2', `${name}.replicode`);
}
