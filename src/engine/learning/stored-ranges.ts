/**
 * A model's ranges in a source file: `(mk.val MODEL nil ["ranges" RANGE…] 1) |[]`, with one range for each of its
 * variables in order of first appearance. To OpenAERA that is a marker like any other, with no effect.
 */
import type { ObjectStore } from '../executive/object-store.ts';
import type { Model } from '../reasoning/model.ts';
import { Ranges } from '../reasoning/ranges.ts';
import { membersOf, type Expression, type Value, type Variable } from '../terms/value.ts';
import { variablesOf } from '../terms/variables.ts';
import { readingOf } from './values.ts';

const TAG = 'ranges';

function variablesOfModel({ object }: Model): Variable[] {
  return variablesOf(object.members.slice(0, 2));
}

export function rangesMarker(objects: ObjectStore, model: Model): Expression | undefined {
  const { ranges } = model;
  return (
    ranges &&
    objects.inline('mk.val', model.object, null, [TAG, ...variablesOfModel(model).map((each) => ranges.write(each))])
  );
}

/** The model whose ranges the definition holds, if that is what it is. */
export function rangedModelOf(definition: Expression): Value | undefined {
  return membersOf(readingOf(definition))[0] === TAG ? definition.members[0] : undefined;
}

export function loadRanges(objects: ObjectStore, modelOf: (object: Value | undefined) => Model | undefined): void {
  for (const marker of objects.definitions) {
    const [, ...written] = membersOf(readingOf(marker));
    const ranged = rangedModelOf(marker);
    const model = ranged === undefined ? undefined : modelOf(ranged);
    if (model) model.ranges = Ranges.read(variablesOfModel(model).map((variable, i) => [variable, written[i]]));
  }
}
