/** Learned states and models in their place among the Masterplan's own, by compiling them after it. */
import { compile, type CompileRequest } from '../../language/compile.ts';
import { buildGraph, type BuiltGraph, type MoreNodes } from './build.ts';
import { graphOf, isSchema, type GraphNode } from './graph.ts';

const FILE = '<learned>';

/** One that no longer fits the text is left out, and one whose name the text defines is the text's. */
export function buildWithLearned(request: CompileRequest, text: string, more?: MoreNodes): BuiltGraph {
  const { loader, load = [] } = request;
  const read = (file: string): string | undefined => (file === FILE ? text : loader.read(file));
  const built = buildGraph(
    compile({ ...request, load: [...load, FILE], loader: { ...loader, read }, recordNames: true }),
    more,
  );
  const nodes = built.nodes.flatMap((node): GraphNode[] => {
    if (node.location?.file !== FILE) return [node];
    const placed = { ...node, id: null, location: null };
    return node.isBroken ? [] : [isSchema(node) ? { ...placed, learned: 'active' } : placed];
  });
  return { ...graphOf(nodes, built.edges), broken: new Map([...built.broken].filter(([, { file }]) => file !== FILE)) };
}
