/**
 * Finds the shapes that could match a shape. A shape is a value in which all that is not known is a wildcard.
 *
 * Invariant: a search either tries every entry that could match, or says that it gave up. Its work is bounded, so
 * searching for each pattern of a Masterplan takes linear time.
 */
import {
  Atom,
  Binder,
  Expression,
  isSet,
  Labelled,
  ObjectValue,
  Path,
  Variable,
  Wildcard,
  type Value,
} from '../../../terms/value.ts';
import { rewrite } from '../../../terms/variables.ts';
import { canMatch } from './can-match.ts';
import type { Survey } from './survey.ts';

const MOST_STEPS = 256;
const DEEPEST_KEY = 12;
/** Labels that each use the last one twice would double a shape each time. */
const MOST_LABELS_FOLLOWED = 16;

/** A step of a key where any symbol will do. */
const OPEN = '';

/** The steps of a key are classes, symbols and the names of functions. */
type Step = object | string;

interface Node<Entry> {
  next: Map<Step, Node<Entry>> | undefined;
  /** Those whose key ends here. Where that is early, the rest of the shape is open. */
  entries: Entry[] | undefined;
}

export function shapeOf(code: Value, survey: Survey): Value {
  let labelsLeft = MOST_LABELS_FOLLOWED;
  const replace = (node: Value): Value | undefined => {
    if (node instanceof Labelled) return rewrite(node.value, replace);
    if (node instanceof Variable) {
      const value = survey.resolve(node);
      return value === node || labelsLeft-- <= 0 ? Wildcard.ONE : rewrite(value, replace);
    }
    const isComputed = node instanceof Path || (node instanceof Expression && node.cls.kind === 'operator');
    return isComputed || node instanceof Binder ? Wildcard.ONE : undefined;
  };
  return rewrite(code, replace);
}

export class ShapeIndex<Entry extends { readonly shape: Value }> {
  private readonly root: Node<Entry> = { next: undefined, entries: undefined };

  add(entry: Entry): void {
    let node = this.root;
    for (const step of keyOf(entry.shape)) {
      let next = node.next?.get(step);
      if (next === undefined) (node.next ??= new Map()).set(step, (next = { next: undefined, entries: undefined }));
      node = next;
    }
    (node.entries ??= []).push(entry);
  }

  /** Whether an entry that could match passes the test. True as well if there are too many to try. */
  some(shape: Value, test: (entry: Entry) => boolean): boolean {
    const key = keyOf(shape);
    let steps = 0;
    const search = (node: Node<Entry> | undefined, depth: number): boolean => {
      if (node === undefined) return false;
      if (++steps > MOST_STEPS) return true;
      for (const entry of node.entries ?? []) {
        if (++steps > MOST_STEPS || (canMatch(shape, entry.shape) && test(entry))) return true;
      }
      const step = key[depth] ?? OPEN;
      if (step !== OPEN) return search(node.next?.get(step), depth + 1) || search(node.next?.get(OPEN), depth + 1);
      for (const next of node.next?.values() ?? []) if (search(next, depth + 1)) return true;
      return false;
    };
    return search(this.root, 0);
  }
}

/** The classes down to the payload, then three of its symbols. An attribute comes first: it is seldom left open. */
function keyOf(shape: Value): Step[] {
  const key: Step[] = [];
  let value: Value | undefined = shape;
  while (value instanceof Expression && key.length < DEEPEST_KEY) {
    const { cls, members }: Expression = value;
    key.push(cls);
    if (cls.isSymbol) return [...key, stepOf(value)];
    if (cls.isFact || cls.role === 'goal' || cls.role === 'pred') value = members[0];
    else {
      const [first, second, third] = members;
      const [lead, next] = elementsOf(second);
      const symbols = cls.role === 'mk.val' ? [second, first, elementsOf(third)[0]] : [first, lead, next];
      return [...key, ...symbols.map(stepOf)];
    }
  }
  return key;
}

function elementsOf(value: Value | undefined): readonly (Value | undefined)[] {
  return isSet(value) ? value : [value];
}

function stepOf(value: Value | undefined): Step {
  if (value instanceof ObjectValue && value.cls.isSymbol) return value;
  return value instanceof Atom ? value.text : OPEN;
}
