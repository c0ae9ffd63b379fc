/** Runs a recording again from its sources and input log, and checks each event against the recorded one. */
import type { TraceEvent } from '../../trace/event.ts';
import type { Run, RunOptions, RunStatus } from '../contract.ts';
import { createRun } from '../create-run.ts';
import type { Sliced } from '../sliced.ts';
import { programOf, type Recording } from './recording.ts';

export interface ReplayResult {
  /** How many events were the same. */
  readonly same: number;
  /** The first that was not. One side is null if it has no more events. */
  readonly difference: { readonly recorded: TraceEvent | null; readonly replayed: TraceEvent | null } | null;
}

const JOBS_PER_SLICE = 500;

/** The recorded run, at its start. */
export function runAgain(recording: Recording, options: RunOptions): Run {
  return createRun(programOf(recording), recording.settings, { ...options, inputs: recording.readInputs() });
}

export class Replay {
  readonly run: Run;
  private same = 0;
  private difference: ReplayResult['difference'] = null;
  private nextSeq = 0;
  // A live recording goes on growing, with inputs that this run has not been given.
  private readonly endSeq: number;
  private readonly endUs: number;
  /** The recording goes to the run's own end, so there must be no further event. */
  private readonly isWhole: boolean;

  /**
   * `onSame` hears the events up to the first difference, with those that the recording no longer holds.
   * `extend` adds to the options of the run.
   */
  constructor(
    private readonly recording: Recording,
    private readonly onSame?: (event: TraceEvent) => void,
    extend: (own: RunOptions) => RunOptions = (own) => own,
  ) {
    this.endSeq = recording.store.endSeq;
    this.endUs = recording.endUs;
    this.isWhole = recording.ending?.status === 'finished' || recording.ending?.status === 'failed';
    this.run = runAgain(recording, extend({ onEvent: (event) => this.check(event) }));
  }

  get nowUs(): number {
    return this.run.nowUs;
  }

  get result(): ReplayResult {
    return { same: this.same, difference: this.difference };
  }

  advance(workLimit: number): RunStatus {
    const isOver = this.run.advance(workLimit) !== 'running' || this.nowUs > this.endUs;
    if (isOver && this.nextSeq < this.endSeq) {
      const { store } = this.recording;
      this.difference ??= { recorded: store.event(Math.max(this.nextSeq, store.firstSeq)) ?? null, replayed: null };
    }
    return isOver || this.difference || (!this.isWhole && this.nextSeq >= this.endSeq) ? 'finished' : 'running';
  }

  private check(replayed: TraceEvent): void {
    const { store } = this.recording;
    if (this.difference || (replayed.seq >= this.endSeq && !this.isWhole)) return;
    this.nextSeq = replayed.seq + 1;
    if (replayed.seq >= store.firstSeq) {
      const recorded = store.event(replayed.seq) ?? null;
      if (JSON.stringify(recorded) === JSON.stringify(replayed)) this.same++;
      else this.difference = { recorded, replayed };
    }
    if (!this.difference) this.onSame?.(replayed);
  }
}

export function replay(recording: Recording): Sliced<ReplayResult> {
  return replayUntil(recording, Infinity);
}

/** It stops with the first slice that goes past that time. */
export function* replayUntil(recording: Recording, untilUs: number): Sliced<ReplayResult> {
  const again = new Replay(recording);
  while (again.advance(JOBS_PER_SLICE) === 'running' && again.nowUs <= untilUs) {
    yield again.nowUs / Math.max(1, Math.min(untilUs, recording.endUs));
  }
  return again.result;
}
