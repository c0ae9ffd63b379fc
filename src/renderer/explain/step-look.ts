import type { Step } from '../../engine/run/why/explanation.ts';
import { LOOKS, type Look } from '../shell/looks.ts';

export function lookOf({ kind, hasFailed }: Step): Look {
  return LOOKS[hasFailed ? 'failure' : kind];
}
