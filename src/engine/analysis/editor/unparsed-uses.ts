/** Names in text that the compiler passes over, where the spelling has to do: dropped lines, and expectations. */
import { splitPath } from '../../language/check/paths.ts';
import type { Span } from '../../language/sources.ts';
import { commentEnd, Lexer, Token } from '../../language/syntax/lexer.ts';
import { NodeKind, type SyntaxTree } from '../../language/syntax/tree.ts';
import type { Analysis } from './analysis.ts';
import type { Mention } from './mentions.ts';
import { isLocal } from './navigation.ts';
import { isInCode, topLevel } from './syntax.ts';

export function unparsedUses({ compilation }: Analysis, mention: Mention): Span[] {
  if (isLocal(mention)) return [];
  return compilation.trees
    .flatMap((tree) => [...droppedLines(tree), ...(mention.kind === 'macro' ? [] : expectations(tree))])
    .flatMap((stretch) => spelling(stretch, mention.name));
}

function droppedLines(tree: SyntaxTree): Span[] {
  const dropped = topLevel(tree).filter((node) => tree.kind(node) === NodeKind.Inactive);
  return dropped.map((node) => ({ tree, start: tree.start(node), end: tree.end(node) }));
}

function expectations(tree: SyntaxTree): Span[] {
  return [...tree.text.matchAll(/(?<!;);+[ \t]*expect(?=[\s(])/g)]
    .filter(({ index }) => isInCode(tree, index))
    .map(({ index, 0: lead }) => ({ tree, start: index + lead.length, end: commentEnd(tree.text, index) }));
}

function spelling({ tree, start, end }: Span, name: string): Span[] {
  // A line that continues a comment may start with semicolons of its own, which begin no remark.
  const text = tree.text.slice(start, end).replace(/(?<= \.\.\r?\n)[ \t]*;+/g, (lead) => ' '.repeat(lead.length));
  const found: Span[] = [];
  for (const lexer = new Lexer(text, tree.words); lexer.token !== Token.End; lexer.next()) {
    if (lexer.token === Token.Directive || splitPath(lexer.word.text)[0] !== name) continue;
    found.push({ tree, start: start + lexer.start, end: start + lexer.start + name.length });
  }
  return found;
}
