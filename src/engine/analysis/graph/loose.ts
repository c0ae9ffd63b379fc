/** The names that the author has declared and not yet connected. The window shows them, so that they can be. */
import { Expression, Labelled, membersOf, ObjectValue, type Value } from '../../terms/value.ts';
import { isOwnName } from '../authoring/vocabulary.ts';
import type { Analysis } from '../editor/analysis.ts';
import { commandKey, type Graph, type GraphNode } from './graph.ts';
import { attributeOf } from './topic.ts';

/** More are a list of things, and no loose ends. */
const MOST_LOOSE = 24;

/** An entity is loose until something names it. An attribute is also while it only has markers, as in a world. */
export function looseNodes(analysis: Analysis, { nodes }: Graph): GraphNode[] {
  const shown = new Set(nodes.map(({ key }) => key));
  const { definitions, declarations } = analysis.names;
  const symbols = definitions
    .map(({ object }) => object)
    .filter(({ cls, label }) => (cls.role === 'ent' || cls.role === 'ont') && label && !shown.has(label))
    .filter(({ label }) => isOwnName(label!));
  const named = symbols.length === 0 ? new Set() : namedIn(analysis);
  const marked = new Set(definitions.map(({ object }) => attributeOf(object)));
  const things = symbols
    .filter((object) => !named.has(object) || marked.has(object))
    .slice(-MOST_LOOSE)
    .map(({ id, cls, label: name = '', site }): GraphNode => {
      const { tree, node } = analysis.writtenAt(site);
      const place = { key: name, name, id, location: tree.locateNode(node) };
      return cls.role === 'ent'
        ? { ...place, kind: 'entity', group: null, reading: `Nothing speaks of ${name} yet` }
        : { ...place, kind: 'sense', group: 'stdin', reading: `No state or model uses ${name} yet` };
    });
  const commands = [...declarations.functions.keys()]
    .filter((name) => !shown.has(commandKey(name)) && isOwnName(name))
    .slice(-MOST_LOOSE)
    .flatMap((name): GraphNode[] => {
      const item = analysis.functionNamed(name);
      if (item === undefined) return [];
      const [location, reading] = [item.tree.locateNode(item.node), `Nothing uses the command ${name} yet`];
      return [{ key: commandKey(name), kind: 'command', name, reading, group: null, id: null, location }];
    });
  return [...things, ...commands];
}

function namedIn({ names }: Analysis): Set<Value> {
  const named = new Set<Value>();
  const visit = (value: Value): void => {
    if (value instanceof ObjectValue) named.add(value);
    else if (value instanceof Labelled) visit(value.value);
    else (value instanceof Expression ? value.members : membersOf(value)).forEach(visit);
  };
  for (const { object, views } of names.definitions) {
    object.members.forEach(visit);
    for (const view of views) view.forEach(visit);
  }
  return named;
}
