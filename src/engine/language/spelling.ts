/** Finds the name that the author probably meant. */
import { quote } from './wording.ts';

/** Longer names are not compared, which bounds the cost of one comparison. */
const LONGEST_NAME = 64;

/** The candidate within about one slip for every three letters, the first if several are as near. Case is free. */
export function nearestName(name: string, candidates: Iterable<string>): string | undefined {
  if (name.length > LONGEST_NAME) return undefined;
  const lowered = name.toLowerCase();
  let allowed = Math.min(3, Math.floor(name.length / 3));
  let nearest: string | undefined;
  for (const candidate of candidates) {
    if (candidate === name || Math.abs(candidate.length - name.length) > allowed) continue;
    const distance = editDistance(lowered, candidate.toLowerCase(), allowed);
    if (distance > allowed) continue;
    nearest = candidate;
    allowed = distance - 1;
  }
  return nearest;
}

/** A sentence to append to a message, or nothing. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  return suggestion(nearestName(name, candidates));
}

export function suggestion(nearest: string | undefined): string {
  return nearest === undefined ? '' : ` Did you mean ${quote(nearest)}?`;
}

/** Insertions, deletions, replacements and swaps of neighbours. Anything over `limit` comes out as `limit + 1`. */
function editDistance(a: string, b: string, limit: number, i = 0, j = 0): number {
  while (i < a.length && a[i] === b[j]) {
    i++;
    j++;
  }
  if (i === a.length || j === b.length) return Math.min(limit + 1, a.length - i + b.length - j);
  if (limit === 0) return 1;
  const after = (skipA: number, skipB: number): number => editDistance(a, b, limit - 1, i + skipA, j + skipB);
  const isSwap = a[i] === b[j + 1] && a[i + 1] === b[j];
  return 1 + Math.min(after(1, 1), after(1, 0), after(0, 1), isSwap ? after(2, 2) : limit);
}
