/**
 * Candid covariance-free incremental principal component analysis (Weng, Zhang and Hwang, 2003).
 *
 * Invariant: learning a sample, and completing one, each take a bounded number of passes over the components. No
 * covariance or Gram matrix is ever formed. Guarded by ccipca.test.ts.
 */
import { ConjugateGradients, dot, mix } from './algebra.ts';

/** Weng's l: by how much a new sample outweighs an old one, so that the first guesses are soon forgotten. */
const AMNESIA = 2;
/** A vector that is shorter has no direction yet. */
const NEGLIGIBLE = 1e-9;
/** Nothing known is trusted more than this variance allows. */
const LEAST_NOISE = 0.01;

export interface Completion {
  readonly values: Float64Array;
  /** How much of each component it has, in the units of the samples. */
  readonly weights: readonly number[];
}

export class Ccipca {
  count = 0;
  /** The mean squared length of what the components leave unexplained. */
  residue = 0;
  readonly mean: Float64Array;
  /** Each points along its component, and is as long as the variance there. */
  readonly vectors: readonly Float64Array[];
  readonly variances: number[];
  /** Room to work in. */
  private readonly sum: Float64Array;
  private readonly solver: ConjugateGradients;

  /** `spend` is told of every multiplication. */
  constructor(
    readonly width: number,
    components: number,
    private readonly memory: number,
    private readonly spend: (products: number) => void,
  ) {
    this.mean = new Float64Array(width);
    this.vectors = Array.from({ length: components }, () => new Float64Array(width));
    this.variances = this.vectors.map(() => 0);
    this.sum = new Float64Array(width);
    this.solver = new ConjugateGradients(components);
  }

  /** v ← (1 − r) v + r u (u · v ÷ |v|), and then u loses its part along v before it meets the next component. */
  learn(sample: Float64Array): void {
    const { mean, vectors, variances, sum: rest } = this;
    this.count++;
    const rate = Math.max((1 + AMNESIA) / (this.count + AMNESIA), 1 / this.memory);
    rest.set(sample);
    mix(rest, 1, mean, -1);
    mix(mean, 1, rest, rate);
    this.spend(5 * this.width * vectors.length);
    if (this.count === 1) return;
    for (let at = 0; at < vectors.length; at++) {
      const vector = vectors[at]!;
      const along = variances[at]! < NEGLIGIBLE ? Math.sqrt(dot(rest, rest)) : dot(rest, vector) / variances[at]!;
      mix(vector, 1 - rate, rest, rate * along);
      const square = dot(vector, vector);
      variances[at] = Math.sqrt(square);
      if (square > 0) mix(rest, 1, vector, -dot(rest, vector) / square);
    }
    this.residue += rate * (dot(rest, rest) - this.residue);
  }

  /**
   * The likeliest whole of which `partial` is a part, with NaN for what is unknown. Each component's weight varies as
   * much as it has so far, and the residue is noise: (VᵀMV + noise × |v|) z = VᵀM (x − mean), where M keeps the known.
   */
  complete(partial: Float64Array): Completion {
    const { mean, vectors, variances, sum, solver } = this;
    const noise = LEAST_NOISE + this.residue / this.width;
    const priorOf = (at: number): number => noise * Math.max(variances[at]!, NEGLIGIBLE);
    for (let at = 0; at < sum.length; at++) sum[at] = Number.isNaN(partial[at]) ? 0 : partial[at]! - mean[at]!;
    for (let at = 0; at < vectors.length; at++) {
      solver.target[at] = dot(vectors[at]!, sum);
      solver.scales[at] = variances[at]! ** 2 + priorOf(at);
    }
    const shares = solver.solve((way, image) => {
      this.combine(way, sum.fill(0));
      for (let at = 0; at < sum.length; at++) if (Number.isNaN(partial[at])) sum[at] = 0;
      for (let at = 0; at < image.length; at++) image[at] = dot(vectors[at]!, sum) + priorOf(at) * way[at]!;
    });
    const values = this.combine(shares, mean.slice());
    return { values, weights: variances.map((variance, at) => variance * shares[at]!) };
  }

  /** Takes over what another has learned. With more components than that, the rest start afresh. */
  restore(count: number, residue: number, [mean = [], ...vectors]: readonly (readonly number[])[]): void {
    this.count = count;
    this.residue = residue;
    this.mean.set(mean);
    for (const [at, vector] of this.vectors.entries()) {
      vector.set(vectors[at] ?? []);
      this.variances[at] = Math.sqrt(dot(vector, vector));
    }
  }

  private combine(shares: Float64Array, onto: Float64Array): Float64Array {
    const { vectors } = this;
    this.spend(2 * this.width * vectors.length);
    for (let at = 0; at < vectors.length; at++) mix(onto, 1, vectors[at]!, shares[at]!);
    return onto;
  }
}
