/**
 * What names mean in a world: the Masterplan's labels, the world's own things, attributes and variables.
 *
 * The state introduces every attribute, and every thing that has no label. So a misspelt name elsewhere is an error.
 */
import { ObjectValue, Path, type Site, type Variable } from '../../terms/value.ts';
import type { Context } from '../check/context.ts';
import { Names } from '../check/names.ts';
import { splitPath } from '../check/paths.ts';
import { Slots } from '../check/slots.ts';
import { reportUnknownName } from '../check/unknown-names.ts';
import type { Form } from '../preprocess/form.ts';
import { literalAdvice } from '../syntax/literal.ts';
import type { Word } from '../syntax/words.ts';
import { ANY } from '../types.ts';
import { quote } from '../wording.ts';

/** Stands for the holders of an attribute that the state gives through a variable. */
const ANYTHING = 'anything';

/** `declare` gives a thing an attribute. `name` only names one, as a reading that is worked out does. */
export type Access = 'declare' | 'use' | 'name';

export class WorldNames {
  readonly ownThings = new Map<string, ObjectValue>();
  readonly attributes = new Map<string, Site>();
  readonly named = new Set<ObjectValue>();
  readonly holders = new Map<string, Set<ObjectValue | typeof ANYTHING>>();
  /** The attributes that the state gives, and that nothing has named since. */
  readonly unused = new Set<string>();
  /** Whether a part of the state could not be read, so that names may be unknown through no fault of their own. */
  isIncomplete = false;
  private readonly names: Names;
  private readonly memberNames: ReadonlySet<string>;

  constructor(private readonly context: Context) {
    this.names = new Names(context, new Slots(context));
    const structures = [...context.declarations.heads.values()].filter(({ cls }) => cls.kind === 'structure');
    this.memberNames = new Set(structures.flatMap(({ cls }) => cls.memberNames));
  }

  declareVariable(word: Word, site: Site): Variable {
    const { scope } = this.context;
    this.names.checkSpelling(word, site);
    const variable = scope.newVariable(word);
    this.names.bind(word, variable, ANY);
    return variable;
  }

  labelled(name: string): ObjectValue | undefined {
    const meaning = this.context.scope.global(this.context.words.of(name))?.meaning;
    if (typeof meaning !== 'object') return undefined;
    this.named.add(meaning);
    return meaning;
  }

  /** A name, or a path from one. Nothing, after an error. */
  path(form: Form, access: Access): Path | undefined {
    const isNumberLike = literalAdvice(form.word.text) !== undefined;
    const [name, ...steps] = isNumberLike ? [form.word.text] : splitPath(form.word.text);
    const root = this.root(form, name, access === 'declare' && steps.length === 1);
    if (root === undefined) return undefined;
    if (steps.includes('')) {
      this.context.reporter.error('bad-name', `A name must follow each dot of ${quote(form.word.text)}.`, form);
      return undefined;
    }
    const isSound = steps.every((step, index) => {
      const holder = index === 0 && root instanceof ObjectValue ? root : undefined;
      const isLast = index === steps.length - 1;
      if (isLast && access === 'declare') this.give(holder, step, form.site);
      return (isLast && access !== 'use') || (!holder && this.memberNames.has(step)) || this.has(holder, step, form);
    });
    const members = steps.map((step) => ({ kind: 'member' as const, name: step, index: 0 }));
    return isSound ? new Path(root, members) : undefined;
  }

  /** Whether the state gives the attribute to that thing, or without one to any. Reports it if not. */
  has(thing: ObjectValue | undefined, attribute: string, form: Form): boolean {
    const { reporter } = this.context;
    const holds = (name: string): boolean => {
      const holders = this.holders.get(name);
      return holders !== undefined && (!thing || holders.has(thing) || holders.has(ANYTHING));
    };
    this.unused.delete(attribute);
    if (holds(attribute)) return true;
    const example = `${thing?.label ?? 'THING'}.${attribute}`;
    const advice =
      reporter.suggest(attribute, () => [...this.holders.keys()].filter(holds)) ||
      ` Give it a first value under "state", as in ${example} 0.`;
    const lack = thing ? `${quote(thing.label!)} no` : 'nothing the';
    if (this.isIncomplete) reporter.consequence();
    else reporter.error('unknown-attribute', `The state gives ${lack} attribute ${quote(attribute)}.${advice}`, form);
    return false;
  }

  /** How to mend a name that the agent must know. */
  adviceOnLabel(name: string, cls: 'ent' | 'ont'): string {
    const { reporter, scope } = this.context;
    const definition = `${name}:(${cls} 1) [[SYNC_ONCE now 0 forever root nil]]`;
    return reporter.suggest(name, () => scope.names()) || ` Define it there: ${definition}`;
  }

  /** Without a thing, anything may have it. */
  give(thing: ObjectValue | undefined, attribute: string, site: Site): void {
    if (!this.attributes.has(attribute)) {
      this.attributes.set(attribute, site);
      this.unused.add(attribute);
    }
    this.labelled(attribute);
    this.holders.set(attribute, (this.holders.get(attribute) ?? new Set()).add(thing ?? ANYTHING));
  }

  private root(form: Form, name: string, mayIntroduce: boolean): Variable | ObjectValue | undefined {
    const { scope, words, resolutions, declarations, reporter } = this.context;
    const word = words.of(name);
    const known = (scope.local(word)?.value as Variable | undefined) ?? this.labelled(name);
    if (known) resolutions?.note(form, known instanceof ObjectValue ? 'label' : 'local');
    if (known ?? this.ownThings.has(name)) return known ?? this.ownThings.get(name);
    if (mayIntroduce && scope.global(word) === undefined) {
      this.names.checkSpelling(word, form);
      this.ownThings.set(name, new ObjectValue(declarations.heads.get('ent')!.cls, [1], form.site, -1, name));
      return this.ownThings.get(name);
    }
    const meant = reporter.nearest(name, () => [...this.ownThings.keys()]);
    if (this.isIncomplete) reporter.consequence();
    else if (meant)
      reporter.misspelt('unknown-name', `Nothing named ${quote(name)} is defined here.`, form, name, meant);
    else reportUnknownName(this.context, form, word);
    return undefined;
  }
}
