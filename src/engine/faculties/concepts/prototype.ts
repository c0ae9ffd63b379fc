/** A mean and a variance for each feature. Kinds of thing, the states of procedures and the parts of maps are all these. */
import type { SavedPrototype } from '../../language/faculties/concepts.ts';
import { rounded } from '../../terms/space.ts';

export type Features = readonly number[];

/** The variance that a single instance is given. It counts as one instance more, so a young prototype matches loosely. */
const PRIOR = 0.15 ** 2;
/** No feature is ever so criterial that the noise of sight would rule a thing out. */
const LEAST = 0.03 ** 2;

export class Prototype {
  private constructor(
    public count: number,
    readonly means: number[],
    /** The sums of squared differences from the means, as Welford keeps them. */
    private readonly squares: number[],
  ) {}

  static empty(features: number): Prototype {
    const zeros = Array.from({ length: features }, () => 0);
    return new Prototype(0, zeros, [...zeros]);
  }

  /** There must be at least one. */
  static of(instances: readonly Features[]): Prototype {
    const prototype = Prototype.empty(instances[0]!.length);
    for (const instance of instances) prototype.add(instance);
    return prototype;
  }

  static load([count, means, squares]: SavedPrototype): Prototype {
    return new Prototype(count, [...means], [...squares]);
  }

  save(): SavedPrototype {
    return [this.count, this.means.map(rounded), this.squares.map(rounded)];
  }

  add(instance: Features): void {
    const { means, squares } = this;
    this.count++;
    instance.forEach((value, feature) => {
      const difference = value - means[feature]!;
      means[feature]! += difference / this.count;
      squares[feature]! += difference * (value - means[feature]!);
    });
  }

  /** Moves the means, and leaves the variances. */
  moveTo(means: Features): void {
    this.means.splice(0, means.length, ...means);
  }

  /** Of the instances themselves. */
  deviation(feature: number): number {
    return Math.sqrt(this.squares[feature]! / Math.max(1, this.count));
  }

  /** The inverse of the variance that it expects of the next instance. */
  criteriality(feature: number): number {
    return 1 / (LEAST + (PRIOR + this.squares[feature]!) / Math.max(1, this.count));
  }

  /** In standard deviations: the features' squared differences add up, each weighted by its criteriality. */
  distanceTo(instance: Features): number {
    const { means } = this;
    let sum = 0;
    for (let feature = 0; feature < means.length; feature++) {
      sum += this.criteriality(feature) * (instance[feature]! - means[feature]!) ** 2;
    }
    return Math.sqrt(sum);
  }
}
