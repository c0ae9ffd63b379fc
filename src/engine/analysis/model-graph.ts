/** The states and models of a Masterplan and how they connect, as plain data that can cross to another thread. */
import type { Location } from '../language/diagnostic.ts';
import type { Program } from '../language/program.ts';
import type { ObjectId } from '../terms/value.ts';
import { InputIndex } from './input-index.ts';
import { readingOf } from './reading.ts';
import { instanceOf, schemasOf, type Schema, type SchemaKind } from './schemas.ts';

export type GraphNodeKind = SchemaKind;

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

/** Nodes are in the order of definition. No edge occurs twice, and both its ends are nodes. */
export function modelGraph(program: Program): ModelGraph {
  const schemas = schemasOf(program);
  const inputs = new InputIndex(schemas);
  return {
    nodes: schemas.map((schema) => nodeOf(schema, program)),
    edges: schemas.flatMap((schema) => [...edgesFromInstances(schema), ...edgesFromOutput(schema, inputs)]),
  };
}

function nodeOf(schema: Schema, program: Program): GraphNode {
  const { object, kind } = schema;
  const location = program.locate(object.site);
  const name = object.label ?? `${kind} at line ${location.line}`;
  return { id: object.id, kind, name, reading: readingOf(schema), location };
}

/** From each state or model that the schema has an instance of among its inputs. */
function edgesFromInstances({ object, kind, inputs }: Schema): GraphEdge[] {
  const sources = new Set(inputs.flatMap((input) => instanceOf(input) ?? []));
  const stateEdge = kind === 'state' ? 'member' : 'condition';
  return [...sources].map(({ id, cls }) => ({
    source: id,
    target: object.id,
    kind: cls.role === 'mdl' ? 'reuses' : stateEdge,
  }));
}

function edgesFromOutput(schema: Schema, inputs: InputIndex): GraphEdge[] {
  const { object, kind, output } = schema;
  // A top-level model never predicts, so its right side feeds nothing.
  if (output === undefined || kind === 'drive') return [];
  const source = object.id;
  if (kind === 'model')
    return inputs.fedBy(output, schema).map((fed) => ({ source, target: fed.object.id, kind: 'feeds' }));
  const model = instanceOf(output);
  return model === undefined ? [] : [{ source, target: model.id, kind: kind === 'requirement' ? 'enables' : 'blocks' }];
}
