/**
 * Finds, among many patterns, those that a value could match. It is a trie whose edges test one position each.
 *
 * Invariant: the result may hold extra items but never omits a match, and it is sorted by `order`, so indexing cannot
 * alter a trace. Guarded by pattern-index.test.ts, which compares it with a full scan.
 */
import { Atom, Expression, isSet, Labelled, ObjectValue, partsOf, Variable, Wildcard, type Value } from './value.ts';

export interface Ordered {
  readonly order: number;
}

/**
 * Programs match `exact`ly, so numbers and all references are keys. Reasoning is `tolerant`: numbers are no keys, only
 * symbols go by identity, and an open value in the input matches anything.
 */
export type Matching = 'exact' | 'tolerant';

/** Deeper and later parts of a pattern seldom narrow the search further. */
const MOST_KEYS = 16;
const MOST_MEMBERS = 15;
const DEEPEST_POSITION = 16 ** 6;

interface Test<T> {
  /** Member numbers from the root, plus one each, as hexadecimal digits. */
  readonly position: number;
  readonly path: readonly number[];
  readonly children: Map<unknown, IndexNode<T>>;
}

/** Where an item is kept. It is the handle for removing it. */
export interface IndexNode<T> {
  readonly items: T[];
  readonly tests: Test<T>[];
  readonly parent: IndexNode<T> | undefined;
  readonly test: Test<T> | undefined;
  readonly key: unknown;
}

export function byOrder(a: Ordered, b: Ordered): number {
  return a.order - b.order;
}

export function isOpen(value: Value | undefined): boolean {
  return value instanceof Wildcard || value instanceof Variable;
}

export class PatternIndex<T extends Ordered> {
  private readonly root: IndexNode<T> = { items: [], tests: [], parent: undefined, test: undefined, key: undefined };
  private readonly isExact: boolean;
  private keysLeft = 0;
  size = 0;
  /** Never falls, so it tells whether anything has been added since a search. */
  additions = 0;

  constructor(matching: Matching) {
    this.isExact = matching === 'exact';
  }

  add(pattern: Value, item: T): IndexNode<T> {
    this.keysLeft = MOST_KEYS;
    const node = this.descend(this.root, pattern, 0);
    node.items.push(item);
    this.size++;
    this.additions++;
    return node;
  }

  remove(handle: IndexNode<T>, item: T): void {
    const at = handle.items.indexOf(item);
    if (at < 0) return;
    handle.items.splice(at, 1);
    this.size--;
    prune(handle);
  }

  /** Each item once, even if it was added under several patterns. */
  find(value: Value): T[] {
    return this.search(value, !this.isExact);
  }

  /** The same, with an open value standing for any, however the index matches. */
  findAny(value: Value): T[] {
    return this.search(value, true);
  }

  private search(value: Value, isOpenAny: boolean): T[] {
    const found: T[] = [];
    if (this.size > 0) this.collect(this.root, value, isOpenAny, found);
    return isAscending(found) ? found : found.sort(byOrder).filter((item, i) => item !== found[i - 1]);
  }

  private descend(from: IndexNode<T>, pattern: Value, position: number): IndexNode<T> {
    if (pattern instanceof Labelled) return this.descend(from, pattern.value, position);
    const key = this.keysLeft > 0 ? this.keyOfPattern(pattern) : undefined;
    if (key === undefined) return from;
    this.keysLeft--;
    let node = childOf(from, position, key);
    const members = key === pattern ? [] : partsOf(pattern);
    if (position >= DEEPEST_POSITION || members.length === 0) return node;
    const isObject = pattern instanceof Expression && pattern.cls.kind === 'object';
    // With the attribute first, a search that leaves the object open meets only the facts of that attribute.
    const isAttributeFirst = isObject && pattern.cls.role === 'mk.val' && members.length > 2;
    const count = Math.min(MOST_MEMBERS, isObject && !this.isExact ? comparedMembers(pattern) : members.length);
    for (let n = 0; n < count; n++) {
      const i = isAttributeFirst && n < 2 ? 1 - n : n;
      node = this.descend(node, members[i] ?? null, position * 16 + i + 1);
    }
    return node;
  }

  private keyOfPattern(pattern: Value): unknown {
    if (typeof pattern === 'number') return this.isExact ? pattern : undefined;
    if (pattern instanceof ObjectValue && (this.isExact || pattern.cls.isSymbol)) return pattern;
    return isSet(pattern) && pattern.at(-1) === Wildcard.REST ? undefined : shapeOf(pattern);
  }

  private collect(node: IndexNode<T>, value: Value, isOpenAny: boolean, found: T[]): void {
    for (const item of node.items) found.push(item);
    for (const { path, children } of node.tests) {
      const part = partAt(value, path);
      if (part === undefined) continue;
      if (isOpenAny && (isOpen(part) || (isSet(part) && part.at(-1) === Wildcard.REST))) {
        for (const child of children.values()) this.collect(child, value, isOpenAny, found);
        continue;
      }
      const byIdentity = part instanceof ObjectValue ? children.get(part) : undefined;
      if (byIdentity) this.collect(byIdentity, value, isOpenAny, found);
      const byShape = children.get(shapeOf(part));
      if (byShape) this.collect(byShape, value, isOpenAny, found);
    }
  }
}

/** How many members of an object reasoning looks at. `psln_thr`, and the `wr_e` of an instance, say nothing about it. */
export function comparedMembers({ cls, members }: Expression): number {
  if (cls.kind !== 'object') return members.length;
  const ignored = cls.role === 'imdl' || cls.role === 'icst' ? 2 : 1;
  return Math.min(members.length, cls.memberNames.length - ignored);
}

function shapeOf(value: Value): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof Expression) return value.cls;
  if (isSet(value)) return value.length;
  return value instanceof Atom ? value.text : undefined;
}

/** Whatever lies within an open value is open too. */
function partAt(value: Value, path: readonly number[]): Value | undefined {
  let part: Value | undefined = value;
  for (const i of path) {
    const members: readonly Value[] | undefined =
      part instanceof Expression ? part.members : isSet(part) ? part : undefined;
    if (members === undefined) return isOpen(part) ? part : undefined;
    if (i >= members.length) return members.at(-1) === Wildcard.REST ? Wildcard.REST : undefined;
    part = members[i];
  }
  return part;
}

function childOf<T>(parent: IndexNode<T>, position: number, key: unknown): IndexNode<T> {
  let test: Test<T> | undefined;
  for (const candidate of parent.tests) if (candidate.position === position) test = candidate;
  if (test === undefined) parent.tests.push((test = { position, path: pathOf(position), children: new Map() }));
  let child = test.children.get(key);
  if (child === undefined) test.children.set(key, (child = { items: [], tests: [], parent, test, key }));
  return child;
}

/** Takes away the nodes that lead to no item any more. */
function prune<T>({ items, tests, parent, test, key }: IndexNode<T>): void {
  if (parent === undefined || test === undefined || items.length + tests.length > 0) return;
  test.children.delete(key);
  if (test.children.size === 0) parent.tests.splice(parent.tests.indexOf(test), 1);
  prune(parent);
}

function pathOf(position: number): number[] {
  return position === 0 ? [] : [...pathOf(position >> 4), (position & 15) - 1];
}

function isAscending(items: readonly Ordered[]): boolean {
  for (let i = 1; i < items.length; i++) if ((items[i - 1]?.order ?? 0) >= (items[i]?.order ?? 0)) return false;
  return true;
}
