/** What a run puts into its recording. The host frames these as blocks of a file, as docs/recordings.md says. */
import type { ObjectId } from '../../terms/value.ts';
import type { Input } from '../../trace/change.ts';
import type { TraceEvent } from '../../trace/event.ts';
import type { MemoryRow } from '../../trace/memory-rows.ts';

/** An object with a label that the sources do not define. Its name outlasts the event that introduced it. */
export interface LateDefinition {
  readonly id: ObjectId;
  readonly label: string;
  readonly text: string;
}

export interface Ending {
  readonly status: 'finished' | 'failed' | 'stopped' | 'crashed';
  readonly reason?: string;
}

export interface RunBlocks {
  readonly inputs: readonly Input[];
  readonly names: readonly LateDefinition[];
  readonly events: readonly TraceEvent[];
  readonly memory: readonly MemoryRow[];
  readonly keyframe: readonly MemoryRow[];
  readonly end: Ending;
}

export interface BlockSink {
  /** `atUs` is how far the run has come. */
  write<Type extends keyof RunBlocks>(type: Type, atUs: number, content: RunBlocks[Type]): void;
  /** Whether so much wall time has passed since the last write that a reader should hear more. */
  readonly isDue: boolean;
  /** The oldest blocks can only be cut off at a keyframe. */
  readonly needsKeyframe: boolean;
}
