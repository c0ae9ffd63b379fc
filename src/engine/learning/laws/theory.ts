/** All that the law extractor holds about one reading: the cases that it keeps, their laws, and the rules for those. */
import { LAW_LIMITS } from '../../settings/law-limits.ts';
import { column, constant, type Case, type Row, type Sum } from './cases.ts';
import { Laws } from './law-search.ts';
import { findRules, measureIn, passes, roundestBetween, type Measure, type Rule, type Test } from './rules.ts';

/** After this many tries in vain it lets one chance pass, after twice as many two, and so on. */
const TRIES_AT_FULL_PACE = 4;

/** Slows down work that keeps coming to nothing, as it does on a reading that is random. */
class Patience {
  private inVain = 0;
  private passed = 0;

  /** @returns whether the work was done, and was of use */
  spend(work: () => boolean): boolean {
    if (this.passed++ < Math.floor(this.inVain / TRIES_AT_FULL_PACE)) return false;
    this.passed = 0;
    const isOfUse = work();
    this.inVain = isOfUse ? 0 : this.inVain + 1;
    return isOfUse;
  }
}

export class Theory {
  rules: readonly Rule[] = [{ tests: [], law: undefined, cases: [] }];
  readonly laws: Laws;
  /** The symbols that goals have asked for. */
  private readonly wanted = new Set<number>();
  private readonly seen = new Set<number>();
  private cases: Case[] = [];
  private observed = 0;
  private readonly searching = new Patience();
  private readonly revising = new Patience();

  constructor(
    readonly index: number,
    readonly isSymbolic: boolean,
    private readonly tolerance: number,
    private readonly measures: () => readonly Measure[],
  ) {
    this.laws = new Laws(column(index), isSymbolic ? 0 : tolerance);
  }

  want(symbol: number): void {
    this.wanted.add(symbol);
  }

  /** @returns whether the rules have been revised */
  observe(row: Row, next: number): boolean {
    const expected = this.lawFor(row);
    const isForeseen = expected !== undefined && this.laws.holds(expected, { row, next, isSurprise: false });
    const latest = { row, next, isSurprise: !isForeseen };
    this.keep(latest);
    const isNewSymbol = this.isSymbolic && this.seen.size < this.seen.add(next).size;
    if (isNewSymbol) this.laws.add(constant(next), this.cases);
    const isNewLaw = isNewSymbol || (!isForeseen && !this.laws.lawOf(latest) && this.findLaw(latest));
    if (isNewLaw) this.revise(latest);
    if (isNewLaw || isForeseen || (expected === undefined && !this.laws.lawOf(latest))) return isNewLaw;
    const { rules } = this;
    this.revising.spend(() => this.revise(latest));
    return this.rules !== rules;
  }

  private lawFor(row: Row): Sum | undefined {
    return this.rules.find(({ tests }) => tests.every((test) => passes(row, test)))?.law;
  }

  /** Each law keeps its own cases, so that a rare one is not crowded out. */
  private keep(latest: Case): void {
    this.cases.push(latest);
    if (++this.observed % LAW_LIMITS.cases !== 0) return;
    const kept = new Set<Case>();
    const laws = this.cases.map((each) => this.laws.lawOf(each));
    for (const law of new Set(laws)) {
      const alike = this.cases.filter((_, i) => laws[i] === law);
      const surprises = alike.filter(({ isSurprise }) => isSurprise).slice(-LAW_LIMITS.cases / 2);
      for (const each of [...surprises, ...alike.slice(surprises.length - LAW_LIMITS.cases)]) kept.add(each);
    }
    this.cases = this.cases.filter((each) => kept.has(each));
  }

  private findLaw(latest: Case): boolean {
    if (this.isSymbolic) {
      this.laws.add(constant(latest.next), this.cases);
      return true;
    }
    return this.searching.spend(() => {
      const numbers = this.measures().flatMap(({ kind, sum }) => (kind === 'number' ? sum : []));
      const law = this.laws.search(latest, this.cases, numbers);
      if (law) this.laws.add(law, this.cases);
      return law !== undefined;
    });
  }

  /** @returns whether the rules now have the latest case right */
  private revise(latest: Case): boolean {
    const measures = this.measures();
    const gaps = measures.filter(({ kind }) => kind === 'gap');
    this.rules = this.contexts()
      .flatMap((tests) => findRules(this.casesPassing(tests), this.laws, measures, tests))
      .flatMap((rule) => this.withHunch(rule, gaps));
    const law = this.lawFor(latest.row);
    return law ? this.laws.holds(law, latest) : this.laws.lawOf(latest) === undefined;
  }

  /** What ends one symbol is a question apart from what ends another. */
  private contexts(): Test[][] {
    if (!this.isSymbolic) return [[]];
    const measure: Measure = { kind: 'symbol', sum: this.laws.rest };
    const symbols = new Set(this.cases.map(({ row }) => measureIn(row, measure)));
    return [...symbols].map((value) => [{ measure, value, isMet: true }]);
  }

  private casesPassing(tests: readonly Test[]): Case[] {
    return this.cases.filter(({ row }) => tests.every((test) => passes(row, test)));
  }

  /**
   * A symbol is wanted and has never been seen. Where the reading does change, it guesses that the symbol would come
   * instead if two like quantities met that have not yet met there. One try settles that.
   */
  private withHunch(rule: Rule, gaps: readonly Measure[]): Rule[] {
    const { tests, cases } = rule;
    const symbol = [...this.wanted].find((each) => !this.seen.has(each));
    const isChange = cases.length > 0 && !cases.some((each) => this.laws.holds(this.laws.rest, each));
    // A change that depends on nothing but the old symbol leaves nothing to try.
    if (symbol === undefined || !isChange || tests.length < 2) return [rule];
    for (const measure of gaps) {
      const nearest = Math.min(...cases.map(({ row }) => measureIn(row, measure)));
      if (!(nearest > this.tolerance)) continue;
      const near = { measure, value: roundestBetween(nearest / 4, nearest / 2), isMet: true };
      return [
        { tests: [...tests, near], law: constant(symbol), cases: [] },
        { ...rule, tests: [...tests, { ...near, isMet: false }] },
      ];
    }
    return [rule];
  }
}
