/** What compaction tells the trace, and the paths that are compacted at a time. */
import type { ObjectId } from '../terms/value.ts';

/** Why the models of a path were restored. */
export type RestorationReason =
  /** A prediction of a member failed. */
  | 'failed'
  /** A member was phased out, or fell under the activation threshold. */
  | 'inactive'
  /** A member was deleted or edited. */
  | 'removed'
  /** A member got a requirement. */
  | 'requirement'
  /** Something else has a use for what the members hand to each other. */
  | 'shared'
  /** A longer path takes its place in the same instant. */
  | 'extended';

/** `path` lists the models that the generator stands for, in the order that facts flow. */
export interface CompactedPath {
  readonly generator: ObjectId;
  readonly path: readonly ObjectId[];
}

export type CompactionEvent = CompactedPath &
  Readonly<{ kind: 'compacted' } | { kind: 'restored'; reason: RestorationReason }>;

/** A generator tells the steps of its members in their usual events, with this added. */
export const COMPACTED = { compacted: true } as const;

interface Timed {
  readonly kind: string;
  readonly atUs: number;
}

export function isCompactedStep(event: Timed): boolean {
  return 'compacted' in event;
}

export interface CompactedSpan extends CompactedPath {
  readonly fromUs: number;
  /** Absent while it is in force. */
  readonly restored?: { readonly atUs: number; readonly reason: RestorationReason };
}

/** Is given the events of a run, in order. */
export class CompactionHistory {
  private readonly spans = new Map<ObjectId, CompactedSpan>();

  add(event: Timed): void {
    if (!isOfCompaction(event)) return;
    const { generator, path, atUs } = event;
    const span = this.spans.get(generator) ?? { generator, path, fromUs: atUs };
    this.spans.set(generator, event.kind === 'restored' ? { ...span, restored: { atUs, reason: event.reason } } : span);
  }

  /** Those in force once all of that instant has happened, oldest first. */
  pathsAt(atUs: number): CompactedSpan[] {
    return [...this.spans.values()].filter(
      ({ fromUs, restored }) => fromUs <= atUs && atUs < (restored?.atUs ?? Infinity),
    );
  }
}

function isOfCompaction(event: Timed): event is Timed & CompactionEvent {
  return event.kind === 'compacted' || event.kind === 'restored';
}
