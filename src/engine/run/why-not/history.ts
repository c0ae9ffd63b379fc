/**
 * What the groups of a replay have held and offered. It only listens, so the replay is the run.
 *
 * Memory is bounded: of the objects that have one shape in one group, only the first few and the latest are kept.
 */
import type { Executive } from '../../executive/executive.ts';
import { Group } from '../../executive/group.ts';
import type { MemoryObserver } from '../../executive/memory.ts';
import type { MemoryObject } from '../../executive/object.ts';
import type { View } from '../../executive/view.ts';
import { byOrder } from '../../terms/pattern-index.ts';
import { Atom, Expression, ObjectValue, partsOf, type ObjectId, type Value } from '../../terms/value.ts';

export interface Sighting {
  readonly view: View;
  readonly object: MemoryObject;
  /** The host, or a group that sees it. */
  readonly group: Group;
  readonly atUs: number;
  readonly order: number;
  /** Otherwise it entered without being salient, or the group was closed. */
  readonly isOffered: boolean;
  readonly sln: number;
}

/** Both ends count. */
export interface Span {
  readonly fromUs: number;
  readonly toUs: number;
}

export const WHOLE_RUN: Span = { fromUs: 0, toUs: Infinity };

export function frameAround(us: number, frameUs: number): Span {
  const fromUs = us - (us % frameUs);
  return { fromUs, toUs: fromUs + frameUs - 1 };
}

const KEPT_AT_EACH_END = 24;
const MOST_SHAPES = 20_000;
const SHAPE_DEPTH = 5;
const RECENT_OBJECTS = 20_000;
const NO_REDUCERS = [] as const;

export class History implements MemoryObserver {
  /** Every view of a program, state or model, by its object. */
  readonly actors = new Map<MemoryObject, View[]>();
  readonly onEntry: ((view: View) => void)[] = [];
  readonly onOffer: ((view: View) => void)[] = [];
  private readonly byShape = new Map<number, Sighting[]>();
  private readonly deaths = new WeakMap<MemoryObject, number>();
  private readonly codes = new Map<unknown, number>();
  private recent = new Map<ObjectId, MemoryObject>();
  private older = this.recent;
  private sorted: Sighting[] | undefined;
  private count = 0;
  private lastEntry = 0;

  constructor(private readonly executive: Executive) {
    executive.memory.observer = this;
    for (const group of executive.objects.groups) this.listenTo(group);
  }

  viewChanged(view: View): void {
    if (view.order <= this.lastEntry) return;
    this.lastEntry = view.order;
    this.entered(view);
  }

  viewEnded({ object }: View): void {
    if (object.views.length === 1) this.deaths.set(object, this.count);
  }

  groupUpdated(): void {}

  groupEnded(): void {}

  /** Oldest first. */
  get sightings(): readonly Sighting[] {
    return (this.sorted ??= [...this.byShape.values()].flat().sort(byOrder));
  }

  within({ fromUs, toUs }: Span): Sighting[] {
    return this.sightings.filter(({ atUs }) => atUs >= fromUs && atUs <= toUs);
  }

  /** One that was injected not long ago. */
  objectWith(id: ObjectId): MemoryObject | undefined {
    return this.recent.get(id) ?? this.older.get(id);
  }

  diedBefore(object: MemoryObject, { order }: Sighting): boolean {
    return (this.deaths.get(object) ?? Infinity) <= order;
  }

  private listenTo(group: Group): void {
    const route = (view: View): typeof NO_REDUCERS => {
      this.record(view, group, true);
      for (const listener of this.onOffer) listener(view);
      return NO_REDUCERS;
    };
    group.routers.push({ route });
  }

  private entered(view: View): void {
    const { object, host } = view;
    const isNewGroup = object instanceof Group && object.views.length === 1;
    if (isNewGroup && this.executive.objects.definitions[object.id] !== object) this.listenTo(object);
    if (object.cls.hasActivation) this.actors.set(object, [...(this.actors.get(object) ?? []), view]);
    if (!view.isNotification && !(view.salient && host.isOpen)) this.record(view, host, false);
    if (object.note !== undefined) this.remember(object);
    for (const listener of this.onEntry) listener(view);
  }

  private remember(object: MemoryObject): void {
    if (this.recent.size >= RECENT_OBJECTS)
      [this.older, this.recent] = [this.recent, new Map<ObjectId, MemoryObject>()];
    this.recent.set(object.id, object);
  }

  private record(view: View, group: Group, isOffered: boolean): void {
    const { object, sln } = view;
    const depth = this.byShape.size < MOST_SHAPES ? SHAPE_DEPTH : 0;
    const shape = this.shapeOf(
      object,
      object.cls.role === 'mk.rdx' ? Math.min(3, depth) : depth,
      2 * group.id + Number(isOffered),
    );
    const kept = this.byShape.get(shape) ?? [];
    if (kept.length === 0) this.byShape.set(shape, kept);
    if (kept.length === 3 * KEPT_AT_EACH_END) kept.splice(KEPT_AT_EACH_END, KEPT_AT_EACH_END);
    kept.push({ view, object, group, atUs: this.executive.nowUs, order: this.count++, isOffered, sln });
    this.sorted = undefined;
  }

  /** A hash of the classes and symbols in a value. Two shapes that collide only share their room. */
  private shapeOf(value: Value, depth: number, seed: number): number {
    if (value instanceof ObjectValue && value.cls.isSymbol && depth > 0) return mix(seed, value.id);
    if (value instanceof Atom) return mix(seed, this.codeOf(value.text));
    let hash = value instanceof Expression ? mix(seed, this.codeOf(value.cls)) : seed;
    if (depth === 0) return hash;
    for (const part of partsOf(value)) if (typeof part === 'object') hash = this.shapeOf(part, depth - 1, hash);
    return hash;
  }

  private codeOf(key: unknown): number {
    const code = this.codes.get(key) ?? -1 - this.codes.size;
    this.codes.set(key, code);
    return code;
  }
}

/** Within 30 bits, so that a map need not box it. */
function mix(hash: number, part: number): number {
  const mixed = Math.imul(hash + 1, 0x01000193) ^ Math.imul(part, 0x5bd1e995);
  return (mixed ^ (mixed >>> 15)) & 0x3fffffff;
}
