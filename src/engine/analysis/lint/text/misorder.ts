import { printValue } from '../../../terms/print.ts';
import type { Report } from '../rule.ts';
import type { Misorder } from '../study/instances.ts';
import type { Study } from '../study/study.ts';
import { fix, reorder } from './editing.ts';
import { nameOf } from './words.ts';

/** `explain` is told what the state or model expects, and the list put right. */
export function reportMisorder(
  study: Study,
  { list, order, rivals }: Misorder,
  explain: (expected: string, right: string) => string,
): Report {
  const { source } = study;
  const { owner, target, isTemplate, args, parameters } = list;
  const members = args.map((_, index) => source.member(owner.definition, args, index));
  const reordered = order.map((index) => args[index]!);
  const right = printValue(reordered, { declaring: true });
  const expected = `${nameOf(target)} ${isTemplate ? 'takes' : 'exposes'} ${printValue(parameters, { declaring: true })}`;
  return {
    at: source.of(owner.definition, args),
    message: explain(expected, right),
    related: [
      { at: source.name(study.definitionOf(target)), message: 'It is defined here.' },
      ...rivals.map((rival) => ({
        at: source.of(owner.definition, rival.args),
        message: 'This list uses them the other way round.',
      })),
    ],
    fixes: [fix(`Reorder to ${right}`, reorder(members, order))],
  };
}
