/**
 * A run's objects in the shape of OpenAERA's `decompiled_objects.txt`.
 *
 * Invariant: an entry comes after all that it refers to, and each object is visited once, so the time is proportional
 * to the size of the text.
 */
import { memoize } from 'es-toolkit';
import { Group } from '../executive/group.ts';
import type { ObjectStore } from '../executive/object-store.ts';
import { MemoryObject } from '../executive/object.ts';
import type { View } from '../executive/view.ts';
import type { PrintStyle } from '../terms/print.ts';
import { Expression, isSet, Labelled, membersOf, ObjectValue, partsOf, Path, type Value } from '../terms/value.ts';
import type { DumpOptions } from './contract.ts';
import { printObject, printViews } from './print-object.ts';

/** As in OpenAERA. */
const DIGITS = 6;

export function* dump(objects: ObjectStore, options: DumpOptions): Generator<string> {
  const all = objects.history ?? objects.living();
  const writer = new DumpWriter(objects, options);
  yield '> DECOMPILATION. TimeReference 0s:0ms:0us\n\n';
  for (const object of all) if (!writer.hasMet(object)) yield* writer.entriesUpTo(object);
  yield `> ${writer.count} objects\n`;
}

/**
 * The members that OpenAERA refers to by label, even where we keep them in place: what a fact, prediction, goal or
 * reduction wraps, and the simulations of a prediction or goal.
 */
function wrappedBy({ cls, members }: Expression): Expression[] {
  const isSimulable = cls.role === 'pred' || cls.role === 'goal';
  if (isSimulable) return [members[0], ...membersOf(members[1]), members[2]].filter(isObject);
  const first = members[0];
  return (cls.isFact || cls.role === 'mk.rdx') && isObject(first) ? [first] : [];
}

function isObject(part: Value | undefined): part is Expression {
  return part instanceof Expression && part.cls.kind === 'object';
}

function collectReferences(value: Value, found: Expression[]): void {
  if (typeof value !== 'object') return;
  if (value instanceof ObjectValue) found.push(value);
  else if (value instanceof Labelled) collectReferences(value.value, found);
  else if (value instanceof Path && value.root !== 'this') collectReferences(value.root, found);
  else collectAll(partsOf(value), found);
}

function collectAll(values: readonly Value[], found: Expression[]): void {
  for (let i = 0; i < values.length; i++) collectReferences(values[i] ?? null, found);
}

function viewsOf(object: Expression): readonly View[] {
  return object instanceof MemoryObject ? object.views : [];
}

class DumpWriter {
  count = 0;
  private freshDetails = 0;
  private readonly labels = new Map<Expression, string>();
  /** The objects whose entries are still to come, though they have been met. */
  private readonly pending = new Set<Value>();
  /** A model that is deleted and learned again gets the same label twice, and the history holds both. */
  private readonly learnedLabels = new Set<string>();
  private readonly classCounts = new Map<string, number>();
  private readonly stemOf = memoize((className: string) => className.replace('|', 'anti_').replaceAll('.', '_'));
  private readonly style: PrintStyle = { digits: DIGITS, nameOf: (object) => this.labels.get(object) ?? object.label };

  constructor(
    private readonly objects: ObjectStore,
    private readonly options: DumpOptions,
  ) {}

  hasMet(object: Expression): boolean {
    return this.labels.has(object);
  }

  /** Depth first with a stack of its own, since a chain of references can be as long as the run. */
  *entriesUpTo(last: MemoryObject): Generator<string> {
    const stack: { object: Expression; isReady: boolean }[] = [{ object: last, isReady: false }];
    for (let top = stack.pop(); top; top = stack.pop()) {
      const { object, isReady } = top;
      if (isReady) this.pending.delete(object);
      if (isReady && this.isShown(object)) yield this.entry(object);
      if (isReady || this.hasMet(object)) continue;
      this.labels.set(object, this.labelFor(object));
      this.pending.add(object);
      stack.push({ object, isReady: true });
      for (const reference of this.referencesOf(object).reverse()) {
        if (!this.hasMet(reference)) stack.push({ object: reference, isReady: false });
      }
    }
  }

  private referencesOf(object: Expression): Expression[] {
    const found = wrappedBy(object);
    const unwrapped = object.members.filter((member) => !(member instanceof Expression && found.includes(member)));
    collectAll(unwrapped, found);
    for (const { host, origin } of viewsOf(object)) {
      // A later group may name this one, so it cannot go first.
      const isLaterGroup = object instanceof Group && host.id > object.id;
      if (!isLaterGroup) collectAll([host, origin], found);
    }
    return found;
  }

  private isShown(object: Expression): boolean {
    return this.options.ignoreNamedObjects !== true || !this.isNamedInSources(object);
  }

  /** What is learned has a label too, but no definition. */
  private isNamedInSources(object: Expression): boolean {
    return object instanceof ObjectValue && object.label !== undefined && object.id < this.objects.definitions.length;
  }

  private labelFor(object: Expression): string {
    const own = object instanceof ObjectValue ? object.label : undefined;
    if (own !== undefined && this.isNamedInSources(object)) return own;
    let label = own ?? this.labelFromClass(object);
    while (this.objects.labelled(label) || this.learnedLabels.has(label)) label += 'a';
    if (own !== undefined) this.learnedLabels.add(label);
    return label;
  }

  private labelFromClass(object: Expression): string {
    const stem = this.stemOf(object.cls.name);
    const number = object instanceof MemoryObject ? object.number : undefined;
    const serial = this.classCounts.get(stem) ?? 0;
    if (number === undefined) this.classCounts.set(stem, serial + 1);
    return number === undefined ? `${stem}${serial}` : `${stem}_${number}`;
  }

  private entry(object: Expression): string {
    if (object instanceof Group) object.refreshStatistics();
    const inMemory = object instanceof MemoryObject ? object : undefined;
    const numbers =
      this.options.ignoreNamedObjects === true ? '' : `${inMemory?.number ?? ''}(${this.detailOf(object)}) `;
    const views = printViews(this.writableViews(object), this.style);
    this.count++;
    return `${numbers}${this.labels.get(object)}:${printObject(this.withLabelledParts(object), this.style)} ${views}\n\n`;
  }

  /** Replicode has no forward references, so a view that would need one is left out, or loses its origin. */
  private writableViews(object: Expression): Value[][] {
    const isAhead = (value: Value): boolean =>
      value instanceof ObjectValue && (this.pending.has(value) || !this.labels.has(value));
    return viewsOf(object)
      .filter(({ host }) => !isAhead(host))
      .map((view) => view.toMembers().map((member) => (isAhead(member) ? null : member)));
  }

  private detailOf(object: Expression): number {
    const { details } = this.options;
    return details?.known(object) ?? (details?.count ?? 0) + this.freshDetails++;
  }

  private withLabelledParts(object: Expression): Expression {
    const wrapped = wrappedBy(object).filter((part) => !(part instanceof ObjectValue));
    if (wrapped.length === 0) return object;
    const refer = (member: Value): Value => {
      if (isSet(member)) return member.map(refer);
      const isWrapped = member instanceof Expression && wrapped.includes(member);
      return isWrapped ? new ObjectValue(member.cls, [], 0, -1, this.labels.get(member)) : member;
    };
    return new Expression(object.cls, object.members.map(refer));
  }
}
