import type { Executive } from '../../executive/executive.ts';
import type { Reasoning } from '../../reasoning/reasoning.ts';

export function startCompaction(_executive: Executive, _reasoning: Reasoning): void {}
