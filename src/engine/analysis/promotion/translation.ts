/**
 * Puts learned code into the terms of the Masterplan as it is now. A state or model is known by what it says, and
 * anything else by its name.
 */
import { once } from 'es-toolkit';
import { quote } from '../../language/wording.ts';
import { canonicalForm } from '../../learning/canonical-form.ts';
import { draftOf } from '../../learning/draft.ts';
import { Atom, Expression, isSet, ObjectValue, Variable, Wildcard, type Value } from '../../terms/value.ts';
import { referencesOf, rewrite } from '../../terms/variables.ts';
import { argumentsOf, parametersOf, targetOf } from '../authoring/leaves.ts';
import { refuse } from '../authoring/refusal.ts';
import type { Analysis } from '../editor/analysis.ts';
import { learnedName, type Harvest } from './harvest.ts';
import { renamesBetween } from './renames.ts';

interface Counterpart {
  readonly object: ObjectValue;
  /** For each of its variables, the one that means the same in the run's state or model. */
  readonly variables?: ReadonlyMap<Variable, Variable | undefined>;
}

export class Translation {
  /** The names of the run that the Masterplan has changed since. */
  readonly renamed = new Map<string, string>();
  private readonly counterparts = new Map<ObjectValue, Counterpart | undefined>();
  private readonly renames = once(() => renamesBetween(this.harvest.analysis, this.now));
  /** The Masterplan's labelled states and models that have a view, by canonical form. */
  private readonly known = once(() => {
    const forms = new Map<string, ObjectValue>();
    for (const { object, views } of this.now.names.definitions.toReversed())
      if (object.cls.isSchema && views.length > 0) forms.set(canonicalForm(draftOf(object)).text, object);
    return forms;
  });

  constructor(
    private readonly now: Analysis,
    private readonly harvest: Harvest,
    /** The author's word on what a name has become. */
    private readonly told: Readonly<Record<string, string>> = {},
  ) {}

  /** What the Masterplan has for an object of the run. Only what was learned may lack that. */
  existing(object: ObjectValue): ObjectValue | undefined {
    if (!this.counterparts.has(object)) this.counterparts.set(object, this.find(object));
    return this.counterparts.get(object)?.object;
  }

  /** From now on the learned object goes by this one, whose variables are in the same order. */
  add(learned: ObjectValue, object: ObjectValue): void {
    this.counterparts.set(learned, { object });
  }

  code(code: Value): Value {
    return rewrite(code, (node) => {
      if (node instanceof ObjectValue) return this.existing(node) ?? node;
      if (node instanceof Atom && node.type === 'fid') return this.command(node);
      const target = targetOf(node);
      return target && node instanceof Expression ? this.instance(node, target) : undefined;
    });
  }

  /** The same state may list its members, and so its arguments, in another order. */
  private instance(instance: Expression, target: ObjectValue): Expression {
    const translated = new Expression(
      instance.cls,
      instance.members.map((member) => this.code(member)),
    );
    const { object, variables } = this.counterparts.get(target) ?? {};
    if (!object || !variables || !isSet(translated.members[2])) return translated;
    const given = argumentsOf(translated, target);
    const argumentFor = (variable: Variable): Value | undefined => given.get(variables.get(variable) ?? variable);
    translated.members[2] = parametersOf(object)[1].map((each) => {
      const argument = argumentFor(each);
      return argument === undefined ? Wildcard.ONE : argument;
    });
    return translated;
  }

  private find(object: ObjectValue): Counterpart | undefined {
    const name = learnedName(object);
    const fault = this.harvest.faultOf(object);
    if (fault !== undefined) refuse(`${quote(name)} does not fit the Masterplan: ${fault}`);
    const isLearned = this.harvest.has(object);
    if (object.cls.isSchema) {
      const equal = this.equalSchema(object);
      if (equal || isLearned) return equal;
      const change = this.now.labels.has(name) ? 'says something else now' : 'is gone';
      refuse(`What was learned rests on ${quote(name)}, which ${change}. Undo that change, or run again.`);
    }
    const isLike = (each: string): boolean => this.now.objectNamed(each)?.cls.name === object.cls.name;
    if (isLearned && !isLike(name)) return undefined;
    return { object: this.now.objectNamed(this.nameNow(name, isLike))! };
  }

  private equalSchema(object: ObjectValue): Counterpart | undefined {
    if (referencesOf(object).some((each) => this.existing(each) === undefined)) return undefined;
    const members = object.members.slice(0, 4).map((member) => this.code(member));
    const form = canonicalForm(draftOf(new Expression(object.cls, members)));
    // Of several that say the same, the namesake is the one that other definitions name.
    const namesake = this.now.objectNamed(learnedName(object));
    const isSame = namesake?.cls.isSchema === true && canonicalForm(draftOf(namesake)).text === form.text;
    const equal = isSame ? namesake : this.known().get(form.text);
    if (equal === undefined) return undefined;
    if (!isSame && !this.harvest.has(object)) this.renamed.set(learnedName(object), equal.label ?? '');
    const { variables } = canonicalForm(draftOf(equal));
    return { object: equal, variables: new Map(variables.map((variable, index) => [variable, form.variables[index]])) };
  }

  private command({ text }: Atom): Atom {
    const { functions } = this.now.names.declarations;
    return functions.get(this.nameNow(text, (name) => functions.has(name)))!;
  }

  private nameNow(name: string, exists: (name: string) => boolean): string {
    const found = Object.hasOwn(this.told, name) ? this.told[name] : exists(name) ? name : this.renames()(name);
    if (found === undefined || !exists(found))
      refuse(
        `What was learned names ${quote(name)}, which has been deleted or renamed since the run. Undo that change, or run again.`,
      );
    if (found !== name) this.renamed.set(name, found);
    return found;
  }
}
