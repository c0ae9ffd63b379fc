/**
 * One compilation, with the tables that the editor's queries share. The text never changes under it: an edit makes a
 * new one. Each table is built when it is first needed, so a keystroke pays only for what it asks.
 */
import { compile, type Compilation, type CompileRequest, type RecordedNames } from '../../language/compile.ts';
import type { Declaration } from '../../language/preprocess/declarations.ts';
import { macroName, type Item } from '../../language/preprocess/reader.ts';
import type { SyntaxTree } from '../../language/syntax/tree.ts';
import { DEFAULT_SETTINGS } from '../../settings/settings.ts';
import type { ObjectValue, Site } from '../../terms/value.ts';
import { lint, type Finding, type LintOptions } from '../lint/lint.ts';
import { isDirective, topLevel, type Written } from './syntax.ts';

export class Analysis {
  readonly compilation: Compilation;
  readonly names: RecordedNames;
  private linted: readonly Finding[] | undefined;
  private treeTable: Map<string, SyntaxTree> | undefined;
  private labelTable: Map<string, Item> | undefined;
  private macroTable: Map<string, Item> | undefined;
  private objectTable: Map<Site, ObjectValue> | undefined;

  constructor(
    readonly request: CompileRequest,
    private readonly lintOptions: LintOptions = {},
  ) {
    this.compilation = compile({ ...request, recordNames: true });
    this.names = this.compilation.names!;
  }

  findings(): readonly Finding[] {
    return (this.linted ??= lint(this.compilation, this.lintOptions));
  }

  get frameUs(): number {
    return 2 * (this.lintOptions.settings ?? DEFAULT_SETTINGS).base_period;
  }

  /** Whether a label or variable could not have this name. */
  isTaken(name: string): boolean {
    return this.labels.has(name) || this.macros.has(name);
  }

  /** The first definition of each label, in the order in which they take effect. */
  get labels(): ReadonlyMap<string, Item> {
    if (this.labelTable !== undefined) return this.labelTable;
    const labels = new Map<string, Item>();
    for (const item of this.names.items) {
      const name = labelOf(item);
      if (name !== undefined && !labels.has(name)) labels.set(name, item);
    }
    return (this.labelTable = labels);
  }

  /** The last `!def` or `!counter` of each name. */
  get macros(): ReadonlyMap<string, Item> {
    return (this.macroTable ??= new Map(
      this.names.items
        .filter((item) => isDirective(item, 'def') || isDirective(item, 'counter'))
        .map((item) => [macroName(item.tree, item.node).text, item]),
    ));
  }

  tree(file: string): SyntaxTree | undefined {
    this.treeTable ??= new Map(this.compilation.trees.map((tree) => [tree.file, tree]));
    return this.treeTable.get(file);
  }

  head(name: string): Declaration | undefined {
    return this.names.declarations.heads.get(name);
  }

  /** The object of a definition, unless it is too broken to have one. */
  objectOf({ tree, node }: Written): ObjectValue | undefined {
    this.objectTable ??= new Map(this.names.definitions.map(({ object }) => [object.site, object]));
    return this.objectTable.get(tree.site(node));
  }

  objectNamed(label: string): ObjectValue | undefined {
    const item = this.labels.get(label);
    return item && this.objectOf(item);
  }

  /** The `!dfn` of a device function. */
  functionNamed(name: string): Written | undefined {
    for (const tree of this.compilation.trees) {
      const node = topLevel(tree).find(
        (each) =>
          isDirective({ tree, node: each }, 'dfn') && tree.after(each) > each + 2 && tree.word(each + 2).text === name,
      );
      if (node !== undefined) return { tree, node };
    }
    return undefined;
  }

  writtenAt(site: Site): Written {
    const tree = this.compilation.trees.findLast(({ firstSite }) => firstSite <= site)!;
    return { tree, node: site - tree.firstSite };
  }
}

export function labelOf({ tree, node }: Written): string | undefined {
  const label = tree.labelOf(node);
  return label === undefined ? undefined : tree.word(label).text;
}
