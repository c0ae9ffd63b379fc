/**
 * Labels for what is learned, such as `move_changes_position_4k2p`. The words say what it is about. The ending is a
 * hash of its canonical form, so the same model gets the same label in every run, whenever it is learned.
 */
import fnv1a from '@sindresorhus/fnv1a';
import { isNegated, payloadOf } from '../reasoning/fact-pattern.ts';
import { Atom, Expression, hasRole, membersOf, ObjectValue, Variable, type Value } from '../terms/value.ts';
import { canonicalForm } from './canonical-form.ts';
import { draftOf, type Draft } from './draft.ts';

const HASH_LENGTH = 4;
const MOST_WORDS_FOR_STATE = 3;

/** The author's name for an object or command, in the letters that every tool takes. */
export function wordOf(value: Value | undefined): string | undefined {
  const name = value instanceof ObjectValue ? value.label : value instanceof Atom ? value.text : undefined;
  const word = name?.normalize('NFD').replaceAll(/\p{M}/gu, '').replaceAll(/\W+/g, '_');
  return word !== undefined && /^[a-z]/i.test(word) ? word : undefined;
}

/** What a pattern is about: its command, its attribute and fixed value, or what its state or model is about. */
function topicsOf(pattern: Value | undefined): string[] {
  const payload = payloadOf(pattern);
  if (!(payload instanceof Expression)) return ['fact'];
  const [first, attribute, value] = payload.members;
  if (hasRole(first, 'cst')) return topicsOfMembers(membersOf(first.members[1]));
  if (hasRole(first, 'mdl')) return topicsOf(membersOf(first.members[1])[0]);
  if (payload.cls.role === 'cmd') return [wordOf(first) ?? 'command'];
  if (payload.cls.role !== 'mk.val') return [wordOf(payload) ?? payload.cls.name.replaceAll(/\W+/g, '_')];
  const words = [isNegated(pattern) ? 'not' : undefined, wordOf(attribute) ?? 'value', wordOf(value)];
  return [words.filter((word) => word !== undefined).join('_')];
}

/** Sorted, since the order of a state's members is that in which they happened to be observed. */
function topicsOfMembers(patterns: readonly Value[]): string[] {
  return [...new Set(patterns.flatMap(topicsOf))].sort().slice(0, MOST_WORDS_FOR_STATE);
}

function describe({ role, patterns }: Draft): string {
  if (role === 'cst') return topicsOfMembers(patterns).join('_and_');
  const [left, right] = patterns;
  const [[cause], [effect]] = [topicsOf(left), topicsOf(right)];
  const payload = payloadOf(right);
  if (hasRole(payload, 'imdl')) return `${effect}_${isNegated(right) ? 'fails' : 'works'}_given_${cause}`;
  const verb =
    hasRole(payload, 'mk.val') && payload.members[2] instanceof Variable && !isNegated(right) ? 'changes' : 'makes';
  return `${cause}_${hasRole(payloadOf(left), 'imdl') ? 'also_' : ''}${verb}_${effect}`;
}

export function labelFor(draft: Draft, form: string, isTaken: (label: string) => boolean): string {
  const hash = fnv1a(form, { size: 64 }).toString(36);
  const words = describe(draft);
  let label = `${words}_${hash.slice(-HASH_LENGTH)}`;
  for (let length = HASH_LENGTH + 1; isTaken(label); length++)
    label = `${words}_${hash.padStart(length, 'x').slice(-length)}`;
  return label;
}

/** Whether the label is the one that learning gives to just this state or model. */
export function hasLearnedLabel(object: ObjectValue): boolean {
  const { label = '' } = object;
  const draft = draftOf(object);
  const isTooShort = (shorter: string): boolean => shorter.length < label.length;
  return label.startsWith(describe(draft)) && label === labelFor(draft, canonicalForm(draft).text, isTooShort);
}
