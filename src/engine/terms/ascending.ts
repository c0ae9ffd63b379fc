/** Searches in numbers that are sorted upward, such as offsets and times. */

/** How many of the `values` are below `limit`. With `from` and `to`, only that stretch need be sorted. */
export function countBelow(
  values: ArrayLike<number>,
  limit: number,
  from: number = 0,
  to: number = values.length,
): number {
  let low = from;
  let high = to;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle]! < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** How many of the `values`, which are whole numbers, are at most `limit`. */
export function countUpTo(values: ArrayLike<number>, limit: number): number {
  return countBelow(values, Math.floor(limit) + 1);
}
