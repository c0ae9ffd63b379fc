import { groupBy } from 'es-toolkit';
import type { Diagnostic } from '../../engine/language/diagnostic.ts';
import { diagnosticsOf, useAnalysis } from '../analysis/analysis.ts';
import { useWorkspace } from '../workspace/workspace.ts';
import { monaco, rangeOf } from './monaco.ts';

export function showProblemsInEditor(): void {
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
  return { ...rangeOf(diagnostic), message, code, severity: level };
}
