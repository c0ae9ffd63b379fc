/** Work that takes long. Whenever it yields how far it is, others get a turn. To cancel it, stop asking for more. */
export type Sliced<Result> = Generator<number, Result, void>;

/** Does all the slices at once. */
export function finish<Result>(work: Sliced<Result>, onProgress?: (progress: number) => void): Result {
  for (;;) {
    const slice = work.next();
    if (slice.done === true) return slice.value;
    onProgress?.(slice.value);
  }
}

/** The same work, with its progress on another scale. */
export function* rescaled<Result>(work: Sliced<Result>, scale: (progress: number) => number): Sliced<Result> {
  for (;;) {
    const slice = work.next();
    if (slice.done === true) return slice.value;
    yield scale(slice.value);
  }
}
