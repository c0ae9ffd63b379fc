/**
 * Turns a run into the blocks of a recording.
 *
 * Invariant: an input or a name is written before any event that depends on it, so wherever a recording breaks off,
 * what is left can be read and replayed.
 */
import type { Program } from '../../language/program.ts';
import type { Settings } from '../../settings/settings.ts';
import type { Input } from '../../trace/change.ts';
import type { TraceEvent } from '../../trace/event.ts';
import type { Run, RunOptions } from '../contract.ts';
import { createRun } from '../create-run.ts';
import type { BlockSink, Ending } from './blocks.ts';
import { MemoryScribe } from './memory-scribe.ts';

/** Few enough that reading one event is quick, and enough to compress well. */
const CHUNK_EVENTS = 1024;
/** A slice of work can be long, so the clock is also read between this many events. */
const EVENTS_PER_LOOK = 64;
/** Keyframes are also at least as many entries apart as they are long, so they cost no more than the changes do. */
const FEWEST_ENTRIES_PER_KEYFRAME = 65_536;

export class Recorder {
  readonly run: Run;
  private scribe: MemoryScribe | undefined;
  private events: TraceEvent[] = [];
  private inputs: Input[] = [];
  private writtenUs = 0;
  /** Events and rows since the last keyframe. */
  private entries = 0;

  /** Creates the run. The listeners in `options` still hear everything. */
  constructor(
    program: Program,
    settings: Settings,
    options: RunOptions,
    private readonly sink: BlockSink,
  ) {
    this.run = createRun(program, settings, {
      ...options,
      onEvent: (event) => {
        this.addEvent(event);
        options.onEvent?.(event);
      },
      onInput: (input) => {
        this.addInput(input);
        options.onInput?.(input);
      },
    });
    const { executive } = this.run.agent;
    executive.onLoaded.push(() => {
      this.scribe = new MemoryScribe(executive, program.definitions.length);
      executive.memory.observer = this.scribe;
      sink.write('keyframe', executive.nowUs, this.scribe.keyframe());
    });
  }

  /** All that has happened can then be read. */
  flush(): void {
    const { sink, scribe, inputs, events } = this;
    const atUs = this.run.nowUs;
    this.inputs = [];
    this.events = [];
    if (inputs.length > 0) sink.write('inputs', atUs, inputs);
    if (scribe) this.flushMemory(scribe, atUs);
    if (events.length > 0 || atUs !== this.writtenUs) sink.write('events', atUs, events);
    this.writtenUs = atUs;
    this.entries += events.length;
    if (scribe === undefined) return;
    if (!sink.needsKeyframe && (this.entries < FEWEST_ENTRIES_PER_KEYFRAME || this.entries < scribe.viewCount)) return;
    this.entries = 0;
    sink.write('keyframe', atUs, scribe.keyframe());
  }

  finish(ending: Ending): void {
    this.flush();
    this.sink.write('end', this.writtenUs, ending);
  }

  private addEvent(event: TraceEvent): void {
    if (event.kind === 'program-fired') this.scribe?.programFires();
    const count = this.events.push(event);
    if (count === CHUNK_EVENTS || (count % EVENTS_PER_LOOK === 0 && this.sink.isDue)) this.flush();
  }

  private addInput(input: Input): void {
    const { change } = input;
    this.inputs.push(input);
    if (change.kind === 'group-threshold') this.scribe?.thresholdImposed(change.group, change.name, change.value);
  }

  private flushMemory(scribe: MemoryScribe, atUs: number): void {
    scribe.lookAtGroups();
    const [names, rows] = [scribe.names.splice(0), scribe.rows.splice(0)];
    if (names.length > 0) this.sink.write('names', atUs, names);
    if (rows.length > 0) this.sink.write('memory', atUs, rows);
    this.entries += rows.length;
  }
}
