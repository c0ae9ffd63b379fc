/** The second pass: goes through the items in order, and makes each definition an object with its views. */
import { ObjectValue, type Site, type Value } from '../../terms/value.ts';
import type { Declaration } from '../preprocess/declarations.ts';
import type { Form } from '../preprocess/form.ts';
import type { Item } from '../preprocess/reader.ts';
import type { Definition } from '../program.ts';
import { NodeKind } from '../syntax/tree.ts';
import type { Word } from '../syntax/words.ts';
import { ANY } from '../types.ts';
import { quote } from '../wording.ts';
import type { Context } from './context.ts';
import { Names } from './names.ts';
import type { Global } from './scope.ts';
import { Slots } from './slots.ts';
import { nils, ValueBuilder } from './values.ts';

const VIEW_EXAMPLE = '[[SYNC_ONCE now 0 forever root nil]]';

export class DefinitionChecker {
  readonly definitions: Definition[] = [];
  private readonly names: Names;
  private readonly values: ValueBuilder;
  /** The views' own classes, except that the host takes any value: `checkHost` has a stricter rule for it. */
  private readonly viewClasses = new Map<Declaration, Declaration>();

  constructor(private readonly context: Context) {
    const slots = new Slots(context);
    this.names = new Names(context, slots);
    this.values = new ValueBuilder(context, slots, this.names);
  }

  check(items: readonly Item[]): void {
    const { macros, scope, files } = this.context;
    const { watchMemory } = files.loader;
    macros.anticipate(items);
    let done = 0;
    for (const item of items) {
      watchMemory?.(done++);
      const label = item.tree.labelOf(item.node);
      if (label !== undefined) scope.anticipate(item.tree.word(label), item.tree.site(label));
    }
    for (const item of items) {
      watchMemory?.(done++);
      if (item.tree.kind(item.node) === NodeKind.Directive) macros.apply(item);
      else this.definition(item);
    }
  }

  private definition(item: Item): void {
    const { macros, scope, reporter } = this.context;
    const { tree, node } = item;
    const label = tree.labelOf(node);
    const global = label === undefined ? undefined : this.claim(tree.word(label), tree.site(label));
    if (item.isFaulty) return;
    scope.startDefinition();
    const objectNode = (label ?? node) + 1;
    const form = macros.expand(tree, objectNode);
    const declaration = this.objectClass(form);
    if (declaration === undefined) return;

    const name = label === undefined ? undefined : tree.word(label).text;
    const members = nils(form.items.length - 1);
    const object = new ObjectValue(declaration.cls, members, tree.site(node), this.definitions.length, name);
    if (global !== undefined) global.meaning = object;
    this.names.current = object;
    this.values.fill(object, declaration, form, 'data');

    scope.startDefinition();
    const viewList = tree.after(objectNode);
    const hasViewList = viewList < tree.after(node);
    if (!hasViewList) {
      const message = `This definition has no view list. Add |[] for no views, or one such as ${VIEW_EXAMPLE}.`;
      reporter.error('missing-views', message, form);
    }
    this.definitions.push({ object, views: hasViewList ? this.views(macros.expand(tree, viewList), object) : [] });
  }

  /** The global that this definition gives its meaning, unless an earlier one has. */
  private claim(word: Word, site: Site): Global | undefined {
    const global = this.context.scope.global(word)!;
    if (global.site !== site) {
      const note = { site: global.site, message: 'The first definition is here.' };
      this.context.reporter.error('duplicate-label', `The label ${quote(word.text)} is already defined.`, site, note);
      return undefined;
    }
    this.names.checkSpelling(word, site);
    global.meaning = 'faulty';
    return global;
  }

  private objectClass(form: Form): Declaration | undefined {
    const { reporter } = this.context;
    if (form.kind === 'faulty') return undefined;
    if (form.kind !== 'expression') {
      reporter.error('not-an-object', 'A definition is an object in parentheses, as in name:(ent 1) |[].', form);
      return undefined;
    }
    const declaration = this.values.head(form);
    if (declaration?.cls.kind === 'object') return declaration;
    if (declaration !== undefined) {
      const { name, kind } = declaration.cls;
      const what = kind === 'operator' ? 'an operator' : 'a structure, not built on _obj';
      reporter.error('not-an-object', `${quote(name)} is ${what}, so it can only stand inside an object.`, form);
    }
    this.values.salvage(form.items.slice(1));
    return undefined;
  }

  private views(list: Form, object: ObjectValue): Value[][] {
    const { reporter } = this.context;
    if (list.kind === 'faulty') return [];
    const stray = list.kind === 'set' ? list.items.find(({ kind }) => kind !== 'set' && kind !== 'faulty') : list;
    if (stray !== undefined) {
      reporter.error('bad-views', `A view list is a set of sets, such as ${VIEW_EXAMPLE}, or |[] for none.`, stray);
      return [];
    }
    let views = list.items;
    if (views.length === 1 && views[0]!.items.length > 0 && views[0]!.items.every(({ kind }) => kind === 'set')) {
      reporter.warning('extra-view-brackets', 'This view list has one pair of brackets too many.', views[0]!);
      views = views[0]!.items;
    }
    const viewClass = this.viewClass(object);
    return views.map((form) => {
      if (form.kind === 'faulty') return [];
      const errorCount = reporter.errorCount;
      const view = this.values.namedSet(form, viewClass, 'data');
      const host = viewClass.cls.memberNames.indexOf('grp');
      if (reporter.errorCount === errorCount) this.checkHost(view[host], form.items[host]!, object);
      return view;
    });
  }

  private viewClass(object: ObjectValue): Declaration {
    const declared = this.context.declarations.viewOf(object.cls)!;
    let relaxed = this.viewClasses.get(declared);
    if (relaxed === undefined) {
      const members = declared.members.map((member) => (member.name === 'grp' ? { ...member, type: ANY } : member));
      relaxed = { ...declared, members };
      this.viewClasses.set(declared, relaxed);
    }
    return relaxed;
  }

  private checkHost(host: Value | undefined, form: Form, object: ObjectValue): void {
    if (host instanceof ObjectValue ? host.cls.role === 'grp' : host === null && object.id === 0) return;
    const found = form.kind === 'word' ? quote(form.word.text) : 'this';
    this.context.reporter.error('not-a-group', `The host of a view must be a group, and ${found} is not one.`, form);
  }
}
