/**
 * Appends a run's blocks to its file, within a budget.
 *
 * Invariants: a block is with the system when `write` returns, so a kill loses none. No fault of the disk reaches the run.
 */
import { appendFileSync, closeSync, mkdirSync, openSync, renameSync, rmSync } from 'node:fs';
import { sumBy } from 'es-toolkit';
import { basename, dirname } from 'pathe';
import { RECORDING_LIMITS } from '../../engine/settings/recording-limits.ts';
import packageJson from '../../../package.json' with { type: 'json' };
import type { Program } from '../../engine/language/program.ts';
import type { Run, RunOptions } from '../../engine/run/contract.ts';
import type { BlockSink, Ending } from '../../engine/run/recording/blocks.ts';
import { Recorder } from '../../engine/run/recording/recorder.ts';
import type { Settings } from '../../engine/settings/settings.ts';
import { reasonOf } from '../target/input-error.ts';
import { encodeBlock, HEADER_BYTES, newHeader, reading, type Block, type Blocks } from './format.ts';
import type { RecordedSources } from './sources.ts';

/** Events that repeat take next to no room on disk, but each takes some in a reader's indexes. */
const FEWEST_BYTES_PER_EVENT = 16;
export const TRIMMING_SUFFIX = '.trimming';
const FLUSH_PERIOD_MS = 100;
const KEYFRAMES_PER_BUDGET = 8;
const MOST_KEPT = 0.75;
/** These make room. All else is needed to replay the run, or to name what later events speak of. */
const PERISHABLE: readonly Block['type'][] = ['events', 'memory', 'keyframe'];

export interface RecordingOptions {
  readonly path: string;
  /** By default, the name of the seed. */
  readonly title?: string | undefined;
  readonly sources: RecordedSources;
  readonly budgetBytes?: number | undefined;
  /** Called at most once, when the recording has to stop short. */
  readonly onWarning: (message: string) => void;
}

export interface RecordedRun {
  readonly run: Run;
  /** All that has happened can then be read. Without this, that takes up to 100 ms. */
  readonly flush: () => void;
  readonly finish: (ending: Ending) => void;
}

/** In place of `createRun`. It replaces the file. */
export function createRecordedRun(
  program: Program,
  settings: Settings,
  runOptions: RunOptions,
  options: RecordingOptions,
): RecordedRun {
  const recorder = new Recorder(program, settings, runOptions, new Writer(settings, options));
  const flush = (): void => recorder.flush();
  const timer = setInterval(flush, FLUSH_PERIOD_MS).unref();
  const finish = (ending: Ending): void => {
    clearInterval(timer);
    recorder.finish(ending);
  };
  return { run: recorder.run, flush, finish };
}

/** `cost` is what it counts for against the budget, and `spent` the cost of all before it. */
type Written = Block & { readonly cost: number; readonly spent: number };

class Writer implements BlockSink {
  /** Absent once the recording has ended or failed. */
  private descriptor: number | undefined;
  private blocks: Written[] = [];
  private keyframe: Written | undefined;
  private dueMs = 0;
  private readonly path: string;
  private readonly budgetBytes: number;

  constructor(
    settings: Settings,
    private readonly options: RecordingOptions,
  ) {
    const { path, sources, budgetBytes = RECORDING_LIMITS.recordingBytes } = options;
    this.path = path;
    this.budgetBytes = budgetBytes;
    this.guarded(() => {
      mkdirSync(dirname(path), { recursive: true });
      this.descriptor = openSync(path, 'w');
      appendFileSync(this.descriptor, newHeader());
    });
    const { seed } = sources.snapshot;
    const { title = basename(seed) } = options;
    const { version: product } = packageJson;
    this.write('about', 0, { title, seed, product, startedAtMs: Date.now(), settings, pid: process.pid });
    this.write('sources', 0, sources);
  }

  get isDue(): boolean {
    return performance.now() >= this.dueMs;
  }

  get needsKeyframe(): boolean {
    if (this.descriptor === undefined || this.keyframe === undefined) return false;
    const { spent, cost } = this.keyframe;
    return this.spent - spent - cost > Math.max(this.budgetBytes / KEYFRAMES_PER_BUDGET, cost);
  }

  write<Type extends keyof Blocks>(type: Type, atUs: number, content: Blocks[Type]): void {
    const { descriptor } = this;
    this.dueMs = performance.now() + FLUSH_PERIOD_MS;
    if (descriptor === undefined) return;
    this.guarded(() => {
      const bytes = encodeBlock(type, atUs, content);
      appendFileSync(descriptor, bytes);
      const events = type === 'events' && Array.isArray(content) ? content.length : 0;
      this.count(type, atUs, bytes.length, Math.max(bytes.length, events * FEWEST_BYTES_PER_EVENT));
      if (type === 'events' && this.spent > this.budgetBytes) this.trim();
      if (type === 'end') this.close();
    });
  }

  private get spent(): number {
    const last = this.blocks.at(-1);
    return last ? last.spent + last.cost : 0;
  }

  private count(type: Block['type'], atUs: number, length: number, cost: number): void {
    const start = this.blocks.at(-1)?.end ?? HEADER_BYTES;
    const block = { type, atUs, start, end: start + length, cost, spent: this.spent };
    this.blocks.push(block);
    if (type === 'keyframe') this.keyframe = block;
  }

  /** Keeps about the later half, so that over a long run each byte is copied about once. */
  private trim(): void {
    const { keyframe: latest, spent } = this;
    const keyframes = this.blocks.filter(({ type }) => type === 'keyframe');
    const cut = keyframes.find((keyframe) => spent - keyframe.spent <= this.budgetBytes / 2) ?? latest;
    const kept = this.blocks.filter(({ type, start }) => start >= (cut?.start ?? 0) || !PERISHABLE.includes(type));
    // What has to stay may fill the budget by itself, and must not then be copied for every block.
    if (sumBy(kept, ({ cost }) => cost) > spent * MOST_KEPT) return;
    const copy = this.path + TRIMMING_SUFFIX;
    this.close();
    try {
      this.copy(kept, copy);
      renameSync(copy, this.path);
    } finally {
      rmSync(copy, { force: true });
    }
    this.descriptor = openSync(this.path, 'a');
    this.blocks = [];
    for (const { type, atUs, start, end, cost } of kept) this.count(type, atUs, end - start, cost);
  }

  private copy(blocks: readonly Block[], path: string): void {
    const descriptor = openSync(path, 'w');
    try {
      appendFileSync(descriptor, newHeader());
      reading(this.path, (file) => {
        for (const { start, end } of blocks) appendFileSync(descriptor, file.bytes(start, end));
      });
    } finally {
      closeSync(descriptor);
    }
  }

  private close(): void {
    const { descriptor } = this;
    this.descriptor = undefined;
    if (descriptor !== undefined) closeSync(descriptor);
  }

  private guarded(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.close();
      const rest = this.blocks.length > 0 ? 'the rest of it is' : 'it is';
      this.options.onWarning(
        `Cannot write ${this.path}: ${reasonOf(error)}. The run goes on, but ${rest} not recorded.`,
      );
    }
  }
}
