/** Explains a name that means nothing where it stands. */
import type { Form } from '../preprocess/form.ts';
import type { Note } from '../reporter.ts';
import { literalAdvice } from '../syntax/literal.ts';
import type { Word } from '../syntax/words.ts';
import { quote } from '../wording.ts';
import type { Context } from './context.ts';

const KEYWORDS = ['nil', 'true', 'false', 'forever', 'this'];

export function reportUnknownName(context: Context, form: Form, word: Word): void {
  const { scope, macros, declarations, reporter } = context;
  const name = quote(word.text);
  const global = scope.global(word);
  const advice = literalAdvice(word.text);
  if (global?.meaning === 'faulty') return reporter.consequence();
  if (global !== undefined) {
    const note: Note = { site: global.site, message: 'It is defined here.' };
    const message = `${name} is defined further down. Move its definition above this use.`;
    return reporter.error('used-before-definition', message, form, note);
  }
  if (advice !== undefined) return reporter.error('bad-literal', `${name} is not a valid literal. ${advice}`, form);
  if (declarations.heads.has(word.text)) {
    return reporter.error(
      'unknown-name',
      `${name} is no value. Write it with its members, as in (${word.text} …).`,
      form,
    );
  }
  reportUnknown(context, form, 'unknown-name', `Nothing named ${name} is defined here.`, word, () =>
    scope.names().concat([...macros.names], KEYWORDS),
  );
}

export function reportUnknownFunction(context: Context, form: Form): void {
  const message = `No !dfn declares a device function ${quote(form.word.text)}.`;
  reportUnknown(context, form, 'unknown-function', message, form.word, () => [
    ...context.declarations.functions.keys(),
  ]);
}

export function reportUnknownClass(context: Context, form: Form, word: Word): void {
  const { declarations, macros } = context;
  const message = `There is no class, operator or macro ${quote(word.text)}.`;
  reportUnknown(context, form, 'unknown-class', message, word, () => [...declarations.heads.keys(), ...macros.names]);
}

function reportUnknown(
  { files, declarations, reporter }: Context,
  form: Form,
  code: string,
  message: string,
  word: Word,
  candidates: () => readonly string[],
): void {
  // The file that could not be read may well define the name.
  if (files.isIncomplete || declarations.faulty.has(word.text)) reporter.consequence();
  else reporter.misspelt(code, message, form, word.text, reporter.nearest(word.text, candidates));
}
