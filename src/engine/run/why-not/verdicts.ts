import type { Answer } from './answer.ts';
import { withoutBundledEjector } from './ejector.ts';
import type { Trail } from './trail.ts';

export function explained(summary: string, atUs: number, trail: Trail): Answer {
  const { chain, cause, alternatives } = withoutBundledEjector(trail);
  return { verdict: 'explained', summary, atUs, chain, cause, alternatives };
}

/** An answer that needs no cause. */
export function settled(verdict: Exclude<Answer['verdict'], 'explained'>, summary: string, atUs: number): Answer {
  return { verdict, summary, atUs, chain: [], alternatives: [] };
}
