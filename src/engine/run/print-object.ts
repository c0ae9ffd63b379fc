/** An object and its views as a definition, laid out as OpenAERA reads it. */
import { printExpression, printValue, type PrintStyle } from '../terms/print.ts';
import { type Expression, isSet, membersOf, type Value } from '../terms/value.ts';

const INDENT = '   ';

function block(members: Value | undefined, style: PrintStyle): string {
  if (members !== undefined && !isSet(members)) return printValue(members, style);
  const lines = membersOf(members).map((member) => `\n${INDENT}${printValue(member, style)}`);
  return lines.length === 0 ? '|[]' : `[]${lines.join('')}`;
}

/** States, models and programs get a line for each pattern, guard and production. */
export function printObject(object: Expression, style: PrintStyle): string {
  const { cls, members } = object;
  if (!cls.isSchema && cls.role !== 'pgm' && cls.role !== '|pgm') return printExpression(object, style);
  const patternStyle = { ...style, declaring: cls.isSchema };
  const [template = [], patterns, ...rest] = members;
  const tail = rest.slice(2).map((member) => printValue(member, style));
  const head = `(${cls.name} ${printValue(template, patternStyle)} ${block(patterns, patternStyle)}`;
  return [head, block(rest[0], style), block(rest[1], style), `${tail.join(' ')})`].join('\n');
}

/** Each view is given as its members. */
export function printViews(views: readonly (readonly Value[])[], style: PrintStyle): string {
  return block(views, style);
}
