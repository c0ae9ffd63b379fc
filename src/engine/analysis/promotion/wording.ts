/** A promoted state or model as text, under a comment that says it in words. */
import { Rating } from '../../reasoning/model.ts';
import { printExpression, printValue } from '../../terms/print.ts';
import { membersOf, type ObjectValue, type Value } from '../../terms/value.ts';
import { schemaText, TRUSTED } from '../authoring/layout.ts';
import { codeText } from '../lint/text/words.ts';
import { readingOf } from '../reading.ts';
import { schemaOf } from '../schemas.ts';

/** ASCII is the same in every encoding that the file may have. Three dots would continue the comment. */
const PLAIN_SIGNS: Readonly<Record<string, string>> = {
  '’': "'",
  '−': '-',
  '×': '*',
  '÷': '/',
  '≠': '<>',
  '≥': '>=',
  '≤': '<=',
  '…': ' etc',
};

function commentOn(object: ObjectValue): string {
  const reading = readingOf(schemaOf(object)).replace(/[’−×÷≠≥≤…]/g, (sign) => PLAIN_SIGNS[sign]!);
  return `; ${object.cls.role === 'cst' ? `Holds when ${reading}` : reading}.`;
}

export function definitionText(object: ObjectValue, views: string, keepsRatings: boolean): string {
  const { cls, members, label = '' } = object;
  if (!cls.isSchema) return `${label}:${printExpression(object)} |[]`;
  const [template = [], patterns = [], forward = [], backward = [], outputs = []] = members.map(membersOf);
  const declaring = (value: Value): string => printValue(value, { declaring: true });
  const ratings = members.slice(Rating.STRENGTH, Rating.PREVIOUS_RATE + 1).map(codeText);
  const text = schemaText(cls.role === 'cst' ? 'cst' : 'mdl', label, {
    template: template.map(declaring),
    patterns: patterns.map(declaring),
    forward: forward.map(codeText),
    backward: backward.map(codeText),
    outputs: outputs.map(codeText),
    ratings: keepsRatings ? ratings.join(' ') : TRUSTED,
    views,
  });
  return `${commentOn(object)}\n${text}`;
}
