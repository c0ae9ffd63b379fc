/** Searching the project's files as they stand in the window. The references to a name are listed in the same place. */
import { debounce } from 'es-toolkit';
import { create } from 'zustand';
import { search, type Match, type SearchQuery } from '../../engine/analysis/editor/search.ts';
import { TOOL_LIMITS } from '../../engine/settings/tool-limits.ts';
import { textOf } from '../analysis/worker-link.ts';
import { host } from '../connection/host.ts';
import { theEditor } from '../editor/editor.ts';
import { focusPanel, showPanel } from '../shell/layout.ts';
import { attempt } from '../shell/notices.ts';
import { documentAt, useWorkspace } from '../workspace/workspace.ts';

interface SearchState {
  readonly query: SearchQuery;
  /** What the matches are of. */
  readonly mode: 'text' | 'references';
  /** Null while there is nothing to search for. */
  readonly matches: readonly Match[] | null;
}

export const MAX_MATCHES = TOOL_LIMITS.searchMatches;
const PAUSE_IN_TYPING_MS = 200;
const NO_SEARCH: SearchState = { query: { text: '', matchCase: false, wholeName: false }, mode: 'text', matches: null };

export const useSearch = create<SearchState>(() => NO_SEARCH);

const searchSoon = debounce(() => void attempt('Cannot search the project', run()), PAUSE_IN_TYPING_MS);

export function changeQuery(change: Partial<SearchQuery>): void {
  useSearch.setState(({ query }) => ({ query: { ...query, ...change } }));
  searchSoon();
}

/** Starts from the selection, as VS Code does. */
export function startSearch(): void {
  const selection = theEditor()?.hasTextFocus() ? theEditor()?.getSelection() : undefined;
  const isWithinLine = selection && !selection.isEmpty() && selection.startLineNumber === selection.endLineNumber;
  if (isWithinLine) changeQuery({ text: theEditor()?.getModel()?.getValueInRange(selection) ?? '' });
  focusPanel('search');
}

export function showReferences(references: readonly Match[]): void {
  searchSoon.cancel();
  useSearch.setState(({ query }) => {
    return { query: { ...query, text: references[0]?.text ?? '' }, mode: 'references', matches: references };
  });
  showPanel('search');
}

/** Keeps the matches in step with the text, until the function that it gives is called. */
export function followText(): () => void {
  return useWorkspace.subscribe(({ folder, edits }, previous) => {
    const { query, mode } = useSearch.getState();
    if (folder !== previous.folder) useSearch.setState(NO_SEARCH);
    else if (edits !== previous.edits && mode === 'text' && query.text !== '') searchSoon();
  });
}

async function run(): Promise<void> {
  const { query } = useSearch.getState();
  const { folder } = useWorkspace.getState();
  if (query.text === '' || folder === null) return useSearch.setState({ matches: null });
  const matches: Match[] = [];
  for (const file of await host().findFiles(folder)) {
    const open = documentAt(file);
    // A file that cannot be read, such as one over the size limit, has no matches that could be opened.
    const text = open
      ? textOf(open.model)
      : (
          await host()
            .readFile(file)
            .catch(() => null)
        )?.text;
    if (useSearch.getState().query !== query) return;
    matches.push(...search(file, text ?? '', query, MAX_MATCHES - matches.length));
    if (matches.length === MAX_MATCHES) break;
  }
  useSearch.setState({ mode: 'text', matches });
}
