import type { Diagnostic } from '../../language/diagnostic.ts';
import type { ObjectId } from '../../terms/value.ts';
import type { Defined, Fault } from '../../trace/change.ts';

/** A change that has been checked. Until `carryOut` is called the run bears no mark of it. */
export interface Prepared {
  readonly carryOut: () => void;
  /** What it injects. */
  readonly object?: ObjectId;
  readonly defined?: readonly Defined[];
  /** `carryOut` may add to these. */
  readonly skipped?: readonly Fault[];
}

/** Thrown while a change is being checked. */
export class Refusal extends Error {
  readonly faults: readonly Fault[];

  constructor(faults: string | readonly Fault[]) {
    const listed = typeof faults === 'string' ? [{ message: faults }] : faults;
    super(listed[0]?.message);
    this.faults = listed;
  }
}

export function errorsAmong(diagnostics: readonly Diagnostic[]): Required<Fault>[] {
  return diagnostics
    .filter(({ severity }) => severity === 'error')
    .map(({ message, file, line, column, endLine, endColumn }) => ({
      message,
      location: { file, line, column, endLine, endColumn },
    }));
}
