/** Works out a promotion for the text as it stands, and carries it out as one step of undo. */
import { basename, dirname, relative } from 'pathe';
import type { Change, Refusal } from '../../engine/analysis/editor/changes.ts';
import type { Learned } from '../../engine/analysis/promotion/harvest.ts';
import type { Promotion, PromotionRequest } from '../../engine/analysis/promotion/promote.ts';
import type { Snapshot } from '../../protocol/snapshot.ts';
import type { Subject } from '../analysis/analyse.ts';
import { check } from '../analysis/analysis.ts';
import { reveal } from '../editor/editor.ts';
import { applyChanges, textState } from '../editor/language/apply-changes.ts';
import { textOf } from '../workspace/documents.ts';
import { askOf, currentMasterplan, learnedWith, masterplanThatRan } from './masterplan.ts';
import type { Destination } from './promote.tsx';

export type Wish = Destination & Pick<PromotionRequest, 'names' | 'labels' | 'resetRatings'>;

export interface Proposal extends Promotion {
  readonly file: string;
  readonly before: string;
  readonly after: string;
  /** The line that makes the seed load the file, if it does not yet. */
  readonly loading?: Change;
  readonly state: number;
}

const LINE_END = /\r\n|\r|\n/;

/** A file may be a Masterplan of its own, or else become a part of the one that ran. */
export async function propose(models: Learned['models'], ran: Snapshot, wish: Wish): Promise<Proposal | Refusal> {
  await check();
  const [home, current] = [masterplanThatRan(ran), currentMasterplan()];
  const main = home ?? current;
  if (main === undefined) return { refusal: 'Open the Masterplan that this is to go into first.' };
  const state = textState();
  const { file = main.seed, ...request } = wish;
  const into = async (now: Subject, loading?: Change): Promise<Proposal | Refusal> => {
    const learned = learnedWith(models, ran, now);
    const promotion = await askOf(now, file, 'promote', { ...request, learned });
    if (promotion === undefined) return { refusal: `The Masterplan cannot load ${basename(file)}.` };
    if ('refusal' in promotion) return promotion;
    const before = now.sources[file]?.text ?? '';
    return { ...promotion, file, before, after: withInsertion(before, promotion.changes[0]), loading, state };
  };
  if (typeof main.sources[file]?.text === 'string') return into(main);
  const alone = typeof current?.sources[file]?.text === 'string' ? await into(current) : undefined;
  if (alone && !('refusal' in alone)) return alone;
  const loading = loadingOf(main, file);
  const seed = { text: withInsertion(main.sources[main.seed]?.text ?? '', loading) };
  const sources = { ...main.sources, [main.seed]: seed, [file]: { text: await textOf(file) } };
  return into({ ...main, sources }, loading);
}

function loadingOf({ seed, sources }: Snapshot, file: string): Change {
  const text = sources[seed]?.text ?? '';
  const [lines, lineEnd] = [text.split(LINE_END), LINE_END.exec(text)?.[0] ?? '\n'];
  const [line, column] = [lines.length, lines.at(-1)!.length + 1];
  const directive = `${column > 1 ? lineEnd : ''}${lineEnd}!load ${relative(dirname(seed), file)}${lineEnd}`;
  return { file: seed, line, column, endLine: line, endColumn: column, text: directive };
}

function withInsertion(text: string, change: Change | undefined): string {
  if (change === undefined) return text;
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  const offset = lines.slice(0, change.line - 1).join('').length + change.column - 1;
  return text.slice(0, offset) + change.text + text.slice(offset);
}

/** The editor then has the keyboard at the new text, so that the next undo takes it back. */
export async function accept({ changes, loading, state }: Proposal): Promise<void> {
  const [change] = changes;
  if (change && (await applyChanges(loading ? [change, loading] : changes, state))) await reveal(change);
}
