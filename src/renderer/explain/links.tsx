/** The links by which other panels put their questions. */
import type { ReactNode } from 'react';
import { useCursor } from '../recording/cursor.ts';
import { explain } from './question.ts';

/** `what` tells apart several that stand together, for a screen reader. */
export function WhyLink({ seq, what }: { seq: number; what?: string }): ReactNode {
  return (
    <button
      type="button"
      className="link"
      aria-label={what && `Why ${what}`}
      onClick={() => explain({ kind: 'why', seq })}
    >
      Why?
    </button>
  );
}

/** Asks about the time of the cursor. */
export function WhyNotLink({ name }: { name: string }): ReactNode {
  return (
    <button
      type="button"
      className="link"
      onClick={() => explain({ kind: 'why-not', name, atUs: useCursor.getState().atUs })}
    >
      Why not?
    </button>
  );
}
