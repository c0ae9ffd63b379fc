/** From a name to its definition, and to all its uses in the files of the Masterplan. */
import type { Location } from '../../language/diagnostic.ts';
import { startOfFile, type Span } from '../../language/sources.ts';
import { NodeKind, type SyntaxNode, type SyntaxTree } from '../../language/syntax/tree.ts';
import { BUNDLED_PREFIX } from '../../language/library.ts';
import type { Analysis } from './analysis.ts';
import { macroNamed } from './macro-syntax.ts';
import { mentionAt, mentionsIn, type Mention } from './mentions.ts';
import { matchAt, type Match } from './search.ts';
import { cursorAt, isHead, itemAt, type Written } from './syntax.ts';
import { ownSite } from './world-words.ts';

export interface Jump {
  /** The name that was asked about. */
  readonly from: Location;
  readonly to: Location;
}

export interface Reference extends Match {
  readonly declares: boolean;
}

export function locate({ tree, start, end }: Span): Location {
  return tree.locate(start, end);
}

export function definition(analysis: Analysis, tree: SyntaxTree, offset: number): Jump | undefined {
  const { token } = cursorAt(tree, offset);
  if (token !== undefined && tree.kind(token) === NodeKind.FilePath) return loadedFile(analysis, { tree, node: token });
  const mention = mentionAt(analysis, tree, offset);
  const declared = mention && declarationOf(analysis, mention);
  return declared && { from: locate(mention), to: locate(declared) };
}

export function references(analysis: Analysis, tree: SyntaxTree, offset: number): Reference[] {
  const mention = mentionAt(analysis, tree, offset);
  const all = mention === undefined ? [] : usesOf(analysis, mention, analysis.compilation.trees);
  return all.map((each) => ({ ...matchAt(each), declares: each.declares }));
}

/** The references within the file. */
export function highlights(analysis: Analysis, tree: SyntaxTree, offset: number): Location[] {
  const mention = mentionAt(analysis, tree, offset);
  return mention === undefined ? [] : usesOf(analysis, mention, [tree]).map(locate);
}

/** Every mention of the same symbol. */
export function usesOf(analysis: Analysis, mention: Mention, trees: readonly SyntaxTree[]): Mention[] {
  const { kind, name } = mention;
  const items = isLocal(mention) ? [ownItem(mention)] : trees.flatMap((tree) => itemsSpelling(tree, name));
  return items.flatMap((item) => mentionsIn(analysis, item).filter((each) => each.kind === kind && each.name === name));
}

export function declarationOf(analysis: Analysis, mention: Mention): Mention | undefined {
  const item = declaringItem(analysis, mention);
  const declarations = item === undefined ? [] : mentionsIn(analysis, item).filter(({ declares }) => declares);
  const found = declarations.find(({ kind, name }) => kind === mention.kind && name === mention.name);
  // A member that comes from a template is not written in its class.
  return found ?? (mention.kind === 'member' ? declarations[0] : undefined);
}

/** The use of a macro: its name, or the expression that a macro with parameters heads. */
export function macroUse(analysis: Analysis, { tree, node }: Written): Written {
  const isAlone = analysis.names.resolutions.expansions.has(tree.site(node)) || !isHead(tree, node);
  return { tree, node: isAlone ? node : node - 1 };
}

export function enclosingItem({ tree, node }: Written): Written {
  return { tree, node: itemAt(tree, tree.start(node))! };
}

function declaringItem(analysis: Analysis, mention: Mention): Written | undefined {
  const { kind, name, owner } = mention;
  if (mention.declares || isLocal(mention)) return ownItem(mention);
  if (kind === 'label') return analysis.labels.get(name);
  if (kind === 'own') return enclosingItem(analysis.writtenAt(ownSite(analysis, name)!));
  if (kind === 'function') return analysis.functionNamed(name);
  if (kind === 'macro') return macroNamed(analysis, name, macroUse(analysis, mention));
  const declaration = kind === 'head' ? analysis.head(name) : owner;
  return declaration && enclosingItem(analysis.writtenAt(declaration.site));
}

export function isLocal({ kind }: Mention): boolean {
  return kind === 'local' || kind === 'parameter';
}

function ownItem({ tree, item }: Mention): Written {
  return { tree, node: item };
}

/** Searching the text first spares a look at every other item. */
function itemsSpelling(tree: SyntaxTree, name: string): Written[] {
  const nodes = new Set<SyntaxNode | undefined>();
  for (let at = tree.text.indexOf(name); at >= 0; at = tree.text.indexOf(name, at + name.length)) {
    nodes.add(itemAt(tree, at));
  }
  return [...nodes].flatMap((node) => (node === undefined ? [] : [{ tree, node }]));
}

function loadedFile(analysis: Analysis, path: Written): Jump | undefined {
  const loaded = loadedTree(analysis, path);
  return loaded && { from: path.tree.locateNode(path.node), to: startOfFile(loaded.file) };
}

/** The file that the path of a `!load` names. */
export function loadedTree(analysis: Analysis, { tree, node }: Written): SyntaxTree | undefined {
  const path = tree.source(node).replaceAll('\\', '/');
  const beside = tree.file.startsWith(BUNDLED_PREFIX) ? '' : analysis.request.loader.resolve(tree.file, path);
  return analysis.tree(beside) ?? analysis.tree(BUNDLED_PREFIX + path.replace(/^\.\//, ''));
}
