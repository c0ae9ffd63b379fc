/** The little linear algebra that the components need. It runs many times in a frame, so it allocates nothing. */

const MOST_ROUNDS = 12;
/** Of the first squared residual, at which a solution is good enough. */
const SETTLED = 1e-3;

/** Two sums, so that the processor need not wait for each addition before the next. */
export function dot(a: Float64Array, b: Float64Array): number {
  const last = a.length - 1;
  let even = last % 2 === 0 ? a[last]! * b[last]! : 0;
  let odd = 0;
  for (let at = 0; at < last; at += 2) {
    even += a[at]! * b[at]!;
    odd += a[at + 1]! * b[at + 1]!;
  }
  return even + odd;
}

/** a ← keep × a + share × b */
export function mix(a: Float64Array, keep: number, b: Float64Array, share: number): void {
  for (let at = 0; at < a.length; at++) a[at] = keep * a[at]! + share * b[at]!;
}

/** Solves A x = `target` for a symmetric, positive A that is known only by what it does to a vector. */
export class ConjugateGradients {
  /** To be filled before each `solve`, which uses it up. */
  readonly target: Float64Array;
  /** Likewise, with something near to A's diagonal. */
  readonly scales: Float64Array;
  private readonly solution: Float64Array;
  private readonly way: Float64Array;
  private readonly image: Float64Array;

  constructor(size: number) {
    this.target = new Float64Array(size);
    this.scales = new Float64Array(size);
    this.solution = new Float64Array(size);
    this.way = new Float64Array(size);
    this.image = new Float64Array(size);
  }

  /** The result lasts until the next call. */
  solve(times: (way: Float64Array, image: Float64Array) => void): Float64Array {
    const { target, scales, solution, way, image } = this;
    solution.fill(0);
    way.fill(0);
    let first = 0;
    let last = Infinity;
    for (let round = 0; round < MOST_ROUNDS; round++) {
      for (let at = 0; at < target.length; at++) image[at] = target[at]! / scales[at]!;
      const left = dot(target, image);
      first ||= left;
      if (left <= SETTLED * first) break;
      mix(way, left / last, image, 1);
      last = left;
      times(way, image);
      const stride = left / dot(way, image);
      mix(solution, 1, way, stride);
      mix(target, 1, image, -stride);
    }
    return solution;
  }
}
