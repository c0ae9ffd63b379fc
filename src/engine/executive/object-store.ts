import { WORK_COSTS } from '../settings/work-costs.ts';
import type { Claim } from '../terms/claim.ts';
import type { ReplicodeClass, StandardClass } from '../terms/classes.ts';
import { Timestamp } from '../terms/time.ts';
import { Expression, type ObjectId, type Site, type Value } from '../terms/value.ts';
import { Group } from './group.ts';
import { MarkerIndex } from './markers.ts';
import type { Meter } from './meter.ts';
import { MemoryObject } from './object.ts';

/** A list that grows would keep room for 17 more members for as long as the object lives. */
function withThreshold(members: readonly Value[]): Value[] {
  return members.toSpliced(members.length, 0, 1);
}

/** A prime, so that round times spread over all places. */
const RECENT_TIMES = 31;

/** The operators that learned guards are made of. */
export type GuardOperator = 'add' | 'sub' | 'mul' | 'div' | 'id' | 'equ' | 'lse' | 'gtr' | 'dis' | 'min' | 'max';

/** Makes a run's objects, numbers them, and knows which exist. */
export class ObjectStore {
  readonly definitions: MemoryObject[] = [];
  /** The living groups that have been defined or injected, in that order. */
  readonly groups = new Set<Group>();
  readonly markers = new MarkerIndex(() => this.living());
  /** Every object that got a number, if the run keeps them past their death. */
  readonly history: MemoryObject[] | undefined;
  private labels: Map<string | undefined, MemoryObject> | undefined = undefined;
  private readonly definedLater = new Map<ObjectId, MemoryObject>();
  private idCount = 0;
  private numberCount = 0;
  private fact: ReplicodeClass | undefined = undefined;
  private readonly timestamps = Array.from({ length: RECENT_TIMES }, () => new Timestamp(0));

  constructor(
    readonly classes: ReadonlyMap<string, ReplicodeClass>,
    private readonly meter: Meter,
    keepsHistory: boolean,
  ) {
    this.history = keepsHistory ? [] : undefined;
  }

  /** The compiler has checked that the standard classes and operators exist. */
  classNamed(name: StandardClass | GuardOperator): ReplicodeClass {
    const cls = this.classes.get(name);
    if (cls === undefined) throw new Error(`The program lacks the standard class ${name}.`);
    return cls;
  }

  labelled(label: string): MemoryObject | undefined {
    return this.byLabel.get(label);
  }

  /** An object that an edit adds to a running agent. It is known by its label, but is not among `definitions`. */
  define(expression: Expression, label: string | undefined): MemoryObject {
    const object = this.create(expression, label);
    this.byLabel.set(label, object);
    this.definedLater.set(object.id, object);
    return object;
  }

  /** At the start or since. */
  defined(id: ObjectId): MemoryObject | undefined {
    return this.definitions[id] ?? this.definedLater.get(id);
  }

  /** For what the trace must tell apart but no object stands for. */
  nextId(): ObjectId {
    return this.idCount++;
  }

  /** An object's `psln_thr`, ratings and group numbers change, so it gets its own list of members. */
  create({ cls, members, site }: Expression, label?: string): MemoryObject {
    return this.adopt(cls, members.slice(), site, label);
  }

  /** A new object of a standard class, with a `psln_thr` of 1. */
  make(name: StandardClass, ...members: Value[]): MemoryObject {
    return this.adopt(this.classNamed(name), withThreshold(members), 0, undefined);
  }

  /** The same, written in place: a part of another object. */
  inline(name: StandardClass, ...members: Value[]): Expression {
    return new Expression(this.classNamed(name), withThreshold(members));
  }

  inlineFact({ negated, payload, afterUs, beforeUs, confidence }: Claim): Expression {
    const members = [payload, this.timestampAt(afterUs), this.timestampAt(beforeUs), confidence, 1];
    return new Expression(negated ? this.classNamed('|fact') : (this.fact ??= this.classNamed('fact')), members);
  }

  makeFact(claim: Claim): MemoryObject {
    const { cls, members } = this.inlineFact(claim);
    return this.adopt(cls, members, 0, undefined);
  }

  /** The object has been defined, or is getting its first view. */
  register(object: MemoryObject): void {
    object.number = this.numberCount++;
    this.history?.push(object);
    this.markers.add(object);
    if (object instanceof Group) this.groups.add(object);
  }

  forget(object: MemoryObject): void {
    this.markers.remove(object);
    if (object instanceof Group) this.groups.delete(object);
  }

  /** In order of their numbers. This visits every view. */
  living(): MemoryObject[] {
    const objects = new Set(this.definitions.filter((object) => !object.dead));
    for (const group of this.groups) for (const view of group.hosted) objects.add(view.object);
    return [...objects].sort((a, b) => (a.number ?? 0) - (b.number ?? 0));
  }

  /** The facts of a frame have few times among them, whose timestamps would otherwise be a third of their size. */
  private timestampAt(us: number): Timestamp {
    const place = (us >>> 0) % RECENT_TIMES;
    const recent = this.timestamps[place]!;
    return recent.us === us ? recent : (this.timestamps[place] = new Timestamp(us));
  }

  private get byLabel(): Map<string | undefined, MemoryObject> {
    return (this.labels ??= new Map(this.definitions.map((object) => [object.label, object])));
  }

  private adopt(cls: ReplicodeClass, members: Value[], site: Site, label: string | undefined): MemoryObject {
    const id = this.idCount++;
    const object =
      cls.role === 'grp' ? new Group(cls, members, site, id, label) : new MemoryObject(cls, members, site, id, label);
    object.isForShow = this.meter.isShowing;
    this.meter.spend(WORK_COSTS.object);
    return object;
  }
}
