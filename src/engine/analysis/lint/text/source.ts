/**
 * Finds the text that a part of a definition came from, through macros.
 *
 * Invariant: text is marked as editable only if changing it changes that part and no other. So nothing in the body of
 * a macro is, nor an argument that a macro uses twice. Guarded by test/lint/fixes.test.ts.
 */
import type { Compilation } from '../../../language/compile.ts';
import { BUNDLED_FILES } from '../../../language/library.ts';
import { unlabelled, type Form } from '../../../language/preprocess/form.ts';
import type { DefinitionForms } from '../../../language/preprocess/replay.ts';
import type { Definition } from '../../../language/program.ts';
import type { Span } from '../../../language/sources.ts';
import { isExpression, NodeKind, type SyntaxNode, type SyntaxTree } from '../../../language/syntax/tree.ts';
import { countUpTo } from '../../../terms/ascending.ts';
import { Expression, isSet, Labelled, ObjectValue, partsOf, type Site, type Value } from '../../../terms/value.ts';

export interface Place extends Span {
  /** If it came out of one of the author's macros: where in that macro's body. */
  readonly origin?: Span;
}

export interface Written extends Place {
  readonly node: SyntaxNode;
  /** The text stands for exactly this part, though it may be the use of a macro. */
  readonly isReplaceable: boolean;
  /** Also, its members are its child nodes. */
  readonly isSpeltOut: boolean;
}

/** A value with an identity, by which it can be found in its definition. */
export type Compound = Expression | Labelled | readonly Value[];

interface Layout {
  readonly forms: Map<Compound, Form>;
  /** Inside the body of a macro, or used more than once. */
  readonly fixed: Set<Form>;
  readonly seen: Set<Form>;
}

export class Source {
  private readonly firstSites: readonly Site[];
  private readonly layouts = new Map<Definition, Layout>();
  private forms: readonly DefinitionForms[] | undefined;

  constructor(private readonly compilation: Compilation) {
    this.firstSites = compilation.trees.map(({ firstSite }) => firstSite);
  }

  get seed(): SyntaxTree | undefined {
    return this.compilation.trees.find(({ file }) => file === this.compilation.seed);
  }

  treeOf(site: Site): SyntaxTree {
    return this.compilation.trees[countUpTo(this.firstSites, site) - 1]!;
  }

  /** The whole of it, with label and views. */
  definition({ object }: Definition): Written {
    const tree = this.treeOf(object.site);
    return writtenAt(tree, object.site - tree.firstSite);
  }

  /** Its label, or its object if it has none. */
  name(definition: Definition): Written {
    const { tree, node } = this.definition(definition);
    return writtenAt(tree, node + 1);
  }

  of(definition: Definition, compound: Compound): Written {
    const layout = this.layoutOf(definition);
    return this.written(definition, layout, layout.forms.get(compound));
  }

  member(definition: Definition, parent: Compound, index: number): Written {
    const layout = this.layoutOf(definition);
    const form = layout.forms.get(parent);
    return this.written(definition, layout, form?.items[index + (form.kind === 'expression' ? 1 : 0)]);
  }

  private written(definition: Definition, { fixed }: Layout, form: Form | undefined): Written {
    if (form === undefined) return { ...this.name(definition), isReplaceable: false, isSpeltOut: false };
    const written = this.at(form.site);
    const origin = form.origin === 0 ? undefined : this.at(form.origin);
    const isReplaceable = written.isReplaceable && !fixed.has(form);
    return {
      ...written,
      origin: origin?.isReplaceable === true ? origin : undefined,
      isReplaceable,
      isSpeltOut: isReplaceable && origin === undefined,
    };
  }

  at(site: Site): Written {
    const tree = this.treeOf(site);
    const node = site - tree.firstSite;
    // `(NAME)` is the use of a macro, whose form has the site of the name alone.
    const isAlone = isExpression(tree.kind(node - 1)) && tree.after(node - 1) === node + 1;
    return writtenAt(tree, isAlone && tree.kind(node) === NodeKind.Word ? node - 1 : node);
  }

  private layoutOf(definition: Definition): Layout {
    let layout = this.layouts.get(definition);
    if (layout === undefined) {
      layout = { forms: new Map(), fixed: new Set(), seen: new Set() };
      const { object, views } = (this.forms ??= this.compilation.forms())[definition.object.id]!;
      layout.forms.set(definition.object, object);
      pairMembers(layout, definition.object.members, object);
      // The compiler accepts a pair of brackets too many.
      const isWrapped = views.items[0]?.items[0]?.kind === 'set';
      pair(layout, definition.views, isWrapped ? views.items[0]! : views);
      this.layouts.set(definition, layout);
    }
    return layout;
  }
}

export function writtenAt(tree: SyntaxTree, node: SyntaxNode): Written {
  const isReplaceable = !BUNDLED_FILES.has(tree.file);
  return { tree, node, start: tree.start(node), end: tree.end(node), isReplaceable, isSpeltOut: isReplaceable };
}

export function textOf({ tree, start, end }: Span): string {
  return tree.text.slice(start, end);
}

function pair(layout: Layout, value: Value | undefined, written: Form): void {
  // Where nothing is evaluated, a label leaves no trace in the value.
  const form = value instanceof Labelled ? written : unlabelled(written);
  if (form.kind === 'word' || value instanceof ObjectValue) return;
  if (!(value instanceof Labelled || value instanceof Expression || isSet(value))) return;
  layout.forms.set(value, form);
  pairMembers(layout, value instanceof Labelled ? [value.value] : partsOf(value), form);
}

function pairMembers(layout: Layout, members: readonly Value[], form: Form): void {
  const first = form.kind === 'expression' ? 1 : 0;
  for (const [index, member] of members.entries()) {
    const item = form.items[first + index];
    if (item === undefined) return;
    if (layout.seen.has(item) || (item.origin !== 0 && item.site === form.site)) layout.fixed.add(item);
    layout.seen.add(item);
    pair(layout, member, item);
  }
}
