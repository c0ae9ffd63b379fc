import { printValue } from '../terms/print.ts';
import type { Value } from '../terms/value.ts';

/** Words are saved as strings, which cannot hold a quote. */
export function say(value: Value | undefined): string {
  return printValue(value ?? null, { brief: true }).replaceAll('"', "'");
}
