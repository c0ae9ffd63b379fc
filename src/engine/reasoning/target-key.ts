import type { Claim } from '../terms/claim.ts';
import { keyOf } from '../terms/matching.ts';

/** Equal for claims that say the same, whatever their times and confidences. */
export function targetKey({ negated, payload }: Claim): string {
  return negated ? `|${keyOf(payload)}` : keyOf(payload);
}
