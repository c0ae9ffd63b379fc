import type { Location } from '../../engine/language/diagnostic.ts';
import { useAnalysis } from '../analysis/analysis.ts';
import { useSelection } from '../graph/selection.ts';
import { reveal } from './editor.ts';

/** Makes it the window's selection, and has the editor show it. The keyboard stays where it is. */
export function select(label: string): void {
  const location = locationOf(label);
  const mark = (): void => useSelection.setState({ key: label });
  // The editor selects whatever its cursor comes to, so this must have the last word.
  if (location) void reveal(location, false).then(mark);
  else mark();
}

function locationOf(label: string): Location | null {
  return useAnalysis.getState().graph?.nodes.find(({ key }) => key === label)?.location ?? null;
}
