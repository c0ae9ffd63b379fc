import { groupBy } from 'es-toolkit';
import type { Diagnostic } from '../../engine/language/diagnostic.ts';
import { diagnosticsOf, useAnalysis } from '../analysis/analysis.ts';
import { explainCode } from '../help/help.ts';
import { useWorkspace } from '../workspace/workspace.ts';
import { monaco, rangeOf } from './monaco.ts';

/** A problem's code is a link to its place in the manual. */
const HELP_SCHEME = 'help';

export function showProblemsInEditor(): void {
  monaco.editor.registerLinkOpener({
    open({ scheme, path }) {
      if (scheme === HELP_SCHEME) explainCode(path);
      return scheme === HELP_SCHEME;
    },
  });
  useAnalysis.subscribe((state, previous) => diagnosticsOf(state) !== diagnosticsOf(previous) && mark());
  useWorkspace.subscribe((state, previous) => state.documents.length !== previous.documents.length && mark());
}

function mark(): void {
  const byFile = groupBy(diagnosticsOf(useAnalysis.getState()), ({ file }) => file);
  for (const { model, path } of useWorkspace.getState().documents) {
    monaco.editor.setModelMarkers(model, 'replicode', (byFile[path] ?? []).map(markerOf));
  }
}

function markerOf(diagnostic: Diagnostic): monaco.editor.IMarkerData {
  const { message, code, severity } = diagnostic;
  const level = severity === 'error' ? monaco.MarkerSeverity.Error : monaco.MarkerSeverity.Warning;
  const target = monaco.Uri.from({ scheme: HELP_SCHEME, path: code });
  return { ...rangeOf(diagnostic), message, code: { value: code, target }, severity: level };
}
