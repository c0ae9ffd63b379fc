/** The world's state as the simulation reads and writes it. What is read has passed `physicalFault`. */
import { RunError } from '../../executive/reporter.ts';
import { PHYSICAL_DEFAULTS } from '../../language/world/physical.ts';
import { equalValues } from '../../terms/equality.ts';
import { Expression, ObjectValue, type Site, type Value } from '../../terms/value.ts';
import type { Stage } from '../file/stage.ts';
import { rounded, vector, type Rotation, type Vector } from '../../terms/space.ts';

export class Attributes {
  /** Where each thing was last made a body or a joint. */
  readonly sites = new WeakMap<ObjectValue, Site>();
  private readonly classes;

  constructor(readonly stage: Stage) {
    const [vec2, vec3, quat] = ['vec2', 'vec3', 'quat'].map((name) => stage.port.classNamed(name));
    this.classes = { vec2: vec2!, vec3: vec3!, quat: quat! };
  }

  get(thing: ObjectValue, name: string): Value | undefined {
    return this.stage.state.get(thing, name);
  }

  number(thing: ObjectValue, name: string): number {
    const defaults: Partial<Record<string, number>> = PHYSICAL_DEFAULTS;
    return (this.get(thing, name) as number | undefined) ?? defaults[name] ?? 0;
  }

  /** A number stands for all three parts, and a vec2 has `z` for its last. */
  vector(thing: ObjectValue, name: string, z: number = 0): Vector | undefined {
    const value = this.get(thing, name);
    if (typeof value === 'number') return vector(value, value, value);
    if (!(value instanceof Expression)) return undefined;
    const parts = value.members as number[];
    return vector(parts[0]!, parts[1]!, parts[2] ?? z);
  }

  vectorOrDefault(thing: ObjectValue, name: 'size' | 'color'): Vector {
    const each = PHYSICAL_DEFAULTS[name];
    return this.vector(thing, name) ?? vector(each, each, each);
  }

  rotation(thing: ObjectValue): Rotation | undefined {
    const value = this.get(thing, 'orientation');
    if (!(value instanceof Expression)) return undefined;
    const parts = value.members as number[];
    const norm = Math.hypot(...parts);
    const [w = 1, x = 0, y = 0, z = 0] = norm === 0 ? [] : parts.map((part) => part / norm);
    return { w, x, y, z };
  }

  thing(thing: ObjectValue, name: string): ObjectValue | undefined {
    const value = this.get(thing, name);
    return value instanceof ObjectValue ? value : undefined;
  }

  set(thing: ObjectValue, name: string, value: Value | undefined): void {
    const old = this.get(thing, name);
    const isSame = old === undefined || value === undefined ? old === value : equalValues(old, value);
    if (!isSame) this.stage.state.set(thing, name, value);
  }

  vec2({ x, y }: Vector): Expression {
    return new Expression(this.classes.vec2, [rounded(x), rounded(y)]);
  }

  vec3({ x, y, z }: Vector): Expression {
    return new Expression(this.classes.vec3, [rounded(x), rounded(y), rounded(z)]);
  }

  quat({ w, x, y, z }: Rotation): Expression {
    return new Expression(this.classes.quat, [w, x, y, z].map(rounded));
  }

  fail(thing: ObjectValue, fault: string): never {
    throw new RunError('bad-scene', this.sites.get(thing) ?? thing.site, `"${thing.label}" ${fault}.`);
  }
}
