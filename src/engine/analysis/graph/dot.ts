/** A graph for Graphviz, which lays it out in its own way. */
import { printable } from '../../language/wording.ts';
import { append } from '../lint/study/survey.ts';
import { isNaming, type Graph, type GraphEdge, type GraphNode } from './graph.ts';
import { badgesOf, COLOURS, EDGE_STYLES, KIND_COLOURS } from './palette.ts';
import { wrap } from './svg.ts';
import type { View } from './views.ts';

const COLUMNS = 36;
const MOST_LINES = 6;

export function printDot({ nodes, edges }: Graph, view: View, title: string): string {
  const groups = new Map<string | null, GraphNode[]>();
  for (const node of nodes) append(groups, node.group, node);
  const statements = [...groups].flatMap(([group, members], index) => {
    const lines = members.map(printNode);
    if (group === null) return lines;
    const inside = [`label=${label([group])};`, `color="${COLOURS.edge}";`, ...lines];
    return [`subgraph cluster_${index} {`, ...inside.map((line) => `  ${line}`), '}'];
  });
  const kinds = new Map(nodes.map(({ key, kind }) => [key, kind]));
  // An edge that closes a loop has no say in the ranks.
  const isForward = (edge: GraphEdge): boolean =>
    isNaming(edge) ||
    (kinds.get(edge.target) !== 'sense' && (edge.kind !== 'goal' || kinds.get(edge.target) !== 'model'));
  const lines = [
    `rankdir=${view === 'hierarchy' ? 'BT' : 'TB'};`,
    'fontname="Helvetica";',
    'node [shape=box, style=rounded, fontname="Helvetica", fontsize=11];',
    ...statements,
    ...edges.map((edge) => printEdge(edge, isForward(edge))),
  ];
  return `digraph ${quoted(title)} {\n${lines.map((line) => `  ${line}\n`).join('')}}\n`;
}

function printNode(node: GraphNode): string {
  const { key, kind, name, reading, findings = [] } = node;
  const words = kind === 'sense' || kind === 'command' ? [] : wrap(reading, COLUMNS, MOST_LINES);
  const lines = [name, ...words, ...badgesOf(node), ...findings.map(({ severity, code }) => `${severity}: ${code}`)];
  return `${quoted(key)} [label=${label(lines)}, class="${kind}", color="${COLOURS[KIND_COLOURS[kind]]}"];`;
}

function printEdge({ source, target, kind }: GraphEdge, isForward: boolean): string {
  const { colour, dashes } = EDGE_STYLES[kind];
  const style = `${dashes ? ', style=dashed' : ''}${isForward ? '' : ', constraint=false'}`;
  return `${quoted(source)} -> ${quoted(target)} [class="${kind}", color="${COLOURS[colour]}"${style}];`;
}

function escaped(text: string): string {
  return printable(text).replace(/["\\]/g, '\\$&');
}

function quoted(text: string): string {
  return `"${escaped(text)}"`;
}

/** Graphviz reads entities in a label. */
function label(lines: readonly string[]): string {
  return `"${lines.map((line) => escaped(line).replaceAll('&', '&amp;')).join('\\n')}"`;
}
