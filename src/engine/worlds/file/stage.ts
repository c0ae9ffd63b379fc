/** What the rules of a running world share: its state, its clock, what is still to come, and its budget. */
import type { DevicePort } from '../../executive/device.ts';
import { RunError } from '../../executive/reporter.ts';
import { PHYSICS_LIMITS } from '../../settings/physics-limits.ts';
import { RUN_LIMITS } from '../../settings/run-limits.ts';
import { WORLD_LIMITS } from '../../settings/world-limits.ts';
import type { Scope, Surroundings } from '../../terms/evaluate.ts';
import { ObjectValue, partsOf, type Site, type Value } from '../../terms/value.ts';
import { toShown } from './shown.ts';
import { WorldState } from './world-state.ts';

/** Within a frame, in this order. The rules of `every` come between the first two. */
export type Phase = 'delayed' | 'scripted' | 'readings';

export interface WorldScope extends Scope {
  readonly surroundings: Stage;
  /** Present in the rule of a command. */
  readonly answer?: { args: readonly Value[] | undefined; refusal: Site };
}

/** What moves the things of a world by itself, and gives the agent senses of its own. It works through the state. */
export interface Mechanics {
  /** Why an attribute cannot take a value, as a clause. */
  faultOf(thing: ObjectValue, attribute: string, value: Value): string | undefined;
  changed(thing: ObjectValue, attribute: string): void;
  /** Goes through the time of one frame. */
  step(): void;
  /** Takes in what the rules have changed. */
  settle(): void;
  sense(): void;
  end(): void;
}

export class Stage implements Surroundings {
  readonly state = new WorldState();
  /** The latest frame whose changes have begun. */
  frame = -1;
  /** That of the frame, or of the command that is being obeyed. */
  nowUs = 0;
  /** The earliest frame whose readings the agent has yet to get. */
  unsensedFrame = 0;
  /** Of the statement that is being carried out. */
  site: Site = 0;
  /** What the current rule does beyond the state, which must wait until the rule is known to stand. */
  effects: (() => void)[] = [];
  mechanics: Mechanics | undefined;
  private readonly made = new Map<string, ObjectValue>();
  private readonly madeCounts = new Map<string, number>();
  private stepsLeft = 0;
  private waiting = 0;
  private readonly agenda: Record<Phase, Map<number, (() => void)[]>> = {
    delayed: new Map(),
    scripted: new Map(),
    readings: new Map(),
  };

  constructor(
    readonly port: DevicePort,
    private readonly ownThings: ReadonlyMap<string, ObjectValue>,
  ) {}

  named(name: string): ObjectValue | undefined {
    return this.ownThings.get(name) ?? this.made.get(name) ?? this.port.labelled(name);
  }

  /** A thing of the world's own, whose name is `stem` and the next number that is free. */
  make(stem: string): ObjectValue {
    if (this.made.size >= PHYSICS_LIMITS.made) this.exceed(`makes more than ${PHYSICS_LIMITS.made} things`);
    let count = (this.madeCounts.get(stem) ?? 0) + 1;
    while (this.named(stem + count)) count++;
    const thing = new ObjectValue(this.port.classNamed('ent')!, [1], this.site, -1, stem + count);
    this.madeCounts.set(stem, count);
    this.made.set(stem + count, thing);
    return thing;
  }

  random(): number {
    return this.port.random();
  }

  nextFrame(): void {
    this.nowUs = ++this.frame * this.port.frameUs;
    this.stepsLeft = WORLD_LIMITS.stepsPerFrame;
  }

  spend(steps: number): void {
    if ((this.stepsLeft -= steps) < 0) this.exceed(`takes more than ${WORLD_LIMITS.stepsPerFrame} steps in one frame`);
  }

  /** Each part of a value is a step, or one that holds another twice could grow too large to compare or print. */
  weigh(value: Value, depth: number = 0): void {
    this.spend(1);
    if (typeof value !== 'object' || value instanceof ObjectValue) return;
    if (depth > RUN_LIMITS.valueNesting) this.exceed(`nests a value more than ${RUN_LIMITS.valueNesting} deep`);
    for (const part of partsOf(value)) this.weigh(part, depth + 1);
  }

  schedule(phase: Phase, frame: number, task: () => void): void {
    if (++this.waiting > WORLD_LIMITS.waiting) this.exceed(`has more than ${WORLD_LIMITS.waiting} delays under way`);
    const tasks = this.agenda[phase].get(frame);
    if (tasks) tasks.push(task);
    else this.agenda[phase].set(frame, [task]);
  }

  takeDue(phase: Phase, frame: number): readonly (() => void)[] {
    const tasks = this.agenda[phase].get(frame) ?? [];
    this.agenda[phase].delete(frame);
    this.waiting -= tasks.length;
    return tasks;
  }

  /** Lets what the current rule has done stand. */
  commit(): void {
    const { port, state, effects } = this;
    const changes = state.commit();
    if (this.mechanics) for (const [thing, name] of changes) this.mechanics.changed(thing, name);
    if (port.isWatched) {
      for (const [thing, name] of changes) port.show(toShown(thing) as string, name, toShown(state.get(thing, name)));
    }
    this.effects = [];
    for (const effect of effects) effect();
  }

  undo(): void {
    this.state.undo();
    this.effects = [];
  }

  private exceed(excess: string): never {
    throw new RunError('world-limit', this.site, `The world ${excess.replace(/\B(?=(\d{3})+\b)/g, ',')}.`);
  }
}
