/** Induces concepts from experiences: a tree of yes-or-no questions, each the one that tells the most. */
import { groupBy, maxBy, partition, range, sumBy, uniq } from 'es-toolkit';
import { FEATURES, type Behaviour, type Features } from '../../language/faculties/design.ts';

export interface Example {
  readonly features: Features;
  readonly behaviour: Behaviour;
  readonly count: number;
}

export type Condition = Readonly<{ feature: number; value: string; is: boolean }>;

/** Invariant: of the concepts that are induced together, exactly one covers any features. */
export interface Concept {
  readonly conditions: readonly Condition[];
  readonly behaviour: Behaviour;
  readonly count: number;
}

type Question = Readonly<{ feature: number; value: string; yes: Example[]; no: Example[] }>;

/** So many features are spatial. The rest would often fit a few examples by chance, and are asked about last. */
const SPATIAL = 4;

const countOf = (examples: readonly Example[]): number => sumBy(examples, ({ count }) => count);
const byBehaviour = (examples: readonly Example[]): Example[][] =>
  Object.values(groupBy(examples, ({ behaviour }) => behaviour));

/** Each kind of experience counts once, so that what it does often cannot drown what it did once. */
function disorderOf(examples: readonly Example[]): number {
  return sumBy(byBehaviour(examples), ({ length }) => -length * Math.log(length / examples.length));
}

export function covers({ conditions }: Pick<Concept, 'conditions'>, features: Features): boolean {
  return conditions.every(({ feature, value, is }) => (features[feature] === value) === is);
}

/** About the features from `first` up to `end`. Of equals it takes the earliest. */
function bestQuestion(examples: readonly Example[], first: number, end: number): Question | undefined {
  const questions = range(first, end).flatMap((feature) =>
    uniq(examples.map(({ features }) => features[feature]!)).flatMap((value) => {
      const [yes, no] = partition(examples, ({ features }) => features[feature] === value);
      return no.length > 0 ? { feature, value, yes, no } : [];
    }),
  );
  return maxBy(questions, ({ yes, no }) => -Math.round(1e6 * (disorderOf(yes) + disorderOf(no))));
}

export function induce(examples: readonly Example[], conditions: readonly Condition[] = []): Concept[] {
  const groups = byBehaviour(examples);
  const best =
    groups.length < 2
      ? undefined
      : (bestQuestion(examples, 0, SPATIAL) ?? bestQuestion(examples, SPATIAL, FEATURES.length));
  if (best === undefined) {
    const most = maxBy(groups, countOf);
    return most ? [{ conditions, behaviour: most[0]!.behaviour, count: countOf(most) }] : [];
  }
  const { feature, value, yes, no } = best;
  const others = conditions.filter((each) => each.feature !== feature);
  return [
    ...induce(yes, [...others, { feature, value, is: true }]),
    ...induce(no, [...conditions, { feature, value, is: false }]),
  ];
}
