/** Words for facts and ids that need the Masterplan: what a label stands for, and who has an id. */
import type { Program } from '../../language/program.ts';
import { counted } from '../../language/wording.ts';
import { printExpression, printNumber } from '../../terms/print.ts';
import type { ObjectId, ObjectValue } from '../../terms/value.ts';
import type { FactData } from '../../trace/event.ts';
import { factTitle, factWords, spanWords, timeWords, type Mood, type Statement } from '../../trace/fact-words.ts';
import { named, type Named } from '../../trace/names.ts';
import type { Candidate, Past } from './explanation.ts';

const SHOWN_DIGITS = 3;

export const FATE_WORDS: Readonly<Record<Candidate['fate'], string>> = {
  won: 'Won',
  lost: 'Lost',
  'no-plan': 'No plan',
};

export type Labels = ReadonlyMap<string | undefined, ObjectValue>;

export class Wording {
  private readonly labels: Labels;

  /** Names and places are those of the Masterplan as it stood at `atUs`. */
  constructor(
    readonly past: Past,
    private readonly atUs: number,
  ) {
    this.labels = labelsOf(past.program);
  }

  named(id: ObjectId): Named {
    const { program, trace, names } = this.past;
    const late = names?.describe(id, this.atUs);
    if (late?.origin === 'learned') return { id, name: late.name, isLearned: true };
    if (late?.origin === 'edited' && late.location) return { id, name: late.name, location: late.location };
    return named(id, program, trace);
  }

  isDrive({ payload }: Statement): boolean {
    return this.labels.get(payload)?.cls.role === 'ent';
  }

  unlabelled(fact: Statement): Statement {
    return unlabelled(fact, this.labels);
  }

  fact(fact: Statement, mood?: Mood): string {
    return factWords(this.unlabelled(fact), mood);
  }

  title(fact: Statement): string {
    return factTitle(this.unlabelled(fact));
  }
}

export function labelsOf({ definitions }: Program): Labels {
  return new Map(definitions.map(({ object }) => [object.label, object]));
}

/** The label of a value or a command gives way to what it stands for. */
export function unlabelled({ negated, payload }: Statement, labels: Labels): Statement {
  const object = labels.get(payload);
  const isSpelt = object?.cls.role === 'mk.val' || object?.cls.role === 'cmd';
  return { negated, payload: isSpelt ? printExpression(object, { brief: true }) : payload };
}

/** "from 100 ms to 200 ms, with confidence 0.9" */
export function extentWords(fact: FactData): string {
  const { afterUs, beforeUs, confidence } = fact;
  const span = afterUs === beforeUs ? `at ${timeWords(afterUs)}` : spanWords(fact);
  return confidence === 1 ? span : `${span}, with confidence ${rounded(confidence)}`;
}

export function planFigures({ turns, confidence }: NonNullable<Candidate['plan']>): string {
  return `${counted(turns, 'frame')}, confidence ${rounded(confidence)}`;
}

export function rounded(number: number): string {
  return printNumber(number, SHOWN_DIGITS);
}
