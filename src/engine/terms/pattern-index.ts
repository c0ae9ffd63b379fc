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
const DEEPEST_DIGIT = 16 ** 7;

/** Up to this many items are sorted in place. `Array.sort` allocates a kilobyte before it looks at any. */
const FEW_ITEMS = 12;

/** Looks at one position. Most have one child, and facts come and go in every frame, so a map is made only for a second. */
class Test<T> {
  /** The next test of the same node. */
  next: Test<T> | undefined = undefined;
  only: IndexNode<T> | undefined = undefined;
  children: Map<unknown, IndexNode<T>> | undefined = undefined;

  constructor(
    readonly node: IndexNode<T>,
    /** Member numbers from the root, plus one each, as hexadecimal digits from the lowest up. */
    readonly position: number,
  ) {}

  childAt(key: unknown): IndexNode<T> | undefined {
    const { only } = this;
    return only === undefined ? this.children?.get(key) : only.key === key ? only : undefined;
  }

  addChild(key: unknown): IndexNode<T> {
    const child: IndexNode<T> = { items: undefined, firstTest: undefined, test: this, key };
    if (this.only) this.children = new Map<unknown, IndexNode<T>>().set(this.only.key, this.only);
    this.children?.set(key, child);
    this.only = this.children ? undefined : child;
    return child;
  }
}

/** Where an item is kept. It is the handle for removing it. */
export interface IndexNode<T> {
  items: T[] | undefined;
  firstTest: Test<T> | undefined;
  readonly test: Test<T> | undefined;
  readonly key: unknown;
}

export function byOrder(a: Ordered, b: Ordered): number {
  return a.order - b.order;
}

/** In place, and stable. */
export function sortByOrder<T extends Ordered>(items: T[]): T[] {
  if (items.length > FEW_ITEMS) return items.sort(byOrder);
  for (let i = 1; i < items.length; i++) {
    const item = items[i]!;
    let at = i;
    for (; at > 0 && items[at - 1]!.order > item.order; at--) items[at] = items[at - 1]!;
    items[at] = item;
  }
  return items;
}

export function isOpen(value: Value | undefined): boolean {
  return value instanceof Wildcard || value instanceof Variable;
}

export class PatternIndex<T extends Ordered> {
  private readonly root: IndexNode<T> = { items: undefined, firstTest: undefined, test: undefined, key: undefined };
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
    const node = this.descend(this.root, pattern, 0, 1);
    if (node.items) node.items.push(item);
    else node.items = [item];
    this.size++;
    this.additions++;
    return node;
  }

  remove(handle: IndexNode<T>, item: T): void {
    const { items } = handle;
    const at = items ? items.indexOf(item) : -1;
    if (items === undefined || at < 0) return;
    this.size--;
    if (items.length === 1) {
      handle.items = undefined;
      prune(handle);
    } else if (at === 0) items.shift();
    else items.splice(at, 1);
  }

  /** In one pass. Some other item must stay. */
  removeAll(handle: IndexNode<T>, gone: ReadonlySet<T>): void {
    handle.items = handle.items?.filter((item) => !gone.has(item));
    this.size -= gone.size;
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
    const found = collect(this.root, value, isOpenAny, undefined) ?? [];
    return isAscending(found) ? found : sortByOrder(found).filter(differsFromPrevious);
  }

  /** `digit` is the value of a 1 in the first digit that `position` leaves free. */
  private descend(from: IndexNode<T>, pattern: Value, position: number, digit: number): IndexNode<T> {
    if (pattern instanceof Labelled) return this.descend(from, pattern.value, position, digit);
    const key = this.keysLeft > 0 ? this.keyOfPattern(pattern) : undefined;
    if (key === undefined) return from;
    this.keysLeft--;
    const test = testOf(from, position);
    let node = test.childAt(key) ?? test.addChild(key);
    if (key === pattern || digit >= DEEPEST_DIGIT) return node;
    const members = partsOf(pattern);
    const isObject = pattern instanceof Expression && pattern.cls.kind === 'object';
    // With the attribute first, a search that leaves the object open meets only the facts of that attribute.
    const isAttributeFirst = isObject && pattern.cls.role === 'mk.val' && members.length > 2;
    const count = Math.min(MOST_MEMBERS, isObject && !this.isExact ? comparedMembers(pattern) : members.length);
    for (let n = 0; n < count; n++) {
      const i = isAttributeFirst && n < 2 ? 1 - n : n;
      node = this.descend(node, members[i] ?? null, position + (i + 1) * digit, digit * 16);
    }
    return node;
  }

  private keyOfPattern(pattern: Value): unknown {
    if (typeof pattern === 'number') return this.isExact ? pattern : undefined;
    if (pattern instanceof ObjectValue && (this.isExact || pattern.cls.isSymbol)) return pattern;
    return isOpenEnded(pattern) ? undefined : shapeOf(pattern);
  }
}

/** Adds to `found`, which is made only for the first item: most searches end in one node, or in none. */
function collect<T>(node: IndexNode<T>, value: Value, isOpenAny: boolean, found: T[] | undefined): T[] | undefined {
  const { items } = node;
  if (items && found) for (let i = 0; i < items.length; i++) found.push(items[i]!);
  else found ??= items?.slice();
  for (let test = node.firstTest; test; test = test.next) {
    const part = partAt(value, test.position);
    if (part === undefined) continue;
    let child: IndexNode<T> | undefined;
    if (part instanceof Expression) {
      const byIdentity = part instanceof ObjectValue ? test.childAt(part) : undefined;
      if (byIdentity) found = collect(byIdentity, value, isOpenAny, found);
      child = test.childAt(part.cls);
    } else if (isOpenAny && typeof part === 'object' && (isOpen(part) || isOpenEnded(part))) {
      if (test.children) found = collectAll(test.children.values(), value, found);
      child = test.only;
    } else child = test.childAt(shapeOf(part));
    if (child) found = collect(child, value, isOpenAny, found);
  }
  return found;
}

function collectAll<T>(nodes: Iterable<IndexNode<T>>, value: Value, found: T[] | undefined): T[] | undefined {
  for (const node of nodes) found = collect(node, value, true, found);
  return found;
}

/** A set that ends in `::`. */
export function isOpenEnded(value: Value): boolean {
  return isSet(value) && value.length > 0 && value[value.length - 1] === Wildcard.REST;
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
function partAt(value: Value, position: number): Value | undefined {
  let part: Value | undefined = value;
  for (let rest = position; rest > 0; rest >>= 4) {
    const i = (rest & 15) - 1;
    const members: readonly Value[] | undefined =
      part instanceof Expression ? part.members : isSet(part) ? part : undefined;
    if (members === undefined) return isOpen(part) ? part : undefined;
    if (i >= members.length) return members.at(-1) === Wildcard.REST ? Wildcard.REST : undefined;
    part = members[i];
  }
  return part;
}

function testOf<T>(node: IndexNode<T>, position: number): Test<T> {
  let test = (node.firstTest ??= new Test(node, position));
  while (test.position !== position) test = test.next ??= new Test(node, position);
  return test;
}

/** Takes away the nodes that lead to no item any more. */
function prune<T>({ items, firstTest, test, key }: IndexNode<T>): void {
  if (test === undefined || items || firstTest) return;
  test.children?.delete(key);
  if (test.children && test.children.size > 0) return;
  const { node } = test;
  if (node.firstTest === test) node.firstTest = test.next;
  for (let earlier = node.firstTest; earlier; earlier = earlier.next)
    if (earlier.next === test) earlier.next = test.next;
  prune(node);
}

function differsFromPrevious<T>(item: T, at: number, items: readonly T[]): boolean {
  return at === 0 || item !== items[at - 1];
}

function isAscending(items: readonly Ordered[]): boolean {
  for (let i = 1; i < items.length; i++) if (items[i - 1]!.order >= items[i]!.order) return false;
  return true;
}
