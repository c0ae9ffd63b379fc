/**
 * Keeps the values that programs build within bounds. A value that holds another twice costs nothing to build, but
 * twice as much to compare or print, so a few rounds of that would stall whatever walks it.
 */
import { RUN_LIMITS } from '../../settings/run-limits.ts';
import { Labelled, ObjectValue, partsOf, type Site, type Value } from '../../terms/value.ts';
import type { MemoryObject } from '../object.ts';
import { limitText, RunError } from '../reporter.ts';

export class ValueBudget {
  private partsLeft: number = RUN_LIMITS.valueSize;

  constructor(
    private readonly program: MemoryObject,
    private readonly site: Site,
  ) {}

  /** Counts the parts of a value. A reference is one part. */
  spend(value: Value, depth: number = 0): void {
    if (--this.partsLeft < 0) throw this.error(`of more than ${limitText('valueSize')} parts`);
    if (typeof value !== 'object' || value instanceof ObjectValue) return;
    if (depth > RUN_LIMITS.valueNesting) throw this.error(`nested more than ${limitText('valueNesting')} deep`);
    if (value instanceof Labelled) this.spend(value.value, depth);
    const parts = partsOf(value);
    for (let i = 0; i < parts.length; i++) this.spend(parts[i] ?? null, depth + 1);
  }

  private error(excess: string): RunError {
    const { name, site } = this.program;
    return new RunError('value-too-large', this.site || site, `"${name}" built a value ${excess}.`);
  }
}
