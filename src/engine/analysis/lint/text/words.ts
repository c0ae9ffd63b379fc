/** Values in the author's words, for messages and for new text. */
import type { SyntaxTree } from '../../../language/syntax/tree.ts';
import { quote } from '../../../language/wording.ts';
import { printValue } from '../../../terms/print.ts';
import { ObjectValue, type Expression, type Value } from '../../../terms/value.ts';

/** The standard library's macros for operators. */
const SIGNS: Readonly<Record<string, string>> = {
  add: '+',
  sub: '-',
  mul: '*',
  div: '/',
  equ: '=',
  neq: '<>',
  gtr: '>',
  lsr: '<',
  gte: '>=',
  lse: '<=',
};

const LONGEST_SHOWN = 100;

export function signOf({ cls }: Expression): string {
  return Object.hasOwn(SIGNS, cls.name) ? SIGNS[cls.name]! : cls.name;
}

export function codeText(value: Value): string {
  return printValue(value).replace(/"[^"]*"|\(_now\)|\(([a-z]{3}) /g, (match: string, name: string | undefined) => {
    if (match === '(_now)') return 'now';
    return name !== undefined && Object.hasOwn(SIGNS, name) ? `(${SIGNS[name]} ` : match;
  });
}

/** For a message. */
export function shown(value: Value | undefined): string {
  const text = codeText(value ?? null);
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
}

export function nameOf(object: Expression): string {
  return object instanceof ObjectValue && object.label !== undefined ? quote(object.label) : `this ${object.cls.name}`;
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `"a"`, `"a" and "b"`, `"a", "b" and "c"` */
export function listed(things: readonly { readonly name: string }[]): string {
  const names = things.map(({ name }) => quote(name));
  return names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names.at(-1)}` : names.join('');
}

/** Makes up names that none of the Masterplan's files has, and none twice. */
export class NewNames {
  private taken: Set<string> | undefined;
  private readonly counts = new Map<string, number>();

  constructor(private readonly trees: readonly SyntaxTree[]) {}

  after(stem: string): string {
    const taken = (this.taken ??= this.wordsInUse());
    let count = this.counts.get(stem) ?? 1;
    let name = stem;
    while (taken.has(name)) name = `${stem}_${++count}`;
    this.counts.set(stem, count);
    taken.add(name);
    return name;
  }

  /** All files share one table of words, whose ids are dense. */
  private wordsInUse(): Set<string> {
    const texts = new Set<string>();
    const words = this.trees[0]?.words;
    for (let id = 1; words?.byId(id).id === id; id++) texts.add(words.byId(id).text);
    return texts;
  }
}
