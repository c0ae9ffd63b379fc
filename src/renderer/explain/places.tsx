/** The ways from an answer to the text, the selection and the time cursor. */
import { Clock } from 'lucide-react';
import { basename } from 'pathe';
import { createContext, use, type ReactNode } from 'react';
import type { Location } from '../../engine/language/diagnostic.ts';
import { timeWords } from '../../engine/trace/fact-words.ts';
import { useAnalysis } from '../analysis/analysis.ts';
import { reveal } from '../editor/editor.ts';
import { rangeOf } from '../editor/monaco.ts';
import { placeName } from '../editor/place-link.tsx';
import { seek } from '../recording/cursor.ts';
import { openFile } from '../workspace/documents.ts';
import { currentPath } from '../workspace/workspace.ts';
import type { RecordedText } from './recorded-text.ts';

export const TextThatRan = createContext<RecordedText | null>(null);

let unmark: (() => void) | undefined;

/** Renders again at each check of the text, which waits for a pause in typing. */
export function usePlaceNow(place: Location): Location {
  useAnalysis(({ checked }) => checked);
  return use(TextThatRan)?.now(place) ?? place;
}

/** The file is opened first, since only then is its text known for certain. */
export async function goTo(ran: RecordedText | null, place: Location, focus = true): Promise<void> {
  if (await openFile(currentPath(place.file))) await reveal(ran?.now(place) ?? place, focus);
}

/** Also marks the place, until its file is edited. */
export async function goToChange(ran: RecordedText | null, place: Location): Promise<void> {
  const model = await openFile(currentPath(place.file));
  if (model === undefined) return;
  const now = ran?.now(place) ?? place;
  clearMark();
  const ids = model.deltaDecorations(
    [],
    [
      { range: rangeOf({ ...now, endLine: now.line }), options: { isWholeLine: true, className: 'line-to-change' } },
      { range: rangeOf(now), options: { className: 'text-to-change' } },
    ],
  );
  const watch = model.onDidChangeContent(clearMark);
  unmark = () => {
    watch.dispose();
    if (!model.isDisposed()) model.deltaDecorations(ids, []);
  };
  await reveal(now);
}

export function clearMark(): void {
  unmark?.();
  unmark = undefined;
}

export function shortPlace({ file, line }: Location): string {
  return `${basename(file)}:${line}`;
}

export function SourceLink({ place }: { place: Location }): ReactNode {
  const [ran, now] = [use(TextThatRan), usePlaceNow(place)];
  return (
    <button type="button" className="link source" title={placeName(now)} onClick={() => void goTo(ran, place)}>
      {shortPlace(now)}
    </button>
  );
}

export function TimeLink({ atUs }: { atUs: number }): ReactNode {
  const label = `Move the cursor to ${timeWords(atUs)}`;
  return (
    <button type="button" className="time" title={label} aria-label={label} onClick={() => seek(atUs)}>
      <Clock /> {timeWords(atUs)}
    </button>
  );
}
