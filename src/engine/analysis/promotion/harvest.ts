/** The learned text, compiled after the Masterplan that it was learned with. */
import { groupBy } from 'es-toolkit';
import type { CompileRequest } from '../../language/compile.ts';
import type { Definition } from '../../language/program.ts';
import { didYouMean } from '../../language/spelling.ts';
import { quote, untagged } from '../../language/wording.ts';
import { payloadOf } from '../../reasoning/fact-pattern.ts';
import { rangedModelOf } from '../../learning/stored-ranges.ts';
import { hasRole, type ObjectValue, type Value } from '../../terms/value.ts';
import { referencesOf } from '../../terms/variables.ts';
import { patternsOf, targetOf } from '../authoring/leaves.ts';
import { refuse } from '../authoring/refusal.ts';
import { mapWords } from '../authoring/words.ts';
import { Analysis, labelOf } from '../editor/analysis.ts';
import { errorsOf, withLastFile, withTexts } from '../editor/revision.ts';
import { itemAt } from '../editor/syntax.ts';
import { lessonsAsText, type Lesson } from './lessons.ts';

export interface Learned {
  /** The text of an export, or the lessons of a trace, oldest first. */
  readonly models: string | readonly Lesson[];
  /** The texts that the run read, by file. Those that have not changed since may be left out. */
  readonly sources: Readonly<Record<string, string>>;
  /** The files that the run started from, if the Masterplan may have others by now. */
  readonly roots?: Pick<CompileRequest, 'seed' | 'classes' | 'load'>;
}

const FILE = 'learned:';
/** Ends each learned label while it is compiled, since the Masterplan may have the same label by now. */
const MARK = '·learned';

export class Harvest {
  readonly analysis: Analysis;
  /** The states and models that were alive, in an order in which each follows what it names. */
  readonly schemas: readonly ObjectValue[];
  private readonly definitions = new Map<Value | undefined, Definition>();
  private readonly faults = new Map<string | undefined, string>();
  private readonly requirements: Readonly<Record<number, ObjectValue[] | undefined>>;
  private readonly ranges = new Map<Value | undefined, ObjectValue>();

  constructor(now: Analysis, { models, sources, roots }: Learned) {
    const changed = new Map(Object.entries(sources).filter(([file, source]) => now.tree(file)?.text !== source));
    const request = withTexts({ ...now.request, ...(roots && { classes: undefined, ...roots }) }, changed);
    const text =
      typeof models === 'string' ? models : lessonsAsText(models, changed.size > 0 ? new Analysis(request) : now);
    const labels = new Set(text.match(/^[^\s:;()]+(?=:\()/gm));
    const marked = mapWords(text, (word) => (labels.has(word) ? word + MARK : word));
    this.analysis = new Analysis(withLastFile(request, FILE, marked));
    const tree = this.analysis.tree(FILE) ?? refuse('What was learned is too large to read.');
    for (const definition of this.analysis.names.definitions) {
      if (definition.object.site < tree.firstSite) continue;
      this.definitions.set(definition.object, definition);
      this.ranges.set(rangedModelOf(definition.object), definition.object);
    }
    for (const { file, line, column, code, message } of errorsOf(this.analysis).toReversed()) {
      if (file !== FILE) continue;
      const label = labelOf({ tree, node: itemAt(tree, tree.offset(line, column)) ?? 0 });
      const advice = code.startsWith('unknown-') ? ' It has no label, or has been renamed or deleted.' : '';
      this.faults.set(label, message.replaceAll(MARK, '') + advice);
    }
    const broken = [...this.faults].find(([label]) => label === undefined || !this.analysis.objectNamed(label));
    if (broken) refuse(`What was learned cannot be read: ${broken[1]}`);
    const alive = [...this.definitions.values()].filter(({ object, views }) => object.cls.isSchema && views.length > 0);
    this.schemas = alive.map(({ object }) => object).filter((object) => this.isWhole(object));
    this.requirements = groupBy(this.schemas, (object) => requiredBy(object)?.id ?? -1);
  }

  has(object: Value): boolean {
    return this.definitions.has(object);
  }

  viewsOf(object: ObjectValue): Definition['views'] {
    return this.definitions.get(object)!.views;
  }

  /** Its learned requirements and anti-requirements. */
  requirementsOf({ id }: ObjectValue): readonly ObjectValue[] {
    return this.requirements[id] ?? [];
  }

  rangesOf(model: ObjectValue): ObjectValue | undefined {
    return this.ranges.get(model);
  }

  /** Why it does not compile, if it does not. */
  faultOf({ label }: ObjectValue): string | undefined {
    return label === undefined ? undefined : this.faults.get(label);
  }

  /** The tag that ends a learned name can be left out, if the rest tells which is meant. */
  named(name: string): ObjectValue {
    const exact = this.schemas.find((object) => learnedName(object) === name);
    if (exact) return exact;
    const alike = this.schemas.filter((object) => untagged(learnedName(object)) === name);
    if (alike.length > 1) refuse(`${quote(name)} could be any of ${alike.map(learnedName).join(', ')}.`);
    return (
      alike[0] ?? refuse(`Nothing named ${quote(name)} was learned.${didYouMean(name, this.schemas.map(learnedName))}`)
    );
  }

  /** A model that rests on one that has failed goes with it. */
  private isWhole(object: ObjectValue): boolean {
    return referencesOf(object).every((each) => !each.cls.isSchema || this.definitions.get(each)?.views.length !== 0);
  }
}

export function learnedName({ label = '' }: ObjectValue): string {
  return label.replace(MARK, '');
}

/** The model that this one is a requirement or anti-requirement on. */
export function requiredBy(object: ObjectValue): ObjectValue | undefined {
  const payload = payloadOf(patternsOf(object)[1]);
  return object.cls.role === 'mdl' && hasRole(payload, 'imdl') ? targetOf(payload) : undefined;
}
