import { counted } from '../../../language/wording.ts';
import { printValue } from '../../../terms/print.ts';
import { isProgram, Wildcard } from '../../../terms/value.ts';
import type { Fix } from '../../edits.ts';
import type { Rule } from '../rule.ts';
import { argumentName, type ArgumentList } from '../study/argument-order.ts';
import { fix, insertInto, removeFrom } from '../text/editing.ts';
import type { Written } from '../text/source.ts';
import { nameOf } from '../text/words.ts';

/** An `icst` or `imdl` lists more or fewer values than its state or model has. */
export const instanceArguments: Rule = {
  code: 'instance-arguments',
  severity: 'error',
  *check(study) {
    for (const list of study.instances.miscounted) {
      const { owner, instance, target, isTemplate, args, parameters } = list;
      const at = study.source.of(owner.definition, args);
      const has = `${isTemplate ? 'has a template of' : 'exposes'} ${counted(parameters.length, 'value')}`;
      const wanted = printValue(parameters, { declaring: true });
      const count = args.filter((arg) => arg !== Wildcard.REST).length;
      yield {
        at,
        message: `${nameOf(target)} ${has}, ${wanted}, but this ${instance.cls.name} lists ${count}, so it never matches.`,
        related: [{ at: study.source.name(study.definitionOf(target)), message: 'It is defined here.' }],
        fixes: [args.length < parameters.length ? addMissing(list, at) : removeExtra(list, at)],
      };
    }
  },
};

function addMissing({ owner, args, parameters }: ArgumentList, at: Written): Fix | undefined {
  const missing = leftOver(parameters.map(argumentName), args.map(argumentName));
  // In a program a second `x:` would hide the first.
  const texts = missing.map((index) =>
    isProgram(owner.code) ? ':' : printValue(parameters[index]!, { declaring: true }),
  );
  const edits =
    args.length === 0 ? [insertInto(at, 0, texts)] : missing.map((index, i) => insertInto(at, index - i, [texts[i]!]));
  return missing.length === 0 ? undefined : fix(`Insert ${texts.join(' ')}`, edits);
}

function removeExtra({ args, parameters }: ArgumentList, at: Written): Fix | undefined {
  const extra = leftOver(args.map(argumentName), parameters.map(argumentName));
  const title = `Remove ${extra.map((index) => printValue(args[index]!, { declaring: true })).join(' ')}`;
  // The white space between two neighbours would be removed twice.
  return extra[0] === 0 && extra[1] === 1
    ? undefined
    : fix(
        title,
        extra.map((index) => removeFrom(at, index)),
      );
}

/** The indices in `longer` that `shorter` skips. None, if the names do not tell. */
function leftOver(longer: readonly (string | undefined)[], shorter: readonly (string | undefined)[]): number[] {
  const skipped: number[] = [];
  for (const [index, name] of longer.entries()) {
    const next = index - skipped.length;
    if (next === shorter.length || name === undefined || name !== shorter[next]) skipped.push(index);
  }
  return skipped.length === longer.length - shorter.length ? skipped : [];
}
