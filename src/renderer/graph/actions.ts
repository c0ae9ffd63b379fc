import type { GraphCommand } from '../../protocol/graph-commands.ts';
import { focusPanel, showPanel } from '../shell/layout.ts';
import { attempt } from '../shell/notices.ts';
import { replay } from './activity.ts';
import { theCamera } from './camera.ts';
import { exportGraph } from './export.ts';
import { foldBy, toggleFocus, toggleFold, withSelection } from './gestures.ts';
import { useOutlook } from './outlook.ts';
import { changePins, pin } from './pins.ts';

const look = useOutlook.setState;

function inGraph(action: () => unknown): () => unknown {
  return () => {
    showPanel('graph');
    return action();
  };
}

export const GRAPH_ACTIONS: Readonly<Record<GraphCommand, () => unknown>> = {
  showAssemblies: inGraph(() => look({ view: 'assemblies' })),
  showHierarchy: inGraph(() => look({ view: 'hierarchy' })),
  toggleGoals: inGraph(() => look(({ showsGoals }) => ({ showsGoals: !showsGoals }))),
  findNode: () => focusPanel('graph', '.graph-search input'),
  toggleFocus: inGraph(() => toggleFocus()),
  foldByFile: inGraph(() => foldBy('file')),
  foldByGroup: inGraph(() => foldBy('group')),
  foldByHierarchy: inGraph(() => foldBy('hierarchy')),
  toggleFold: inGraph(() => withSelection(toggleFold)),
  unfoldAll: inGraph(() => look({ folding: null })),
  zoomGraphIn: inGraph(() => theCamera()?.zoom(1)),
  zoomGraphOut: inGraph(() => theCamera()?.zoom(-1)),
  fitGraph: inGraph(() => theCamera()?.fit()),
  layOutAgain: inGraph(() => look(({ layouts }) => ({ layouts: layouts + 1 }))),
  unpin: inGraph(() => withSelection(({ node }) => pin(useOutlook.getState().view, node.key))),
  unpinAll: inGraph(() => {
    const { view } = useOutlook.getState();
    changePins((pins) => ({ ...pins, [view]: new Map() }));
  }),
  exportSvg: () => attempt('Cannot export the graph', exportGraph('svg')),
  exportPng: () => attempt('Cannot export the graph', exportGraph('png')),
  replay: inGraph(() => replay()),
};
