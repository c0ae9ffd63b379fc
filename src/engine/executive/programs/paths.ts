/** `x.member`, `x.vw.sln`, `this.tsc`: reading along a path, and changing what it ends in. */
import { clamp } from '../../terms/control.ts';
import { compileCode, fail, type Evaluate } from '../../terms/evaluate.ts';
import { printValue } from '../../terms/print.ts';
import { partsOf, Path, type PathStep, type Value } from '../../terms/value.ts';
import { scheduleUpdate } from '../group-update.ts';
import { Group } from '../group.ts';
import { MemoryObject } from '../object.ts';
import type { View } from '../view.ts';
import type { ProgramScope } from './scope.ts';

const STATISTIC = /^(avg|high|low)_(sln|act)$/;
const CONTROL_VALUE = /(^|_)(sln|act|vis)(_thr)?$/;

/** A view as a value. It remembers the view, so that `mod` and `set` can reach it. */
class ViewValue extends Array<Value> {
  view: View | undefined;
  static override get [Symbol.species](): ArrayConstructor {
    return Array;
  }
}

export function viewValue(view: View): readonly Value[] {
  const value = new ViewValue();
  value.push(...view.toMembers());
  value.view = view;
  return value;
}

export function compilePath(path: Path): Evaluate<ProgramScope> {
  const root: Evaluate<ProgramScope> = path.root === 'this' ? (scope) => scope.self.object : compileCode(path.root);
  const explain = (): string => `${printValue(path)} has no value`;
  return (scope) => {
    let value = root(scope);
    for (const step of path.steps) if (value !== undefined) value = follow(value, step, scope);
    return value === undefined ? fail(scope, 0, explain) : value;
  };
}

function follow(value: Value, step: PathStep, scope: ProgramScope): Value | undefined {
  if (step.kind === 'member') {
    if (value instanceof Group && STATISTIC.test(step.name)) value.refreshStatistics();
    return partsOf(value)[step.index];
  }
  if (!(value instanceof MemoryObject)) return undefined;
  if (step.kind === 'mks') return scope.surroundings.objects.markers.of(value);
  if (step.kind === 'vws') return value.views.map(viewValue);
  const view = value === scope.self.object ? scope.self : scope.inputs.findLast(({ object }) => object === value);
  return view && viewValue(view);
}

/** Carries out a `mod` or `set`. */
export type Adjust = (how: 'mod' | 'set', amount: number) => void;

const changeNothing: Adjust = () => {};

/** What `mod` or `set` on a path would do. A path to anything that cannot change does nothing. */
export function compileAdjuster(path: Value | undefined): (scope: ProgramScope) => Adjust | undefined {
  const last = path instanceof Path ? path.steps.at(-1) : undefined;
  if (!(path instanceof Path) || last?.kind !== 'member') return () => changeNothing;
  const ownerOf = compilePath(new Path(path.root, path.steps.slice(0, -1)));
  return (scope) => {
    const owner = ownerOf(scope);
    return owner === undefined ? undefined : (how, amount) => adjust(scope, owner, last.name, how, amount);
  };
}

function adjust(scope: ProgramScope, owner: Value, name: string, how: 'mod' | 'set', amount: number): void {
  if (owner instanceof ViewValue) {
    const { view } = owner;
    if (name === 'sln' || name === 'res' || name === view?.levelName) view?.[how](name, amount);
  } else if (owner instanceof MemoryObject && name === 'psln_thr') {
    const old = owner.members.at(-1);
    const value = how === 'mod' && typeof old === 'number' ? old + amount : amount;
    owner.members[owner.members.length - 1] = clamp(value, 0, 1);
  } else if (owner instanceof Group) {
    owner.adjust(name, how, amount);
    scheduleUpdate(scope.surroundings, owner);
  }
}

/** Whether code reads a number that is stored with the rounding of control values. */
export function readsControlValue(code: Value | undefined): boolean {
  const last = code instanceof Path ? code.steps.at(-1) : undefined;
  return last?.kind === 'member' && CONTROL_VALUE.test(last.name);
}
