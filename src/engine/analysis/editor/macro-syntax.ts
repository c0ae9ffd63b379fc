/** Macros as they are written, and what a name at the head of an expression comes to through them. */
import type { Declaration } from '../../language/preprocess/declarations.ts';
import type { Form } from '../../language/preprocess/form.ts';
import { isExpression, NodeKind, type SyntaxNode } from '../../language/syntax/tree.ts';
import type { Analysis } from './analysis.ts';
import { firstWord, type Written } from './syntax.ts';

/** A macro may use itself, so every walk through macros is bounded. */
const MOST_ALIASES = 16;

export interface Macro extends Written {
  readonly parameters: readonly string[];
  readonly body: SyntaxNode | undefined;
}

/** Takes apart a `!def` or a `!counter`. */
export function macroAt({ tree, node }: Written): Macro {
  const [signature, body] = tree.children(node);
  const names = signature === undefined ? [] : tree.children(signature).slice(1);
  return { tree, node, parameters: names.map((name) => tree.word(name).text), body };
}

/** The definition in effect at `use`, or else the last of that name. */
export function macroNamed(analysis: Analysis, name: string, use?: Written): Macro | undefined {
  const site = use && analysis.names.resolutions.expansions.get(use.tree.site(use.node))?.definition;
  const written = site === undefined ? analysis.macros.get(name) : analysis.writtenAt(site);
  return written && macroAt(written);
}

/** The class, operator or macro with parameters that a head stands for, past aliases such as `+`. */
export function calleeNamed(analysis: Analysis, head: string | undefined): Declaration | Macro | undefined {
  let name = head;
  for (let step = 0; name !== undefined && step < MOST_ALIASES; step++) {
    const macro = macroNamed(analysis, name);
    if (macro === undefined) return analysis.head(name);
    if (macro.parameters.length > 0) return macro;
    const { tree, body } = macro;
    name = body !== undefined && tree.kind(body) === NodeKind.Word ? tree.word(body).text : undefined;
  }
  return undefined;
}

/** The term that a term comes to once the macros at its top are replaced by their bodies. */
export function resultOf(analysis: Analysis, term: Written): Written {
  let current = term;
  for (let step = 0; step < MOST_ALIASES; step++) {
    const { tree, node } = current;
    const isCall = isExpression(tree.kind(node));
    const name = isCall ? firstWord(current) : tree.kind(node) === NodeKind.Word ? tree.word(node).text : undefined;
    const macro = name === undefined ? undefined : macroNamed(analysis, name);
    if (macro?.body === undefined || isCall !== macro.parameters.length > 0) break;
    current = { tree: macro.tree, node: macro.body };
  }
  return current;
}

/** The class or operator of an expression, through macros. */
export function classOfTerm(analysis: Analysis, term: Written): Declaration | undefined {
  const result = resultOf(analysis, term);
  const callee = isExpression(result.tree.kind(result.node)) ? calleeNamed(analysis, firstWord(result)) : undefined;
  return callee !== undefined && 'cls' in callee ? callee : undefined;
}

export function printForm({ kind, word, items }: Form): string {
  const inner = items.map(printForm).join(' ');
  switch (kind) {
    case 'expression':
      return `(${inner})`;
    case 'set':
      return items.length === 0 ? '|[]' : `[${inner}]`;
    case 'label':
    case 'variable':
      return `${word.text}:${inner}`;
    case 'wildcard':
      return ':';
    case 'rest':
      return '::';
    case 'faulty':
      return '…';
    case 'word':
    case 'parameter':
      return word.text;
  }
}
