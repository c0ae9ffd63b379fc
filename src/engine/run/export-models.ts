/**
 * A run's states and models as Replicode. Loaded after the Masterplan that they came from, they go on where they were:
 * with their ratings, their ranges, and the black list.
 *
 * Invariant: each definition comes after all that it names, and names only what this file or that Masterplan defines.
 */
import type { MemoryObject } from '../executive/object.ts';
import type { Lesson } from '../learning/journal.ts';
import type { Learning } from '../learning/learning.ts';
import { rangedModelOf, rangesMarker } from '../learning/stored-ranges.ts';
import { Rating, type Model } from '../reasoning/model.ts';
import { readControl } from '../terms/control.ts';
import { printExpression, printNumber, printValue } from '../terms/print.ts';
import { printTimestamp } from '../terms/time.ts';
import type { Expression, ObjectValue, Value } from '../terms/value.ts';
import { referencesOf } from '../terms/variables.ts';
import type { Extractor, FactData } from '../trace/event.ts';
import { printObject } from './print-object.ts';

/** The first line, by which an export is known. */
export const EXPORT_HEADER = '; States and models exported by Masterplan Workbench.';

const ADVICE = `; Load this file after the seed to go on from here.
; Exporting to it again replaces it.`;

/** What `describeLesson` wrote, and the label of the definition below it. */
const WRITTEN_LESSON = /^(; Learned at .*\n(?:; {3}.*\n)*)(?:;.*\n)*([^\s:;]+):/gm;

export const OCCASIONS: Readonly<Record<Extractor, string>> = {
  CTPX: 'a change that nothing predicted',
  PTPX: 'a prediction that failed',
  GTPX: 'a goal that was met',
  XPX: 'two events with no value in common',
  LPX: 'many frames that follow one law',
};

/** `includes` says which of the sources' own definitions to write too. All that was learned is written. */
export function* exportModels(
  learning: Learning,
  includes: (definition: MemoryObject) => boolean,
  replaced?: string,
): Generator<string> {
  const { objects } = learning.executive;
  const isOurs = (object: ObjectValue): boolean => {
    const definition = objects.definitions[object.id];
    return definition === undefined || includes(definition);
  };
  const writer = new ModelWriter(learning, isOurs, replaced);
  yield `${EXPORT_HEADER}\n${ADVICE}\n\n`;
  const living = objects.living().filter((object) => object.cls.isSchema && object.views.length > 0);
  for (const object of living.filter(isOurs)) yield* writer.define(object);
  for (const object of learning.blackList.filter(isOurs)) if (writer.canDefine(object)) yield* writer.define(object);
}

/** Only what was learned and is alive, with whatever else of the run's making that names. */
export function exportLessons(learning: Learning): string {
  const { definitions } = learning.executive.objects;
  const writer = new ModelWriter(learning, ({ id }) => definitions[id] === undefined, undefined);
  return [...learning.journal.lessons.keys()].flatMap((object) => [...writer.define(object)]).join('');
}

function describeFact({ negated, payload, afterUs }: FactData): string {
  return `;   ${printTimestamp(afterUs)}  ${negated ? 'not ' : ''}${payload}\n`;
}

function describeLesson({ atUs, extractor, evidence }: Lesson): string {
  return `; Learned at ${printTimestamp(atUs)} by ${extractor}, from\n;   ${OCCASIONS[extractor]}:\n${evidence.map(describeFact).join('')}`;
}

class ModelWriter {
  private readonly written = new Set<ObjectValue>();
  private readonly style = { nameOf: (object: ObjectValue): string => object.label ?? this.labelFor(object) };
  /** The run knows no origin for what it loaded, so the replaced file's account is carried over. By label. */
  private readonly earlierLessons: ReadonlyMap<string | undefined, string | undefined>;
  /** With `model_ranges` off no model reads these, but they must outlast the run. By model. */
  private readonly earlierRanges: ReadonlyMap<Value | undefined, Expression>;

  constructor(
    private readonly learning: Learning,
    private readonly isOurs: (object: ObjectValue) => boolean,
    private readonly replaced: string | undefined,
  ) {
    const lessons = (replaced ?? '').replaceAll('\r\n', '\n').matchAll(WRITTEN_LESSON);
    this.earlierLessons = new Map([...lessons].map(([, lesson, label]) => [label, lesson]));
    const own = learning.executive.objects.definitions.filter(isOurs);
    this.earlierRanges = new Map(own.map((definition) => [rangedModelOf(definition), definition]));
  }

  /** A failed model that rests on a state or model that has gone cannot be written without bringing that back. */
  canDefine(object: MemoryObject): boolean {
    return referencesOf(object).every((each) => this.written.has(each) || !this.isMissing(each) || !each.cls.isSchema);
  }

  *define(object: ObjectValue): Generator<string> {
    if (this.written.has(object)) return;
    this.written.add(object);
    const model = this.learning.reasoning.modelOf(object);
    const ranges = model && (rangesMarker(this.learning.executive.objects, model) ?? this.earlierRanges.get(object));
    for (const each of [object, ranges ?? []].flat().flatMap(referencesOf))
      if (this.isMissing(each)) yield* this.define(each);
    yield `${this.commentOn(object, model)}${this.style.nameOf(object)}:${printObject(object, this.style)} ${this.viewsOf(object, model)}\n`;
    yield ranges ? `${printExpression(ranges, this.style)} |[]\n\n` : '\n';
  }

  /** The Masterplan cannot name it: it was made during the run, or this text takes the place of its definition. */
  private isMissing(object: ObjectValue): boolean {
    const isDefined = this.learning.executive.objects.definitions[object.id] !== undefined;
    return !isDefined || ((object.cls.isSchema || this.replaced !== undefined) && this.isOurs(object));
  }

  /** For what a program made. An earlier export may have given the same label to another object. */
  private labelFor({ cls, id }: ObjectValue): string {
    let label = `${cls.name.replace(/\W/g, '_')}_${id}`;
    while (this.learning.executive.objects.labelled(label)) label += 'a';
    return label;
  }

  private commentOn(object: ObjectValue, model: Model | undefined): string {
    const lesson = this.learning.journal.lessons.get(object);
    const origin = lesson ? describeLesson(lesson) : (this.earlierLessons.get(object.label) ?? '');
    if (model === undefined)
      return object.cls.role === 'mdl' ? '; Failed. With no view it never runs, nor is learned again.\n' : origin;
    const rate = printNumber(model.successRate * 100, 3);
    const record = model.isStrong
      ? `Strong. Success rate of late ${rate}%.`
      : `Success rate ${rate}%, count ${model.rating(Rating.COUNT)}.`;
    return `${origin}; ${record}${model.isPhasedOut ? '\n; Phased out until its context returns.' : ''}\n`;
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
