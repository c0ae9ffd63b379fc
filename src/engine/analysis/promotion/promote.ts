/**
 * Makes learned states and models a part of the Masterplan's text.
 *
 * Invariant: the answer is one insertion, which has been compiled, and which adds nothing that the Masterplan says
 * already. Guarded by test/promote.
 */
import type { SyntaxTree } from '../../language/syntax/tree.ts';
import { quote } from '../../language/wording.ts';
import { Rating } from '../../reasoning/model.ts';
import { printExpression } from '../../terms/print.ts';
import { Expression, Labelled, membersOf, ObjectValue, Variable, type Value } from '../../terms/value.ts';
import { referencesOf, rewrite } from '../../terms/variables.ts';
import { ViewMacros } from '../authoring/layout.ts';
import { inStyleOf } from '../authoring/lines.ts';
import { Order } from '../authoring/order.ts';
import { fileName, insertion, placeAfter } from '../authoring/placement.ts';
import { orRefusal, refuse } from '../authoring/refusal.ts';
import { VariableNames } from '../authoring/words.ts';
import type { Analysis } from '../editor/analysis.ts';
import { changesOf, type Change, type Refusal } from '../editor/changes.ts';
import { isName } from '../editor/rename.ts';
import { errorsOf, withEdits } from '../editor/revision.ts';
import { ViewMember } from '../lint/study/survey.ts';
import { codeText, NewNames } from '../lint/text/words.ts';
import { readingOf } from '../reading.ts';
import { schemaOf, type SchemaKind } from '../schemas.ts';
import { Harvest, learnedName, requiredBy, type Learned } from './harvest.ts';
import { labelStem, variableNames } from './names.ts';
import { Translation } from './translation.ts';
import { definitionText } from './wording.ts';

export interface PromotionRequest {
  readonly learned: Learned;
  /** By the labels that the run gave. */
  readonly names: readonly string[] | 'all';
  /** Where it was dropped. By default, the end of the file. */
  readonly offset?: number;
  /** Rate the models as the author's own are, and make them active. */
  readonly resetRatings?: boolean;
  /** The author's own labels for what is added, by the labels that the run gave. */
  readonly labels?: Readonly<Record<string, string>>;
  /** What names of the run have become, where the text does not tell. */
  readonly renamed?: Readonly<Record<string, string>>;
}

export interface Promoted {
  readonly learnedAs: string;
  /** Its label in the Masterplan. */
  readonly name: string;
  readonly kind: SchemaKind;
  readonly reading: string;
}

export interface Promotion {
  /** One insertion, or none. */
  readonly changes: readonly Change[];
  readonly added: readonly Promoted[];
  /** Learned, but the Masterplan says it already. */
  readonly reused: readonly Promoted[];
  /** The author's names that have changed since the run. */
  readonly renamed: readonly { readonly from: string; readonly to: string }[];
}

export interface LearnedSchema extends Promoted {
  readonly rating?: { readonly strength: number; readonly cnt: number; readonly sr: number };
  /** Its definition as the run has it, to be read after the Masterplan that ran. */
  readonly text: string;
  /** The label of what says the same in the Masterplan. */
  readonly existing?: string;
  /** Why it cannot be promoted into the text as it now stands. */
  readonly obstacle?: string;
}

export function promote(analysis: Analysis, tree: SyntaxTree, request: PromotionRequest): Promotion | Refusal {
  return orRefusal(() => {
    const [error] = errorsOf(analysis);
    if (error) refuse(`Mend the errors first. Line ${error.line}: ${error.message}`);
    return new Promoter(analysis, request).into(tree);
  });
}

/** What there is to choose from, under the labels that the run gave. */
export function listLearned(analysis: Analysis, _tree: SyntaxTree, learned: Learned): LearnedSchema[] | Refusal {
  return orRefusal(() => {
    const harvest = new Harvest(analysis, learned);
    const translation = new Translation(analysis, harvest);
    return harvest.schemas.map((object) => {
      const members = rewrite(object.members, (node) => (node instanceof ObjectValue ? unmarked(node) : undefined));
      const plain = unmarked(object, members);
      const [strength = 0, cnt = 0, sr = 0] = object.members.slice(Rating.STRENGTH).map(Number);
      const rating = object.cls.role === 'mdl' ? { strength, cnt, sr } : undefined;
      const views = harvest.viewsOf(object).map((view) => viewText(view[ViewMember.HOST] as ObjectValue, view.at(-1)));
      const found = orRefusal(() => ({ existing: translation.existing(object)?.label }));
      const fit = 'refusal' in found ? { obstacle: found.refusal } : found;
      return { ...summary(object, plain), rating, text: definitionText(plain, `[${views.join(' ')}]`, true), ...fit };
    });
  });
}

function viewText(group: ObjectValue, activation: Value = 1): string {
  return `[SYNC_ONCE now 0 forever ${group.label} nil ${codeText(activation)}]`;
}

function unmarked(object: ObjectValue, members: Value = object.members): ObjectValue {
  return new ObjectValue(object.cls, [...membersOf(members)], 0, object.id, learnedName(object));
}

function summary(learned: ObjectValue, object: ObjectValue): Promoted {
  const schema = schemaOf(object);
  return { learnedAs: learnedName(learned), name: object.label ?? '', kind: schema.kind, reading: readingOf(schema) };
}

class Promoter {
  private readonly harvest: Harvest;
  private readonly translation: Translation;
  private readonly labels: NewNames;
  /** What the new text names. */
  private readonly needs = new Set<ObjectValue>();

  constructor(
    private readonly analysis: Analysis,
    private readonly request: PromotionRequest,
  ) {
    this.harvest = new Harvest(analysis, request.learned);
    this.translation = new Translation(analysis, this.harvest, request.renamed);
    this.labels = new NewNames(analysis.compilation.trees);
  }

  into(tree: SyntaxTree): Promotion {
    const { translation } = this;
    const wanted = this.wanted();
    const missing = new Set(wanted.filter((object) => translation.existing(object) === undefined));
    const given = new Map([...missing].map((object) => [object, this.givenLabel(object)]));
    const texts = [...missing].map((object) => this.write(object, given.get(object)));
    const summaries = (isAdded: boolean): Promoted[] =>
      wanted
        .filter((object) => object.cls.isSchema && missing.has(object) === isAdded)
        .map((object) => summary(object, translation.existing(object)!));
    return {
      changes: texts.length === 0 ? [] : this.insert(tree, `${texts.join('\n\n')}\n`),
      added: summaries(true),
      reused: summaries(false),
      renamed: [...translation.renamed].map(([from, to]) => ({ from, to })),
    };
  }

  /** The chosen ones and all that they need, in the order of the learned text. */
  private wanted(): ObjectValue[] {
    const { harvest, translation, request } = this;
    const chosen = request.names === 'all' ? harvest.schemas : request.names.map((name) => harvest.named(name));
    const wanted = new Set(chosen);
    for (const object of chosen) for (const requirement of harvest.requirementsOf(object)) wanted.add(requirement);
    for (const object of wanted) {
      for (const each of referencesOf(object)) if (harvest.has(each)) wanted.add(each);
      // A model that the Masterplan has keeps the requirements that the author gave it, unless it was chosen.
      if (translation.existing(object) !== undefined) continue;
      for (const requirement of harvest.requirementsOf(object)) wanted.add(requirement);
    }
    return [...wanted].sort((a, b) => a.id - b.id);
  }

  /** It is set aside before any label is made up, so that none of those can take it. */
  private givenLabel(learned: ObjectValue): string | undefined {
    const label = this.request.labels?.[learnedName(learned)];
    if (label === undefined) return undefined;
    if (!isName(label)) refuse(`${quote(label)} is not a name.`);
    if (this.labels.after(label) !== label) refuse(`The name ${quote(label)} is already taken.`);
    return label;
  }

  private write(learned: ObjectValue, given: string | undefined): string {
    const { harvest, translation } = this;
    const translated = (object: ObjectValue): Expression =>
      new Expression(object.cls, [...membersOf(translation.code(object.members))]);
    const code = translated(learned);
    const model = requiredBy(learned);
    const rivals = model ? harvest.requirementsOf(model).filter((each) => each !== learned) : [];
    const label = given ?? this.labels.after(learned.cls.isSchema ? labelStem(code, rivals) : learnedName(learned));
    const names = variableNames(code, harvest.requirementsOf(learned), new VariableNames(this.analysis));
    const object = new ObjectValue(code.cls, [...membersOf(withVariables(code.members, names))], 0, -1, label);
    translation.add(learned, object);
    for (const each of referencesOf(object)) this.need(each);
    const keepsRatings = this.request.resetRatings !== true;
    const ranges = keepsRatings ? harvest.rangesOf(learned) : undefined;
    const text = definitionText(object, this.viewsFor(learned, keepsRatings), keepsRatings);
    return ranges ? `${text}\n${printExpression(translated(ranges))} |[]` : text;
  }

  private need(object: ObjectValue): void {
    this.needs.add(object);
    if (object.label !== undefined) return;
    const { tree, node } = this.analysis.writtenAt(object.site);
    refuse(
      `Give the ${object.cls.name} at line ${tree.locateNode(node).line} of ${fileName(tree)} a label, so that it can be named.`,
    );
  }

  private viewsFor(learned: ObjectValue, keepsRatings: boolean): string {
    const views = this.harvest.viewsOf(learned).slice(0, keepsRatings ? undefined : 1);
    const texts = views.map((view) => {
      const group = this.translation.existing(view[ViewMember.HOST] as ObjectValue)!;
      this.need(group);
      return viewText(group, keepsRatings ? view.at(-1) : 1);
    });
    return `[${texts.join(' ')}]`;
  }

  private insert(tree: SyntaxTree, text: string): Change[] {
    const { analysis } = this;
    const order = new Order(analysis);
    const needs = [...this.needs].filter(({ site }) => site !== 0).map(({ site }) => analysis.writtenAt(site));
    const place = placeAfter(order, tree, this.request.offset ?? tree.text.length, needs);
    const edits = [insertion(place, inStyleOf(tree, new ViewMacros(analysis, order, place.rank).shorten(text)))];
    const [error] = errorsOf(withEdits(analysis, edits));
    if (error) refuse(`What was learned does not fit the Masterplan as it is now: ${error.message}`);
    return changesOf(analysis, edits);
  }
}

function withVariables(code: Value, names: ReadonlyMap<Variable, string>): Value {
  const variables = new Map([...names].map(([old, name]) => [old, new Variable(name, old.index, old.cast)]));
  const replace = (node: Value): Value | undefined => {
    if (node instanceof Labelled) return new Labelled(variables.get(node.variable)!, rewrite(node.value, replace));
    return node instanceof Variable ? variables.get(node) : undefined;
  };
  return rewrite(code, replace);
}
