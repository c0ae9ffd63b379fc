/**
 * A run's states and models as Replicode. Loaded after the Masterplan that they came from, they go on where they were:
 * with their ratings, their ranges, and the black list.
 *
 * Invariant: each definition comes after all that it names, and names only what this file or that Masterplan defines.
 */
import type { MemoryObject } from '../executive/object.ts';
import type { Lesson } from '../learning/journal.ts';
import type { Learning } from '../learning/learning.ts';
import { rangesMarker } from '../learning/stored-ranges.ts';
import { Rating, type Model } from '../reasoning/model.ts';
import { readControl } from '../terms/control.ts';
import { printExpression, printNumber, printValue } from '../terms/print.ts';
import { printTimestamp } from '../terms/time.ts';
import { ObjectValue, type Expression } from '../terms/value.ts';
import { rewrite } from '../terms/variables.ts';
import type { Extractor, FactData } from '../trace/event.ts';
import { printObject } from './print-object.ts';

export const EXPORT_HEADER =
  '; States and models exported by Masterplan Workbench. Exporting to this file again replaces it.';

const OCCASIONS: Readonly<Record<Extractor, string>> = {
  CTPX: 'a change that nothing predicted',
  PTPX: 'a prediction that failed',
  GTPX: 'a goal that was met',
  XPX: 'two events with no value in common',
};

/** `includes` says which of the sources' own definitions to write too. All that was learned is written. */
export function* exportModels(learning: Learning, includes: (definition: MemoryObject) => boolean): Generator<string> {
  const { objects } = learning.executive;
  const isOurs = (object: ObjectValue): boolean => {
    const definition = objects.definitions[object.id];
    return definition === undefined || includes(definition);
  };
  const writer = new ModelWriter(learning, isOurs);
  yield `${EXPORT_HEADER}\n\n`;
  const living = objects
    .living()
    .filter(({ cls, views }) => (cls.role === 'cst' || cls.role === 'mdl') && views.length > 0);
  for (const object of living.filter(isOurs)) yield* writer.define(object);
  for (const object of learning.blackList.filter(isOurs)) if (writer.canDefine(object)) yield* writer.define(object);
}

function referencesOf({ members }: Expression): ObjectValue[] {
  const found: ObjectValue[] = [];
  rewrite(members, (node) => {
    if (node instanceof ObjectValue) found.push(node);
    return undefined;
  });
  return found;
}

function describeFact({ negated, payload, afterUs }: FactData): string {
  return `;   ${printTimestamp(afterUs)}  ${negated ? 'not ' : ''}${payload}\n`;
}

function describeLesson({ atUs, extractor, evidence }: Lesson): string {
  return `; Learned at ${printTimestamp(atUs)} from ${OCCASIONS[extractor]} (${extractor}):\n${evidence.map(describeFact).join('')}`;
}

class ModelWriter {
  private readonly written = new Set<ObjectValue>();
  private readonly style = {
    nameOf: (object: ObjectValue): string => object.label ?? `${object.cls.name.replace(/\W/g, '_')}_${object.id}`,
  };

  constructor(
    private readonly learning: Learning,
    private readonly isOurs: (object: ObjectValue) => boolean,
  ) {}

  /** A failed model that rests on another that has gone cannot come up again. */
  canDefine(object: MemoryObject): boolean {
    return referencesOf(object).every((each) => this.written.has(each) || !this.isMissing(each) || !isSchema(each));
  }

  *define(object: ObjectValue): Generator<string> {
    if (this.written.has(object)) return;
    this.written.add(object);
    const model = this.learning.reasoning.modelOf(object);
    const ranges = model && rangesMarker(this.learning.executive.objects, model);
    for (const each of [object, ranges ?? []].flat().flatMap(referencesOf))
      if (this.isMissing(each)) yield* this.define(each);
    yield `${this.commentOn(object, model)}${this.style.nameOf(object)}:${printObject(object, this.style)} ${this.viewsOf(object, model)}\n`;
    yield ranges ? `${printExpression(ranges, this.style)} |[]\n\n` : '\n';
  }

  /** The Masterplan cannot name it: it was made during the run, or it is among the states and models written here. */
  private isMissing(object: ObjectValue): boolean {
    const isDefined = this.learning.executive.objects.definitions[object.id] !== undefined;
    return !isDefined || (isSchema(object) && this.isOurs(object));
  }

  private commentOn(object: ObjectValue, model: Model | undefined): string {
    const lesson = this.learning.journal.lessons.get(object);
    const origin = lesson ? describeLesson(lesson) : '';
    if (model === undefined)
      return object.cls.role === 'mdl'
        ? '; This model failed. With no view it does not run, and is not learned again.\n'
        : origin;
    const rate = printNumber(model.successRate * 100, 3);
    const record = model.isStrong
      ? `Strong; right ${rate}% of the time of late.`
      : `Right ${rate}% of ${model.rating(Rating.COUNT)} times.`;
    return `${origin}; ${record}${model.isPhasedOut ? ' Phased out until its context returns.' : ''}\n`;
  }

  /** With the activations that the groups' next updates will give. */
  private viewsOf(object: ObjectValue, model: Model | undefined): string {
    const home = this.learning.reasoning.schemaOf(object)?.view;
    const views = [home, model?.secondaryView].flatMap((view) => {
      const act = view && readControl(view.requests?.apply('act', view.level) ?? view.level);
      return view && (view === home || act !== 0)
        ? `[SYNC_ONCE now 0 forever ${printValue(view.host, this.style)} nil ${act}]`
        : [];
    });
    return views.length === 0 ? '|[]' : `[${views.join(' ')}]`;
  }
}

function isSchema({ cls }: Expression): boolean {
  return cls.role === 'cst' || cls.role === 'mdl';
}
