/** Breakpoints in the editor's margin, which follow the text as it is edited, and the mark of where a run has paused. */
import { isEqual, uniqBy } from 'es-toolkit';
import type { Location } from '../../engine/language/diagnostic.ts';
import type { Hit, Place } from '../../engine/run/control/breakpoint.ts';
import { useAnalysis } from '../analysis/analysis.ts';
import { onGutterClick, reveal, useCursor } from '../editor/editor.ts';
import type { TextModel } from '../editor/monaco.ts';
import { monaco } from '../editor/monaco.ts';
import { pathAfterRun, useRun } from '../run/run.ts';
import { showPanel } from '../shell/layout.ts';
import { notify } from '../shell/notices.ts';
import { activeDocument, currentPath, documentAt, useWorkspace } from '../workspace/workspace.ts';
import { togglePlace, useBreakpoints } from './breakpoints.ts';
import { headingAt, relocate } from './headings.ts';

const stickiness = monaco.editor.TrackedRangeStickiness.NeverGrowsWhenTypingAtEdges;
const BREAKPOINT = {
  stickiness,
  glyphMarginClassName: 'breakpoint-mark',
  glyphMarginHoverMessage: { value: 'Breakpoint' },
};
const PAUSED = { stickiness, isWholeLine: true, className: 'paused-line', glyphMarginClassName: 'paused-mark' };

/** The decoration of each breakpoint in each open file. */
const marks = new WeakMap<TextModel, Map<Place, string>>();
let pausedMark: { model: TextModel; ids: string[] } | undefined;

export function showBreakpointsInEditor(): void {
  onGutterClick(toggleBreakpoint);
  useBreakpoints.subscribe(draw);
  useWorkspace.subscribe((state, previous) => {
    if (state.edits !== previous.edits || state.documents.length !== previous.documents.length) follow();
  });
  useRun.subscribe(({ pause }, previous) => {
    if (pause === previous.pause) return;
    if (pause?.hits[0]) showPanel('breakpoints');
    void showHit(pause?.hits.find(({ location }) => location !== null));
  });
}

export function toggleBreakpoint(at = useCursor.getState().line): void {
  const document = activeDocument();
  if (document === undefined) return notify('info', 'Open a file to set a breakpoint in it.');
  const { path: file, model } = document;
  const nodes = useAnalysis.getState().checked?.graph?.nodes ?? [];
  const known = nodes.flatMap(({ location }) => (currentPath(location.file) === file ? location.line : []));
  const isSet = useBreakpoints.getState().places.some((place) => place.file === file && place.line === at);
  const line = isSet ? at : headingAt(model.getLinesContent(), at, new Set(known));
  if (line === undefined) return notify('info', 'A breakpoint goes on a state, a model or a program.');
  togglePlace({ file, line, heading: model.getLineContent(line) });
}

/** In the text as it now stands. */
export function locationOf({ place, location }: Hit): Location | undefined {
  if (place === null || location === null) return undefined;
  const file = pathAfterRun(place.file);
  const lines = documentAt(file)?.model.getLinesContent();
  const shift = ((lines && relocate(place, lines)) ?? place).line - place.line;
  return { ...location, file, line: location.line + shift, endLine: location.endLine + shift };
}

async function showHit(hit: Hit | undefined): Promise<void> {
  const { pause } = useRun.getState();
  const location = hit && locationOf(hit);
  if (location) await reveal(location, false);
  if (useRun.getState().pause !== pause) return;
  if (pausedMark?.model.isDisposed() === false) pausedMark.model.deltaDecorations(pausedMark.ids, []);
  const model = location && documentAt(location.file)?.model;
  pausedMark = model && {
    model,
    ids: model.deltaDecorations([], [{ range: lineOf(model, location.line), options: PAUSED }]),
  };
}

function lineOf(model: TextModel, line: number): monaco.IRange {
  return model.validateRange(new monaco.Range(line, 1, line, Number.MAX_SAFE_INTEGER));
}

function draw(): void {
  for (const { model, path } of useWorkspace.getState().documents) {
    const places = useBreakpoints.getState().places.filter(({ file }) => file === path);
    const old = [...(marks.get(model)?.values() ?? [])];
    const ids = model.deltaDecorations(
      old,
      places.map(({ line }) => ({ range: lineOf(model, line), options: BREAKPOINT })),
    );
    marks.set(model, new Map(places.map((place, i) => [place, ids[i] ?? ''])));
  }
}

function follow(): void {
  const { places } = useBreakpoints.getState();
  if (places.length === 0) return;
  const moved = uniqBy(
    places.flatMap((place) => whereNow(place) ?? []),
    ({ file, line }) => `${line} ${file}`,
  );
  if (!isEqual(moved, places)) useBreakpoints.setState({ places: moved });
  else draw();
}

/** The editor tracks typing. After a reload or a reformat only the text can tell. Nothing, if it has been deleted. */
function whereNow(place: Place): Place | undefined {
  const model = documentAt(place.file)?.model;
  if (model === undefined) return place;
  const range = model.getDecorationRange(marks.get(model)?.get(place) ?? '');
  const line = range && !range.isEmpty() ? range.startLineNumber : undefined;
  const tracked = line === undefined ? undefined : { ...place, line, heading: model.getLineContent(line) };
  return tracked?.heading === place.heading ? tracked : (relocate(place, model.getLinesContent()) ?? tracked);
}
