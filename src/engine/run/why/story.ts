/** An explanation in the order in which it is told: the subject first, and under each step what it rests on. */
import type { Edge, Explanation, Relation, Step } from './explanation.ts';

export interface Story {
  readonly step: Step;
  /** To the step that it stands under. The subject has none. */
  readonly relation?: Relation;
  /** A step that several rest on is told once, nearest to the subject. Elsewhere it is only mentioned. */
  readonly isMention: boolean;
  readonly causes: readonly Story[];
}

export function storyOf({ subject, steps }: Explanation): Story | undefined {
  const byKey = new Map(steps.map((step) => [step.key, step]));
  const homes = new Map<string, Edge | undefined>([[subject, undefined]]);
  for (const key of homes.keys()) {
    for (const edge of byKey.get(key)?.causes ?? []) if (!homes.has(edge.to)) homes.set(edge.to, edge);
  }
  const tell = (key: string, edge?: Edge): Story[] => {
    const step = byKey.get(key);
    if (step === undefined) return [];
    const isMention = homes.get(key) !== edge;
    const causes = isMention ? [] : step.causes.flatMap((cause) => tell(cause.to, cause));
    return [{ step, ...(edge && { relation: edge.relation }), isMention, causes }];
  };
  return tell(subject)[0];
}

/** Adds the explanation of one of its steps. Each step still comes after its causes. */
export function extended(explanation: Explanation, more: Explanation): Explanation {
  const byKey = new Map(explanation.steps.map((step) => [step.key, step]));
  for (const step of more.steps) {
    const known = byKey.get(step.key) ?? step;
    const added = step.causes.filter(({ to }) => !known.causes.some((edge) => edge.to === to));
    byKey.set(step.key, { ...known, causes: [...known.causes, ...added], more: known.more - added.length });
  }
  const placeOf = ({ subject }: Step): number => ('seq' in subject ? subject.seq : -1);
  return { ...explanation, steps: [...byKey.values()].sort((a, b) => placeOf(a) - placeOf(b)) };
}
