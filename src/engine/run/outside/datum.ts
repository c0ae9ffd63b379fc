/** Values to plain data and back. */
import type { ReplicodeClass } from '../../terms/classes.ts';
import { Duration, Timestamp } from '../../terms/time.ts';
import { Atom, Expression, isSet, ObjectValue, type Value } from '../../terms/value.ts';
import type { Datum } from '../../trace/outside.ts';

export interface Vocabulary {
  labelled(label: string): ObjectValue | undefined;
  readonly classes: ReadonlyMap<string, ReplicodeClass>;
}

/** The sources have no words for a datum. The message can follow "because". */
export class Misfit extends Error {}

export function isDatumSet(datum: Datum | undefined): datum is readonly Datum[] {
  return Array.isArray(datum);
}

/** What is only a part of a pattern becomes `nil`. */
export function toDatum(value: Value): Datum {
  if (value === null || typeof value !== 'object') return value;
  if (isSet(value)) return value.map(toDatum);
  if (value instanceof ObjectValue && value.label !== undefined) return { label: value.label };
  if (value instanceof Expression) return { class: value.cls.name, members: value.members.map(toDatum) };
  if (value instanceof Duration) return { durationUs: value.us };
  if (value instanceof Timestamp) return { timestampUs: value.us };
  return value instanceof Atom ? value.text : null;
}

/** @throws Misfit */
export function toValue(datum: Datum, vocabulary: Vocabulary): Value {
  if (typeof datum === 'number' && !(datum > -Infinity)) throw new Misfit(`${datum} is no number in Replicode`);
  if (datum === null || typeof datum !== 'object') return datum;
  if (isDatumSet(datum)) return datum.map((member) => toValue(member, vocabulary));
  if ('label' in datum) return objectOf(datum.label, vocabulary);
  if ('durationUs' in datum) return new Duration(Math.round(datum.durationUs));
  if ('timestampUs' in datum) return new Timestamp(Math.round(datum.timestampUs));
  const cls = vocabulary.classes.get(datum.class);
  if (cls?.kind !== 'structure') throw new Misfit(`the sources have no structure named ${datum.class}`);
  const [given, wanted] = [datum.members.length, cls.memberNames.length];
  if (given !== wanted) throw new Misfit(`the number of members of a ${cls.name} is ${wanted}, not ${given}`);
  return new Expression(
    cls,
    datum.members.map((member) => toValue(member, vocabulary)),
  );
}

/** @throws Misfit */
export function objectOf(label: string, vocabulary: Vocabulary): ObjectValue {
  const object = vocabulary.labelled(label);
  if (object === undefined) throw new Misfit(`the sources have nothing labelled ${label}`);
  return object;
}
