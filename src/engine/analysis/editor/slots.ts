/**
 * Which member a place in the text fills. This goes by the tree and the declarations alone, since the checker gives up
 * on an expression that lacks members, and one that is being typed always does. An argument of a macro fills the slot
 * that its parameter first fills in the body.
 */
import type { Region } from '../../language/check/context.ts';
import { memberRegion } from '../../language/check/values.ts';
import type { Declaration, Member } from '../../language/preprocess/declarations.ts';
import { isExpression, isSetNode, NodeKind, type SyntaxNode, type SyntaxTree } from '../../language/syntax/tree.ts';
import { ANY, ANY_VIEW, classType, PRIMITIVES, SET, setType, type Type } from '../../language/types.ts';
import type { Analysis } from './analysis.ts';
import { instanceArguments, isSchema } from './instances.ts';
import { calleeNamed, classOfTerm, type Macro } from './macro-syntax.ts';
import { descendants, firstWord, isDirective, itemAt, objectNode, pathDown, type Written } from './syntax.ts';

export interface Slot {
  readonly type: Type;
  readonly region: Region;
  /** The member's name, and that of its class. Elements of a plain set have neither. */
  readonly name?: string;
  readonly owner?: string;
  /** For a set whose elements have meanings by position that no class declares. */
  readonly parts?: { readonly title: string; readonly members: readonly Member[] };
}

/** An expression or a set whose members have names. */
export interface Layout {
  readonly title: string;
  readonly kind: 'class' | 'operator' | 'macro' | 'view' | 'list' | 'arguments';
  readonly names: readonly string[];
  /** The index among the node's children of the first member. */
  readonly first: 0 | 1;
  slot(member: number): Slot;
}

/** The type of a definition's object. */
export const OBJECT: Type = { ...ANY };

/** Macro calls followed for one answer. */
const MOST_CALLS = 64;
const VIEW_BY_LENGTH: Readonly<Record<number, string>> = { 7: 'pgm_view', 8: 'grp_view' };
const { nb, st } = PRIMITIVES;

/** A `!dfn` gives no names, so these are the argument lists of the executive's own commands. */
const COMMAND_ARGUMENTS: ReadonlyMap<string, Readonly<Record<string, Type>>> = new Map(
  Object.entries<Readonly<Record<string, Type>>>({
    _inj: { object: ANY, view: ANY_VIEW },
    _mod: { path: ANY, change: nb },
    _set: { path: ANY, value: nb },
    _prb: { level: nb, callback: st, text: st, objects: SET },
  }),
);

export class Slots {
  private callsLeft = MOST_CALLS;

  constructor(private readonly analysis: Analysis) {}

  /** The slot that a node fills. */
  of({ tree, node }: Written): Slot {
    const item = itemAt(tree, tree.start(node))!;
    return this.along(tree, pathDown(tree, item, node), { type: ANY, region: 'data' });
  }

  /** The slot of the child at `index`, present or not, of a node that fills `slot`. */
  ofChild(parent: Written, slot: Slot, index: number): Slot {
    const kind = parent.tree.kind(parent.node);
    if (kind === NodeKind.Label) return slot;
    if (kind === NodeKind.Definition) return this.inDefinition(parent, index);
    if (kind === NodeKind.Directive) return { type: ANY, region: isDirective(parent, 'def') ? 'unknown' : 'data' };
    const layout = this.layout(parent, slot);
    if (layout !== undefined && index >= layout.first) return layout.slot(index - layout.first);
    return { type: (isSetNode(kind) && slot.type.element) || ANY, region: slot.region };
  }

  layout(written: Written, slot: Slot): Layout | undefined {
    const kind = written.tree.kind(written.node);
    if (isSetNode(kind)) return this.setLayout(written, slot);
    const title = isExpression(kind) ? firstWord(written) : undefined;
    const callee = calleeNamed(this.analysis, title);
    if (title === undefined || callee === undefined) return undefined;
    if (!('cls' in callee)) {
      return {
        title,
        kind: 'macro',
        names: callee.parameters,
        first: 1,
        slot: (at) => this.ofParameter(callee, at, slot),
      };
    }
    return {
      title,
      kind: callee.cls.kind === 'operator' ? 'operator' : 'class',
      names: callee.cls.memberNames,
      first: 1,
      slot: (at) => ({ ...memberSlot(callee, at, slot.region), parts: this.partsOf(written, callee, at) }),
    };
  }

  private along(tree: SyntaxTree, path: readonly SyntaxNode[], outermost: Slot): Slot {
    let slot = outermost;
    for (let step = 1; step < path.length; step++) {
      const node = path[step - 1]!;
      slot = this.ofChild({ tree, node }, slot, tree.children(node).indexOf(path[step]!));
    }
    return slot;
  }

  private inDefinition(definition: Written, index: number): Slot {
    const { tree } = definition;
    const node = objectNode(definition);
    if (node === undefined || index <= tree.children(definition.node).indexOf(node))
      return { type: OBJECT, region: 'data' };
    const cls = classOfTerm(this.analysis, { tree, node })?.cls;
    const view = cls && this.analysis.names.declarations.viewOf(cls)?.result;
    return { type: setType(view ?? ANY_VIEW), region: 'data' };
  }

  private setLayout(set: Written, { type, region, parts }: Slot): Layout | undefined {
    if (parts !== undefined) {
      const { title, members } = parts;
      const kind = COMMAND_ARGUMENTS.has(`_${title}`) ? 'list' : 'arguments';
      const slot = (at: number): Slot => ({ type: ANY, ...members[at], owner: title, region });
      return { title, kind, names: members.map(({ name }) => name), first: 0, slot };
    }
    // In a macro's body only the sync mode gives a view away.
    const isView = type === ANY_VIEW || (type === ANY && firstWord(set)?.startsWith('SYNC_') === true);
    const name = isView ? (VIEW_BY_LENGTH[set.tree.children(set.node).length] ?? 'view') : type.className;
    const declaration = this.analysis.head(name);
    if (declaration?.cls.kind !== 'set') return undefined;
    const slot = (at: number): Slot => memberSlot(declaration, at, region);
    return { title: name, kind: 'view', names: declaration.cls.memberNames, first: 0, slot };
  }

  private ofParameter({ tree, node, body, parameters }: Macro, index: number, outer: Slot): Slot {
    const isUse = (each: SyntaxNode): boolean =>
      each >= body! && tree.kind(each) === NodeKind.Word && tree.word(each).text === parameters[index];
    const use = body === undefined ? undefined : descendants({ tree, node }).find(isUse);
    if (use === undefined || this.callsLeft-- <= 0) return { type: ANY, region: outer.region };
    return this.along(tree, pathDown(tree, body!, use), outer);
  }

  /** The lists of an instance, or of a command to the executive, depend on the expression's first member. */
  private partsOf({ tree, node }: Written, { cls }: Declaration, member: number): Slot['parts'] {
    const first = tree.children(node)[1];
    if (first === undefined || member === 0) return undefined;
    const title = tree.word(first).text;
    const types = cls.role === 'icmd' ? COMMAND_ARGUMENTS.get(title) : undefined;
    if (types) return { title: title.slice(1), members: Object.entries(types).map(([name, type]) => ({ name, type })) };
    const schema = cls.role === 'icst' || cls.role === 'imdl' ? this.analysis.objectNamed(title) : undefined;
    const names = isSchema(schema) ? instanceArguments(schema, false)[member - 1] : undefined;
    return names && { title, members: names.map((name) => ({ name, type: ANY })) };
  }
}

function memberSlot(declaration: Declaration, index: number, outer: Region): Slot {
  const { name, type = ANY } = declaration.members[index] ?? {};
  const { role } = declaration.cls;
  const isInputs = name === 'inputs' && (role === 'pgm' || role === '|pgm');
  const region = memberRegion(declaration, index, outer);
  return { name, type: isInputs ? setType(classType('ptn')) : type, owner: declaration.cls.name, region };
}
