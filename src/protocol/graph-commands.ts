import type { CommandInfo } from './command-info.ts';

export const GRAPH_COMMANDS = {
  showAssemblies: { menu: 'Graph', title: 'Show Assemblies' },
  showHierarchy: { menu: 'Graph', title: 'Show Hierarchy' },
  toggleGoals: { menu: 'Graph', title: 'Show or Hide the Flow of Goals' },
  findNode: { menu: 'Graph', title: 'Find in the Graph' },
  toggleFocus: { menu: 'Graph', title: 'Focus on the Selection, or Show All' },
  foldByFile: { menu: 'Graph', title: 'Fold by File' },
  foldByGroup: { menu: 'Graph', title: 'Fold by Group' },
  foldByHierarchy: { menu: 'Graph', title: 'Fold by Hierarchy' },
  toggleFold: { menu: 'Graph', title: 'Fold or Unfold the Selection' },
  unfoldAll: { menu: 'Graph', title: 'Unfold All' },
  zoomGraphIn: { menu: 'Graph', title: 'Zoom In' },
  zoomGraphOut: { menu: 'Graph', title: 'Zoom Out' },
  fitGraph: { menu: 'Graph', title: 'Fit the Graph' },
  layOutAgain: { menu: 'Graph', title: 'Lay Out Again' },
  unpin: { menu: 'Graph', title: 'Unpin the Selection' },
  unpinAll: { menu: 'Graph', title: 'Unpin All' },
  exportSvg: { menu: 'Graph', title: 'Export as SVG' },
  exportPng: { menu: 'Graph', title: 'Export as PNG' },
  replay: { menu: 'Graph', title: 'Replay Firing in the Graph' },
} as const satisfies Record<string, CommandInfo>;

export type GraphCommand = keyof typeof GRAPH_COMMANDS;
