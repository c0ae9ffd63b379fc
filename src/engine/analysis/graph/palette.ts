/** The colours of an exported graph. They are those of the window's light theme, which test/cli/graph.test.ts checks. */
import { printRating, tellingRating, type EdgeKind, type GraphNode, type NodeKind } from './graph.ts';

export const COLOURS = {
  text: '#1d2230',
  muted: '#586174',
  border: '#dde1ea',
  chrome: '#f4f6fa',
  edge: '#8b94a8',
  warning: '#8a5700',
  error: '#bd2130',
  state: '#096b73',
  model: '#1d55c4',
  requirement: '#7b35c2',
  drive: '#b0276f',
  fact: '#475069',
  prediction: '#0a6aa1',
  goal: '#8a6100',
  program: '#4a6b12',
  command: '#a04a00',
} as const;

/** Each is also the name of a custom property of the theme. */
export type Colour = keyof typeof COLOURS;

export const KIND_COLOURS: Readonly<Record<NodeKind, Colour>> = {
  entity: 'fact',
  sense: 'fact',
  state: 'state',
  requirement: 'requirement',
  'anti-requirement': 'error',
  model: 'model',
  drive: 'drive',
  program: 'program',
  command: 'command',
  fold: 'muted',
};

export const EDGE_STYLES: Readonly<Record<EdgeKind, { readonly colour: Colour; readonly dashes?: string }>> = {
  feeds: { colour: 'edge' },
  member: { colour: 'state' },
  condition: { colour: 'state' },
  enables: { colour: 'requirement' },
  blocks: { colour: 'error' },
  reuses: { colour: 'model' },
  predicts: { colour: 'prediction', dashes: '1 4' },
  goal: { colour: 'goal', dashes: '6 4' },
  issues: { colour: 'command' },
};

/** What a node says besides its name and reading: "learned", "80% of 5", "+2". */
export function badgesOf(node: GraphNode): string[] {
  const rating = tellingRating(node);
  const learned = node.learned === 'active' ? 'learned' : node.learned && `learned, ${node.learned.replace('-', ' ')}`;
  const folded = node.kind !== 'fold' && node.folded !== undefined && `+${node.folded}`;
  return [learned, rating && printRating(rating), folded].filter((badge) => typeof badge === 'string');
}
