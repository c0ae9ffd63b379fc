/** Finds the sums that give a number's next value. Each need hold for only some cases: the rules will say for which. */
import { LAW_LIMITS } from '../../settings/law-limits.ts';
import { constant, plus, tidy, valueIn, type Case, type Sum } from './cases.ts';

/** Slopes that agree to this many parts are one. */
const SLOPE_PARTS = 1e6;
/** A law without a slope, or with one of ±1, has a single free constant, so a second case confirms it. */
const PLAIN_SLOPES = [1, -1];

export class Laws {
  /** The one that holds for most cases comes first. */
  all: readonly Sum[];

  constructor(
    /** The law that the reading stays as it is. It is never dropped. */
    readonly rest: Sum,
    private readonly tolerance: number,
  ) {
    this.all = [rest];
  }

  holds(law: Sum, { row, next }: Case): boolean {
    return Math.abs(valueIn(row, law) - next) <= this.tolerance;
  }

  lawOf(each: Case): Sum | undefined {
    return this.all.find((law) => this.holds(law, each));
  }

  add(law: Sum, cases: readonly Case[]): void {
    const support = new Map([...this.all, law].map((each) => [each, this.supportOf(each, cases)]));
    this.all = [...support].sort(([, a], [, b]) => b - a).map(([each]) => each);
    const used = new Set(cases.map((each) => this.lawOf(each)));
    this.all = this.all.filter((each, i) => each === this.rest || (used.has(each) && i < LAW_LIMITS.laws));
  }

  /**
   * Tries next = a·x + b and next = old + a·x + b through the latest case, for each measure x.
   * @returns the confirmed one that accounts for most cases, and of equals the simplest
   */
  search(latest: Case, cases: readonly Case[], measures: readonly Sum[]): Sum | undefined {
    const support = new Map(this.all.map((law) => [law, this.supportOf(law, cases)]));
    const rivals = new Map(cases.map((each) => [each, support.get(this.lawOf(each) ?? constant(0)) ?? 0]));
    let best: { law: Sum; won: number } | undefined;
    for (const x of [constant(0), ...measures]) {
      for (const base of [this.rest, constant(0)]) {
        for (const slope of this.slopesThrough(latest, cases, base, x)) {
          const line = plus(base, x, slope);
          const law = plus(line, constant(latest.next - valueIn(latest.row, line)));
          const held = cases.filter((each) => this.holds(law, each));
          // A case that a broader law explains confirms nothing.
          const won = held.filter((each) => (rivals.get(each) ?? 0) < held.length);
          if (won.length > (best?.won ?? 0) && this.confirms(won, x, slope)) best = { law, won: won.length };
        }
      }
    }
    return best?.law;
  }

  private supportOf(law: Sum, cases: readonly Case[]): number {
    return cases.filter((each) => this.holds(law, each)).length;
  }

  /** Those that lead from the latest case to two others, or to one if they are plain. */
  private slopesThrough(latest: Case, cases: readonly Case[], base: Sum, x: Sum): number[] {
    if (x.terms.length === 0) return [0];
    const [x0, y0] = [valueIn(latest.row, x), latest.next - valueIn(latest.row, base)];
    const seen = new Set<number>();
    const slopes = new Map<number, number>();
    for (const { row, next } of cases) {
      const run = valueIn(row, x) - x0;
      const slope = (next - valueIn(row, base) - y0) / run;
      const key = Math.round(slope * SLOPE_PARTS);
      if (!(Math.abs(run) > this.tolerance) || !key) continue;
      if (seen.has(key) || PLAIN_SLOPES.includes(key / SLOPE_PARTS)) slopes.set(key, tidy(slope));
      seen.add(key);
    }
    return [...slopes.values()];
  }

  /** One case more than it has free constants, all different in what it varies with. */
  private confirms(cases: readonly Case[], x: Sum, slope: number): boolean {
    const varied = slope === 0 ? this.rest : x;
    const values = new Set(cases.map(({ row }) => tidy(valueIn(row, varied))));
    return values.size >= (slope === 0 || PLAIN_SLOPES.includes(slope) ? 2 : 3);
  }
}
