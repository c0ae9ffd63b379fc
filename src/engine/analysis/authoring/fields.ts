/** What an author has typed into a form, as Replicode. A field can never reach outside its own place in the text. */
import { memoize } from 'es-toolkit';
import { readLiteral } from '../../language/syntax/literal.ts';
import { quote } from '../../language/wording.ts';
import { printValue } from '../../terms/print.ts';
import { Duration } from '../../terms/time.ts';
import { Variable, type ObjectValue, type Value } from '../../terms/value.ts';
import { rewrite } from '../../terms/variables.ts';
import type { Analysis } from '../editor/analysis.ts';
import { inherited } from './counterparts.ts';
import type { Fact } from './gesture.ts';
import { factText } from './layout.ts';
import { parametersOf, timingsOf } from './leaves.ts';
import { refuse } from './refusal.ts';
import { mapWords, wordsIn, type VariableNames } from './words.ts';

export function term(field: string): string {
  const text = field.trim();
  let outside = text.replace(/"[^"\r\n]*"/g, 's');
  if (/[;"!]/.test(outside)) refuse(`${quote(text)} cannot hold a comment, a directive or an open string.`);
  for (let last = ''; outside !== last;)
    [last, outside] = [outside, outside.replace(/\([^()[\]]*\)|\[[^()[\]]*\]/g, '§')];
  if (!/^(?:[^\s()[\]§]+|(?:[^\s()[\]§]+:)?\|?§)$/.test(outside))
    refuse(text === '' ? 'A value is missing.' : `${quote(text)} must be one value, with all its brackets closed.`);
  return text;
}

export function duration(field: string): string {
  const text = field.replace(/\s+/g, '');
  const value = readLiteral(text)?.value;
  return value instanceof Duration && value.us > 0 ? text : refuse(`${quote(field)} is not a duration, such as 300ms.`);
}

export function isVariable(analysis: Analysis, word: string): boolean {
  const isName = analysis.isTaken(word) || analysis.head(word) || analysis.names.declarations.functions.has(word);
  return /^\p{Lu}[^.]*$/u.test(word) && !isName;
}

/** In order, and each once. */
export function variablesIn(analysis: Analysis, text: string): string[] {
  const declared = new Set(wordsIn(text, true).filter((word) => !/^-?\d/.test(word)));
  return wordsIn(text).filter((word) => declared.has(word) || isVariable(analysis, word));
}

/** For the template or a pattern of a state or model, where every variable has a colon. */
export function declaring(analysis: Analysis, text: string): string {
  return mapWords(text, (word, isDeclared) => (!isDeclared && isVariable(analysis, word) ? `${word}:` : word));
}

/** Where values are used, no variable has a colon. */
export function using(text: string): string {
  return text.replace(/(?<=(?:^|[\s([])\p{L}[^\s:]*):(?=[\s)\]]|$)/gu, '');
}

export function termOrAnything(field: string | undefined): string {
  return field === undefined || field.trim() === '' ? ':' : term(field);
}

export function instanceText(target: ObjectValue, argumentFor: (variable: Variable) => string): string {
  const fill = (node: Value): Value | undefined =>
    node instanceof Variable ? new Variable(argumentFor(node), 0) : undefined;
  const lists = parametersOf(target).map((list) => printValue(rewrite(list, fill)));
  return `(i${target.cls.name} ${target.label} ${lists.join(' ')} : :)`;
}

/** An instance shares its variables by name with the definition that it is put in, but not its times. */
export function sharedInstance(
  target: ObjectValue,
  names: VariableNames,
  kept?: ReadonlyMap<string, Variable>,
): string {
  const timings = timingsOf(target);
  const nameFor = memoize((variable: Variable) => (timings.has(variable) ? names.take(variable.name) : variable.name));
  return instanceText(target, (variable) => `${kept?.get(variable.name)?.name ?? nameFor(variable)}:`);
}

export function payloadText(analysis: Analysis, fact: Fact, names: VariableNames, replaced?: Value): string {
  if ('raw' in fact) return term(fact.raw);
  if ('command' in fact) return `(cmd ${term(fact.command)} [${(fact.args ?? []).map(termOrAnything).join(' ')}] :)`;
  if ('attribute' in fact)
    return `(mk.val ${termOrAnything(fact.object)} ${term(fact.attribute)} ${termOrAnything(fact.value)} :)`;
  const target = analysis.objectNamed(fact.instance);
  if (!target?.cls.isSchema) refuse(`${quote(fact.instance)} is no state or model.`);
  return sharedInstance(target, names, replaced === undefined ? undefined : inherited(analysis, target, replaced));
}

export function holds(fact: Fact): boolean {
  return !('negated' in fact && fact.negated === true);
}

export function patternText(
  analysis: Analysis,
  fact: Fact,
  timings: readonly string[],
  names: VariableNames,
  replaced?: Value,
): string {
  return declaring(analysis, factText(payloadText(analysis, fact, names, replaced), timings, holds(fact)));
}

/** The variables that the author has written in the fields of some facts. */
export function variablesOfFacts(analysis: Analysis, facts: readonly Fact[]): string[] {
  const fields = facts.flatMap((fact) => Object.values(fact).flat());
  return variablesIn(analysis, fields.filter((field) => typeof field === 'string').join(' '));
}
