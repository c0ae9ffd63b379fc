/**
 * Renames a symbol in all the files of the Masterplan.
 *
 * Invariant: the renamed text means what the text meant. It is compiled before it is offered, and refused unless every
 * name resolves as it did and no error is new. Guarded by rename.test.ts.
 */
import type { Location } from '../../language/diagnostic.ts';
import { BUNDLED_PREFIX } from '../../language/library.ts';
import { readLiteral } from '../../language/syntax/literal.ts';
import type { SyntaxTree } from '../../language/syntax/tree.ts';
import { quote } from '../../language/wording.ts';
import type { Analysis } from './analysis.ts';
import { changesOf, type Outcome } from './changes.ts';
import { mentionAt, mentionsIn, type Mention } from './mentions.ts';
import { declarationOf, locate, usesOf } from './navigation.ts';
import { withEdits } from './revision.ts';
import { unparsedUses } from './unparsed-uses.ts';
import { ownSite } from './world-words.ts';

export type Renamable = (Location & { readonly name: string }) | { readonly refusal: string };

export function prepareRename(analysis: Analysis, tree: SyntaxTree, offset: number): Renamable {
  const found = renamable(analysis, tree, offset);
  return typeof found === 'string' ? { refusal: found } : { ...locate(found), name: found.name };
}

export function rename(analysis: Analysis, tree: SyntaxTree, offset: number, name: string): Outcome {
  const mention = renamable(analysis, tree, offset);
  if (typeof mention === 'string') return { refusal: mention };
  if (name === mention.name) return { changes: [] };
  if (!isName(name)) return { refusal: `${quote(name)} is not a name.` };
  if (isTaken(analysis, mention, name)) return { refusal: `The name ${quote(name)} is already taken.` };
  const uses = usesOf(analysis, mention, analysis.compilation.trees);
  const edits = [...uses, ...unparsedUses(analysis, mention)].map(({ tree: { file }, start, end }) => ({
    file,
    start,
    end,
    text: name,
  }));
  const refusal = difference(analysis, withEdits(analysis, edits));
  return refusal === undefined ? { changes: changesOf(analysis, edits) } : { refusal };
}

export function isName(text: string): boolean {
  return /^[^\s()[\]{};!":#]+$/.test(text) && !readLiteral(text);
}

/** The name at the offset, or the reason why it cannot be renamed. */
function renamable(analysis: Analysis, tree: SyntaxTree, offset: number): Mention | string {
  const mention = mentionAt(analysis, tree, offset);
  if (mention === undefined) return 'There is no known name here.';
  const name = quote(mention.name);
  if (mention.kind === 'member') return `${name} is a member, which cannot be renamed.`;
  if (mention.kind === 'keyword') return `${name} is a word of the language.`;
  const declared = declarationOf(analysis, mention);
  if (declared === undefined) return `${name} is not declared here.`;
  const isFixed = ({ tree: { file } }: Mention): boolean => file.startsWith(BUNDLED_PREFIX);
  if (usesOf(analysis, mention, analysis.compilation.trees).some(isFixed))
    return `${name} belongs to the bundled library.`;
  const isKnownByName = mention.kind === 'head' && analysis.head(mention.name)?.cls.role !== 'other';
  const isOperator = mention.kind === 'head' && analysis.head(mention.name)?.cls.kind === 'operator';
  return isKnownByName || isOperator ? `The executive knows ${name} by its name.` : mention;
}

function isTaken(analysis: Analysis, { kind, tree, item }: Mention, name: string): boolean {
  if (analysis.macros.has(name)) return true;
  if (kind === 'head') return analysis.head(name) !== undefined;
  if (kind === 'function') return analysis.names.declarations.functions.has(name);
  if (kind === 'label' || kind === 'macro' || kind === 'own') {
    return analysis.labels.has(name) || ownSite(analysis, name) !== undefined;
  }
  return mentionsIn(analysis, { tree, node: item }).some((other) => other.name === name && other.kind !== 'member');
}

/** A rename moves no node to another number, so the two compilations can be compared node by node. */
function difference(before: Analysis, after: Analysis): string | undefined {
  const key = ({ file, line, code }: { file: string; line: number; code: string }): string => `${code} ${line} ${file}`;
  const known = new Set(before.compilation.diagnostics.map(key));
  const error = after.compilation.diagnostics.find((each) => each.severity === 'error' && !known.has(key(each)));
  if (error !== undefined) return `That would be an error at line ${error.line}: ${error.message}`;
  for (const tree of before.compilation.trees) {
    const renamed = after.tree(tree.file);
    for (let node = 0; node < tree.size; node++) {
      const meaning = before.names.resolutions.meaningAt(tree.site(node));
      const isKept = meaning === undefined || meaning === after.names.resolutions.meaningAt(renamed?.site(node) ?? 0);
      if (isKept && renamed?.size === tree.size) continue;
      const { line } = tree.locateNode(node);
      return `That would change what ${quote(tree.source(node))} means at line ${line}.`;
    }
  }
  return undefined;
}
