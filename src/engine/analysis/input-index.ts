/**
 * Finds the states and models that a model's right side could feed, without trying every pair.
 *
 * Inputs are filed by class and by two symbols: for a `mk.val`, its object and its attribute. When very many inputs
 * fit, the answer is the first of them: more edges than that could not be read, and their number would grow as the
 * square of the models.
 */
import { printValue } from '../terms/print.ts';
import { Timestamp } from '../terms/time.ts';
import { Atom, Expression, isSet, ObjectValue, Path, Variable, Wildcard, type Value } from '../terms/value.ts';
import type { Pattern, Schema } from './schemas.ts';

export const MOST_FED = 16;
/** In each list of the index, for one right side. */
const MOST_TRIED = 512;

/** In a key: an input with no symbol at that place. */
const OPEN = '?';
/** In a key: all inputs, whatever they have at that place. */
const ALL = '*';

interface Entry {
  readonly schema: Schema;
  readonly payload: Value;
}

export class InputIndex {
  private readonly entries = new Map<string, Entry[]>();

  constructor(schemas: readonly Schema[]) {
    for (const schema of schemas) {
      for (const input of schema.inputs) {
        const entry = { schema, payload: input.payload };
        for (const key of keysOf(input, (symbol) => [symbol ?? OPEN, ALL])) {
          const list = this.entries.get(key);
          if (list === undefined) this.entries.set(key, [entry]);
          else list.push(entry);
        }
      }
    }
  }

  /** In the order of definition, and without the model whose right side it is. */
  fedBy(output: Pattern, model: Schema): Schema[] {
    const fed = new Set<Schema>();
    for (const key of keysOf(output, (symbol) => (symbol === undefined ? [ALL] : [symbol, OPEN]))) {
      for (const { schema, payload } of this.entries.get(key)?.slice(0, MOST_TRIED) ?? []) {
        if (fed.size === MOST_FED) break;
        if (schema !== model && canMatch(output.payload, payload)) fed.add(schema);
      }
    }
    return [...fed].sort((a, b) => a.object.id - b.object.id);
  }
}

function keysOf({ holds, payload }: Pattern, choices: (symbol: string | undefined) => string[]): string[] {
  if (!(payload instanceof Expression)) return [];
  const [first, second] = payload.members;
  const prefix = `${holds} ${payload.cls.name}`;
  return choices(symbolOf(first)).flatMap((a) => choices(symbolOf(second)).map((b) => `${prefix} ${a} ${b}`));
}

function symbolOf(value: Value | undefined): string | undefined {
  if (value instanceof ObjectValue && value.cls.isSymbol) return `#${value.id}`;
  return value instanceof Atom ? value.text : undefined;
}

/** Whether some values of their variables could make two patterns equal. Each use of a variable counts as free. */
export function canMatch(a: Value, b: Value): boolean {
  if (a === b || isOpen(a) || isOpen(b)) return true;
  if (isSet(a) && isSet(b)) return membersCanMatch(a, b);
  if (a instanceof Expression && b instanceof Expression) {
    // Following references on both sides could lead round in circles, and two definitions are two objects anyway.
    if (a.cls !== b.cls || (a instanceof ObjectValue && b instanceof ObjectValue)) return false;
    return membersCanMatch(a.members, b.members);
  }
  return !isCompound(a) && !isCompound(b) && printValue(a) === printValue(b);
}

function membersCanMatch(a: readonly Value[], b: readonly Value[]): boolean {
  for (let index = 0; index < Math.max(a.length, b.length); index++) {
    const left = a[index];
    const right = b[index];
    if (left === Wildcard.REST || right === Wildcard.REST) return true;
    if (left === undefined || right === undefined || !canMatch(left, right)) return false;
  }
  return true;
}

/** Timestamps count as open because they match with a tolerance. */
function isOpen(value: Value): boolean {
  return value instanceof Variable || value instanceof Wildcard || value instanceof Path || value instanceof Timestamp;
}

function isCompound(value: Value): boolean {
  return isSet(value) || value instanceof Expression;
}
