import type { Location } from '../language/diagnostic.ts';
import type { Program } from '../language/program.ts';
import type { ObjectId } from '../terms/value.ts';

/** A `drive` is a top-level model: the one that turns a drive into a goal. */
export type GraphNodeKind = 'state' | 'model' | 'requirement' | 'anti-requirement' | 'drive';

export interface GraphNode {
  /** The id of the definition's object. */
  readonly id: ObjectId;
  readonly kind: GraphNodeKind;
  readonly name: string;
  /** What it says, in words and with the author's names. */
  readonly reading: string;
  readonly location: Location;
}

/**
 * Edges point the way that facts flow forward.
 * - `member`: the source state is a member of the target state.
 * - `condition`: the source state is the left side of the target.
 * - `enables`, `blocks`: the source is a requirement, or an anti-requirement, on the target.
 * - `reuses`: the target fires whenever the source does, by having its instance as left side or member.
 * - `feeds`: the source's right side can match a member or the left side of the target.
 */
export type GraphEdgeKind = 'member' | 'condition' | 'enables' | 'blocks' | 'reuses' | 'feeds';

export interface GraphEdge {
  readonly source: ObjectId;
  readonly target: ObjectId;
  readonly kind: GraphEdgeKind;
}

export interface ModelGraph {
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly GraphEdge[];
}

export declare function modelGraph(program: Program): ModelGraph;
