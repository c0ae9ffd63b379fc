import type { Fix } from '../../edits.ts';
import { fix, replace } from './editing.ts';
import type { Written } from './source.ts';

/** No control value exceeds a threshold of 1. */
export function raiseAbove(value: Written, what: string, threshold: number): Fix | undefined {
  return threshold < 1 ? fix(`Raise the ${what} to 1`, [replace(value, '1')]) : undefined;
}
