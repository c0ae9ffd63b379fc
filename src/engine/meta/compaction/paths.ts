import type { Model } from '../../reasoning/model.ts';
import type { Link } from './couplings.ts';

type Path = [Model, ...Model[]];

/** The paths that new links make of single models and of the compacted paths that they touch. A circle stays open. */
export function joinPaths(links: readonly Link[]): Path[] {
  const byEnd = new Map<Model | undefined, Path>();
  const joined = new Set<Path>();
  const pathAt = (end: Model): Path => byEnd.get(end) ?? [...(end.generator?.path ?? ([end] as const))];
  for (const { producer, consumer } of links) {
    const [first, second] = [pathAt(producer), pathAt(consumer)];
    if (first[0] === second[0] || first.at(-1) !== producer || second[0] !== consumer) continue;
    for (const model of second) first.push(model);
    byEnd.set(first[0], first).set(first.at(-1), first);
    joined.delete(second);
    joined.add(first);
  }
  return [...joined];
}
