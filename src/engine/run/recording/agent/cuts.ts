/** What a threshold would cut, if it had some value at some moment. */
import { Rating } from '../../../reasoning/model.ts';
import { roundControl } from '../../../terms/control.ts';
import type { ObjectId } from '../../../terms/value.ts';
import { countBelow } from '../../../terms/ascending.ts';
import { Column } from '../../../trace/columns.ts';
import type { TraceEvent } from '../../../trace/event.ts';
import { membersIn } from '../../../trace/fact-words.ts';
import { CLASS, OBJECT } from '../../../trace/memory-rows.ts';
import { binned, controlsIn, type Control } from '../memory-queries.ts';
import type { Recording } from '../recording.ts';
import { wordsOf } from './view-words.ts';

export interface CutQuestion {
  readonly atUs: number;
  /** A control of the group's views, one of its own two numbers, or a part of every model's rating. */
  readonly of: Control | 'c_sln' | 'c_act' | 'sr' | 'cnt';
  readonly group: ObjectId | null;
  readonly value: number;
  /** Whether a value equal to the threshold counts as above it. */
  readonly isInclusive: boolean;
  /** The histogram has this many equal parts of 0 to `max`. */
  readonly bins: number;
  readonly max: number;
}

export interface Cut {
  readonly below: { readonly count: number; readonly bins: readonly number[] };
  readonly above: { readonly count: number; readonly bins: readonly number[] };
  /** The first few below it, nearest first. */
  readonly nearest: readonly { readonly words: string; readonly label: string | null; readonly value: number }[];
}

interface Population {
  readonly values: readonly number[];
  readonly nameAt: (place: number) => { readonly words: string; readonly label: string | null };
}

const MOST_NAMED = 5;

export class RatingIndex {
  private readonly models = new Map<ObjectId, Readonly<Record<'atUs' | 'sr' | 'cnt', Column>>>();

  add(event: TraceEvent): void {
    if (event.kind !== 'rated') return;
    const columns = this.models.get(event.model) ?? { atUs: new Column(), sr: new Column(), cnt: new Column() };
    this.models.set(event.model, columns);
    for (const name of ['atUs', 'sr', 'cnt'] as const) columns[name].push(event[name]);
  }

  /** Nothing if the model had not been rated by then. */
  at(model: ObjectId, of: 'sr' | 'cnt', atUs: number): number | undefined {
    const columns = this.models.get(model);
    return columns?.[of].at(countBelow(columns.atUs.values, Math.floor(atUs) + 1) - 1);
  }
}

export function cut(recording: Recording, question: CutQuestion): Cut {
  const { of, value, isInclusive, bins, max } = question;
  const { values, nameAt } = populationOf(recording, question);
  const threshold = roundControl(value);
  const [below, above, nearest]: [number[], number[], { place: number; value: number }[]] = [[], [], []];
  values.forEach((each, place) => {
    if (each > threshold || (isInclusive && each === threshold)) return void above.push(each);
    below.push(each);
    // Whatever is never meant to be an input has no saliency, and is no loss.
    if ((of === 'sln' && each === 0) || each <= (nearest[MOST_NAMED - 1]?.value ?? -Infinity)) return;
    nearest.push({ place, value: each });
    nearest.sort((a, b) => b.value - a.value).splice(MOST_NAMED);
  });
  return {
    below: { count: below.length, bins: binned(below, bins, max) },
    above: { count: above.length, bins: binned(above, bins, max) },
    nearest: nearest.map(({ place, value: each }) => {
      const { words, label } = nameAt(place);
      return { words, label, value: each };
    }),
  };
}

/** The live settings that were changed by hand, as they stood, over those that the run began with. */
export function settingsAt({ settings, changes }: Recording, atUs: number): Record<string, number> {
  const numbers = Object.entries(settings).filter((entry): entry is [string, number] => typeof entry[1] === 'number');
  const changed = changes.flatMap(({ change, atUs: changedUs }) =>
    change.kind === 'setting' && changedUs <= atUs ? [[change.name, change.value] as const] : [],
  );
  return Object.fromEntries([...numbers, ...changed]);
}

function populationOf(recording: Recording, { atUs, of, group }: CutQuestion): Population {
  const state = recording.memory.at(atUs);
  if (of === 'sr' || of === 'cnt') return ratingsOf(recording, of, atUs);
  if (of === 'c_sln' || of === 'c_act') {
    const own = state.groups.get(group ?? -1)?.numbers[of];
    return { values: own === undefined ? [] : [roundControl(own)], nameAt: () => ({ words: of, label: null }) };
  }
  const { rows, values } = controlsIn(state, group ?? -1, of);
  return { values, nameAt: (place) => wordsOf(rows[place]!, recording) };
}

function ratingsOf({ memory, store, names, program }: Recording, of: 'sr' | 'cnt', atUs: number): Population {
  const living = new Set<ObjectId>();
  memory.at(atUs).views.forEach((row) => {
    if (row[CLASS] === 'mdl') living.add(row[OBJECT]);
  });
  const [models, ratings] = [[...living], store.index(RatingIndex)];
  const member = of === 'sr' ? Rating.SUCCESS_RATE : Rating.COUNT;
  const written = (id: ObjectId): number =>
    Number(program?.definitions[id]?.object.members[member] ?? membersIn(names.describe(id)?.text ?? '')[member + 1]);
  return {
    values: models.map((id) => roundControl(ratings.at(id, of, atUs) ?? written(id)) || 0),
    nameAt(place) {
      const words = names.nameOf(models[place]!) ?? 'a model';
      return { words, label: names.idOf(words) === undefined ? null : words };
    },
  };
}
