/** `icpp_pgm`: a program of the executive, named by a string. It runs and sleeps like any other. */
import type { IndexNode } from '../../terms/pattern-index.ts';
import { membersOf, Wildcard, type Value } from '../../terms/value.ts';
import type { ControllerFactory, Reducer } from '../controller.ts';
import type { View } from '../view.ts';

/** Reads its own arguments, and gives the function that takes every input of its host. */
export type NativeProgram = (view: View, args: readonly Value[]) => ((input: View) => void) | undefined;

export function nativeControllers(programs: ReadonlyMap<string, NativeProgram>): ControllerFactory {
  return (view) => {
    const [name, args] = view.object.members;
    const reduce = typeof name === 'string' ? programs.get(name)?.(view, membersOf(args)) : undefined;
    if (reduce === undefined) return undefined;
    let subscription: IndexNode<Reducer> | undefined;
    const sleep = (): void => {
      if (subscription) view.host.programs.remove(subscription, controller);
    };
    const wake = (): void => {
      subscription = view.host.programs.add(Wildcard.ONE, controller);
    };
    const controller = { order: view.order, subject: view.object, reduce, wake, sleep, end: sleep };
    return controller;
  };
}
