/**
 * Every name in a definition or directive, with what it stands for. That is the compiler's own answer wherever it has
 * one. In text that it did not check, the name is looked up in the compiler's order.
 *
 * A symbol is a kind and a name. Locals and parameters also belong to their item: two `x:` in one program count as one,
 * so that renaming both keeps the one hiding the other.
 */
import { splitPath } from '../../language/check/paths.ts';
import type { Declaration } from '../../language/preprocess/declarations.ts';
import type { Meaning } from '../../language/resolutions.ts';
import type { Span } from '../../language/sources.ts';
import { NodeKind, type SyntaxNode, type SyntaxTree } from '../../language/syntax/tree.ts';
import { isWorldFile } from '../../language/file-kinds.ts';
import type { Analysis } from './analysis.ts';
import { localsOf, splitCast, takeSteps, typeOfRoot } from './locals.ts';
import { macroAt, macroNamed } from './macro-syntax.ts';
import { descendants, isHead, itemAt, type Written } from './syntax.ts';
import { entryAt, ownSite } from './world-words.ts';

/** Only a world has a `keyword`, which may be one of its operators, and names of its `own`. */
export type SymbolKind = Meaning | 'parameter' | 'member' | 'keyword' | 'own';

export interface Mention extends Span, Written {
  readonly kind: SymbolKind;
  readonly name: string;
  readonly item: SyntaxNode;
  readonly declares: boolean;
  /** The class of a member that a path names. */
  readonly owner?: Declaration;
}

const DECLARED_KINDS: ReadonlyMap<string, SymbolKind> = new Map([
  ['class', 'head'],
  ['op', 'head'],
  ['dfn', 'function'],
]);

export function mentionAt(analysis: Analysis, tree: SyntaxTree, offset: number): Mention | undefined {
  const node = itemAt(tree, offset);
  if (node === undefined) return undefined;
  return mentionsIn(analysis, { tree, node }).findLast(({ start, end }) => start <= offset && offset <= end);
}

/** In the order of the text. */
export function mentionsIn(analysis: Analysis, item: Written): Mention[] {
  const finder = new Finder(analysis, item);
  const keyword = item.tree.kind(item.node) === NodeKind.Directive ? item.tree.word(item.node).text : undefined;
  const declared = DECLARED_KINDS.get(keyword ?? '');
  if (declared !== undefined) finder.declaration(declared);
  else if (keyword === undefined) finder.code(descendants(item), []);
  else finder.macroDirective(keyword);
  return finder.found;
}

class Finder {
  readonly found: Mention[] = [];
  private readonly tree: SyntaxTree;
  private readonly locals: ReadonlyMap<string, SyntaxNode>;

  constructor(
    private readonly analysis: Analysis,
    private readonly item: Written,
  ) {
    this.tree = item.tree;
    this.locals = localsOf(item);
  }

  declaration(declared: SymbolKind): void {
    const { tree, item } = this;
    for (const node of descendants(item)) {
      const kind = tree.kind(node);
      const { text } = tree.word(node);
      if (kind === NodeKind.Label || kind === NodeKind.Variable) this.add(node, 'member', text, true);
      else if (kind !== NodeKind.Word) continue;
      else if (node <= item.node + 2) this.add(node, declared, text, node === item.node + 2);
      else if (this.analysis.head(text) !== undefined) this.add(node, 'head', text);
    }
  }

  macroDirective(keyword: string): void {
    const { tree, item } = this;
    const { parameters, body = Infinity } = macroAt(item);
    const nodes = descendants(item);
    const signature = nodes.filter((node) => node < body && tree.kind(node) === NodeKind.Word);
    const defines = keyword === 'def' || keyword === 'counter';
    signature.forEach((node, at) => this.add(node, at === 0 ? 'macro' : 'parameter', tree.word(node).text, defines));
    this.code(
      nodes.filter((node) => node >= body),
      parameters,
    );
  }

  code(nodes: readonly SyntaxNode[], parameters: readonly string[]): void {
    const { tree } = this;
    for (const node of nodes) {
      const kind = tree.kind(node);
      const { text } = tree.word(node);
      if (kind === NodeKind.DefinitionLabel) this.add(node, 'label', text, true);
      else if (kind === NodeKind.Variable || kind === NodeKind.Label) this.local(node, ...splitCast(text));
      else if (kind !== NodeKind.Word) continue;
      else if (parameters.includes(text)) this.add(node, 'parameter', text);
      else if (isWorldFile(tree.file)) this.worldWord(node);
      else this.word(node);
    }
  }

  private local(node: SyntaxNode, name: string, cast?: string): void {
    this.add(node, 'local', name, this.locals.get(name) === node);
    if (cast !== undefined && this.analysis.head(cast)) this.add(node, 'head', cast, false, name.length + 1);
  }

  private word(node: SyntaxNode): void {
    const { tree, analysis } = this;
    const { text, literal } = tree.word(node);
    const recorded = analysis.names.resolutions.meaningAt(tree.site(node));
    const whole = recorded ?? (literal === undefined ? this.lookUp(text, isHead(tree, node)) : undefined);
    const [root, ...steps] = splitPath(text);
    const isPath = steps.length > 0 && literal === undefined && (!whole || whole === 'local' || whole === 'label');
    const kind = isPath ? (recorded ?? this.lookUp(root, false)) : whole;
    if (kind !== undefined) this.add(node, kind, isPath ? root : text);
    if (!isPath) return;
    let at = root.length + 1;
    takeSteps(analysis, typeOfRoot(analysis, this.item, root), steps).forEach(({ owner }, index) => {
      this.add(node, 'member', steps[index]!, false, at, owner);
      at += steps[index]!.length + 1;
    });
  }

  /** The steps of a path are attributes, which are labels if the Masterplan has them, or members of a vector. */
  private worldWord(node: SyntaxNode): void {
    const { tree, analysis } = this;
    const { text, literal } = tree.word(node);
    const recorded = analysis.names.resolutions.meaningAt(tree.site(node));
    if (entryAt(analysis, { tree, node })) return this.add(node, 'keyword', text);
    if (literal !== undefined || recorded === 'macro' || isHead(tree, node)) return this.word(node);
    let at = 0;
    splitPath(text).forEach((name, index) => {
      const site = ownSite(analysis, name);
      const isAxis = index > 1 && analysis.head('vec3')?.cls.memberNames.includes(name) === true;
      const asStep = isAxis ? 'member' : analysis.labels.has(name) ? 'label' : site ? 'own' : 'member';
      const kind = index > 0 ? asStep : (recorded ?? (site ? 'own' : this.lookUp(name, false)));
      if (kind && name !== '') this.add(node, kind, name, kind === 'own' && site === tree.site(node), at);
      at += name.length + 1;
    });
  }

  private lookUp(name: string, atHead: boolean): Meaning | undefined {
    const { analysis } = this;
    const macro = macroNamed(analysis, name);
    if (macro !== undefined && (atHead || macro.parameters.length === 0)) return 'macro';
    if (atHead) return analysis.head(name) && 'head';
    if (this.locals.has(name)) return 'local';
    if (analysis.labels.has(name)) return 'label';
    return analysis.names.declarations.functions.has(name) ? 'function' : analysis.head(name) && 'head';
  }

  private add(node: SyntaxNode, kind: SymbolKind, name: string, declares = false, at = 0, owner?: Declaration): void {
    const { tree } = this;
    const start = tree.start(node) + at;
    this.found.push({ tree, node, item: this.item.node, start, end: start + name.length, kind, name, declares, owner });
  }
}
