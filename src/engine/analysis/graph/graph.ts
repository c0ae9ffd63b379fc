/** What a Masterplan is made of and what reaches what, as plain data that can cross to another thread. */
import { uniqBy } from 'es-toolkit';
import type { Diagnostic, Location } from '../../language/diagnostic.ts';
import type { ObjectId } from '../../terms/value.ts';
import { append } from '../lint/study/survey.ts';
import type { SchemaKind } from '../schemas.ts';

/**
 * A definition's label, which outlasts edits as an id does not. What has no label has a key with a space in it, such as
 * `command move` or `model 2`, and so cannot clash with one.
 */
export type NodeKey = string;

/** A `sense` is an attribute that reaches states and models. A `fold` stands for the nodes of a file or group. */
export type NodeKind = SchemaKind | 'entity' | 'sense' | 'program' | 'command' | 'fold';

export const KIND_NAMES: Readonly<Record<NodeKind, string>> = {
  entity: 'Entity',
  sense: 'Sense',
  state: 'State',
  requirement: 'Requirement',
  'anti-requirement': 'Anti-requirement',
  model: 'Model',
  drive: 'Drive',
  program: 'Program',
  command: 'Command',
  fold: 'Folded',
};

export interface NodeRating {
  /** From 0 to 1. */
  readonly successRate: number;
  readonly count: number;
}

export type LearnedState = 'active' | 'phased-out' | 'failed';

export interface GraphNode {
  readonly key: NodeKey;
  readonly kind: NodeKind;
  readonly name: string;
  /** What it says, in words and with the author's names. */
  readonly reading: string;
  /** The group that it runs or arrives in. Of several, the first. */
  readonly group: string | null;
  /** Null if the text does not define it. A command has no id, and its location is its first use. */
  readonly id: ObjectId | null;
  readonly location: Location | null;
  /** Of a program: it is native, and shows itself in the Inspector. */
  readonly faculty?: string;
  /** The definitions that start a program. */
  readonly instances?: readonly { readonly id: ObjectId; readonly location: Location }[];
  readonly rating?: NodeRating;
  readonly findings?: readonly Pick<Diagnostic, 'severity' | 'code' | 'message'>[];
  readonly learned?: LearnedState;
  /** Its text does not compile. */
  readonly isBroken?: true;
  /** How many nodes are folded into it. */
  readonly folded?: number;
}

/**
 * - `member`: the source state is a member of the target state.
 * - `condition`: the source state is the left side of the target.
 * - `enables`, `blocks`: the source is a requirement, or an anti-requirement, on the target.
 * - `reuses`: the target fires whenever the source does, by having its instance as left side or member.
 * - `feeds`: what the source brings or injects can match a pattern of the target.
 * - `predicts`: the source model predicts the target sense.
 * - `goal`: the source can pass a goal to the target. Between states and models, predictions go the other way.
 * - `issues`: the source program ejects the target command, or reports it as done.
 */
export type EdgeKind = NamingKind | 'feeds' | 'predicts' | 'goal' | 'issues';

const NAMING_KINDS = ['member', 'condition', 'enables', 'blocks', 'reuses'] as const;
type NamingKind = (typeof NAMING_KINDS)[number];

export interface GraphEdge {
  readonly source: NodeKey;
  readonly target: NodeKey;
  readonly kind: EdgeKind;
}

/** No edge occurs twice or leads back to its source, and both its ends are nodes. */
export interface Graph {
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly GraphEdge[];
}

/** Whether one end names the other, which is what makes a hierarchy. Other edges only say that patterns can match. */
export function isNaming({ kind }: GraphEdge): boolean {
  return (NAMING_KINDS as readonly EdgeKind[]).includes(kind);
}

export function isSchema({ kind }: GraphNode): boolean {
  return kind !== 'entity' && kind !== 'sense' && kind !== 'program' && kind !== 'command' && kind !== 'fold';
}

export function commandKey(name: string): NodeKey {
  return `command ${name}`;
}

export function edgeId({ source, target, kind }: GraphEdge): string {
  return `${source}:${kind}:${target}`;
}

/** Leaves out the edges that would break the invariant of `Graph`. */
export function graphOf(nodes: readonly GraphNode[], edges: readonly GraphEdge[]): Graph {
  const keys = new Set(nodes.map(({ key }) => key));
  const isSound = ({ source, target }: GraphEdge): boolean => source !== target && keys.has(source) && keys.has(target);
  return { nodes, edges: uniqBy(edges.filter(isSound), edgeId) };
}

/** For each node, the keys at the other end of its edges: those that come in, those that go out, or both. */
export function neighboursOf(edges: readonly GraphEdge[], side: 'in' | 'out' | 'both'): Map<NodeKey, NodeKey[]> {
  const neighbours = new Map<NodeKey, NodeKey[]>();
  for (const { source, target } of edges) {
    if (side !== 'in') append(neighbours, source, target);
    if (side !== 'out') append(neighbours, target, source);
  }
  return neighbours;
}

export function printRating({ successRate, count }: NodeRating): string {
  return `${Math.round(successRate * 100)}% of ${count}`;
}

/** Every model starts as one success in one try, which says nothing about it. */
export function tellingRating({ rating }: GraphNode): NodeRating | undefined {
  return rating?.count === 1 && rating.successRate === 1 ? undefined : rating;
}

export function worstFinding({ findings = [] }: GraphNode): Diagnostic['severity'] | undefined {
  return (findings.find(({ severity }) => severity === 'error') ?? findings[0])?.severity;
}
