/**
 * LPX: learns how each periodic reading follows from the frame before, from many frames at once. Where CTPX guesses
 * from one change and leaves the rest to rating, it keeps one theory of each reading, and revises that when it is wrong.
 */
import type { Reducer, Router } from '../../executive/controller.ts';
import type { MemoryObject } from '../../executive/object.ts';
import { Sync, type View } from '../../executive/view.ts';
import type { Belief } from '../../reasoning/belief.ts';
import { WORK_COSTS } from '../../settings/work-costs.ts';
import type { Claim } from '../../terms/claim.ts';
import { toleranceOf } from '../../terms/matching.ts';
import { hasRole, type Value } from '../../terms/value.ts';
import type { Candidate } from '../repertoire.ts';
import { attributeOf, readingOf } from '../values.ts';
import type { Workshop } from '../workshop.ts';
import { directionOf, type Sum } from './cases.ts';
import { Columns } from './columns.ts';
import { commandsOf, RuleWriter } from './rule-writer.ts';
import type { Measure, Rule } from './rules.ts';
import { Theory } from './theory.ts';

/** How two like quantities stand to each other is a likely cause of an event, so a few cases are enough to show it. */
const BITS_OF_GAP = 1;
const BITS_OF_DIFFERENCE = 1.5;

interface Frame {
  readonly number: number;
  readonly row: number[];
  /** By column. */
  readonly facts: Belief[];
}

export class LawExtractor implements Router, Reducer {
  /** After the states and models have had the input. */
  readonly order = Infinity;
  private readonly columns = new Columns();
  private readonly theories = new Map<number, Theory>();
  /** The states and models that it has made and that each theory rests on. */
  private readonly written = new Map<Theory, readonly MemoryObject[]>();
  private readonly own = new WeakSet<MemoryObject>();
  private controlled: ReadonlySet<number> = new Set();
  private present: Frame = { number: -Infinity, row: [], facts: [] };
  private previous: Frame | undefined;

  constructor(
    private readonly workshop: Workshop,
    /** The auto-focus. */
    readonly subject: MemoryObject,
  ) {
    workshop.reasoner.onGoal.push(({ target }) => this.goalRaised(target));
  }

  route({ object, sync, injector }: View): readonly Reducer[] {
    const fact = injector?.by === this.subject.id ? this.workshop.reasoner.inputs.beliefOf(object) : undefined;
    if (fact?.footing !== 'real' || fact.negated) return [];
    return sync === Sync.PERIODIC || hasRole(fact.payload, 'cmd') ? [this] : [];
  }

  reduce({ object }: View): void {
    const fact = this.workshop.reasoner.inputs.beliefOf(object);
    if (fact) this.observe(fact);
  }

  private goalRaised({ payload, negated }: Claim): void {
    const theory = negated ? undefined : this.theories.get(this.columns.symbolic(payload) ?? -1);
    const symbol = theory && this.columns.codeOf(readingOf(payload));
    if (symbol !== undefined && typeof readingOf(payload) !== 'number') theory?.want(symbol);
  }

  private observe(fact: Belief): void {
    const number = Math.floor(fact.afterUs / this.workshop.frameUs);
    if (number < this.present.number) return;
    if (number > this.present.number) {
      this.previous = number === this.present.number + 1 ? this.present : undefined;
      this.present = { number, row: [], facts: [] };
    }
    const { present, previous } = this;
    const index = this.columns.enter(fact.payload, present.row);
    if (index === undefined) return;
    const isFirst = present.facts[index] === undefined;
    present.facts[index] = fact;
    if (hasRole(fact.payload, 'cmd')) return;
    const theory = this.theoryOf(index, fact.payload);
    if (!isFirst || previous?.facts[index] === undefined) return;
    const { executive, host } = this.workshop.reasoner;
    // A reading or a command may be missing or in the wrong frame, and a theory would keep that false case.
    if (executive.scheduler.wasBehind || !theory.observe(previous.row, present.row[index] ?? NaN)) return;
    executive.meter.enter?.({ activity: 'learning', subject: this.subject, group: host });
    executive.meter.spend(WORK_COSTS.extraction, theory.rules.length);
    this.publish(theory, [...new Set(previous.facts.flat()), fact]);
    executive.meter.leave?.();
  }

  private theoryOf(index: number, payload: Value): Theory {
    const known = this.theories.get(index);
    if (known) return known;
    const isSymbolic = typeof readingOf(payload) !== 'number';
    const { absolute } = toleranceOf(attributeOf(payload), this.workshop.tolerance);
    const theory = new Theory(index, isSymbolic, absolute, () => this.measures(isSymbolic));
    this.theories.set(index, theory);
    return theory;
  }

  /** Besides the columns: what each law in use would give, and how like quantities stand to each other. */
  private measures(isOfEvents: boolean): Measure[] {
    const laws = [...this.theories.values()].flatMap(({ rules }) => rules.flatMap(({ law }) => law ?? []));
    const differences = this.columns.differences();
    const directions = [...laws, ...differences].filter(({ terms }) => terms.length > 1).map(directionOf);
    const sums = new Map(directions.map((sum) => [sum.terms.join(), sum]));
    const relations = differences.flatMap((sum): Measure[] => [
      { kind: 'gap', sum, bits: BITS_OF_GAP },
      { kind: 'number', sum, bits: BITS_OF_DIFFERENCE },
    ]);
    return [
      ...this.columns.measures(),
      ...[...sums.values()].map((sum): Measure => ({ kind: 'number', sum })),
      ...(isOfEvents ? relations : []),
    ];
  }

  /** The models of events say what to aim for, so they are written again when the agent finds what it controls. */
  private publish(revised: Theory, evidence: readonly Claim[]): void {
    const theories = [...this.theories.values()];
    const controlled = theories.filter((theory) => this.isControlled(theory)).map(({ index }) => index);
    const isNews = controlled.join() !== [...this.controlled].join();
    this.controlled = new Set(controlled);
    for (const theory of theories)
      if (theory === revised || (isNews && theory.isSymbolic)) this.write(theory, evidence);
  }

  /** Most of its changes come with a command. */
  private isControlled(theory: Theory): boolean {
    const weigh = (rule: Rule): number =>
      rule.cases.length * (commandsOf(rule, this.columns).given.length > 0 ? 1 : -1);
    return !theory.isSymbolic && changesOf(theory).reduce((total, rule) => total + weigh(rule), 0) > 0;
  }

  private write(theory: Theory, evidence: readonly Claim[]): void {
    const { workshop, columns, controlled, written } = this;
    const { base } = workshop.reasoner;
    const earlier = written.get(theory) ?? [];
    // One that rating has silenced gets a fresh start if the cases still bear it out.
    for (const object of earlier) if (base.modelOf(object)?.isPhasedOut === true) this.retire(object);
    const subject = { index: theory.index, controlled };
    const current = changesOf(theory).flatMap((rule) =>
      this.adopt(() => new RuleWriter(workshop, columns, subject, rule).candidates(), evidence),
    );
    written.set(theory, current);
    const needed = new Set([...written.values()].flat());
    for (const object of earlier.toReversed()) if (!needed.has(object)) this.retire(object);
  }

  /** A model on the black list failed a few times, while a rule rests on all the cases. So the rule prevails. */
  private adopt(draft: () => Candidate[], evidence: readonly Claim[]): MemoryObject[] {
    const { repertoire } = this.workshop;
    let candidates = draft();
    while (candidates.some((candidate) => repertoire.pardon(candidate))) candidates = draft();
    for (const { object, status } of candidates) if (status === 'new') this.own.add(object);
    if (candidates.at(-1)?.status === 'new') repertoire.adopt(candidates, { extractor: 'LPX', evidence });
    return candidates.map(({ object }) => object).filter((object) => this.own.has(object));
  }

  private retire(object: MemoryObject): void {
    const { base } = this.workshop.reasoner;
    const schema = base.schemaOf(object);
    if (schema) base.delete(schema, 'revised');
  }
}

/** Facts are taken to last, so a rule by which nothing changes needs no model. */
function changesOf({ rules, laws }: Theory): (Rule & { readonly law: Sum })[] {
  return rules.flatMap((rule) => {
    const { law, cases } = rule;
    if (law === undefined || law === laws.rest) return [];
    return cases.length > 0 && cases.every((each) => laws.holds(laws.rest, each)) ? [] : { ...rule, law };
  });
}
