/** The names that the author has declared and not yet connected. The window shows them, so that they can be. */
import { uniqBy } from 'es-toolkit';
import { isOwnName } from '../authoring/vocabulary.ts';
import type { Analysis } from '../editor/analysis.ts';
import type { Survey, Surveyed } from '../lint/study/survey.ts';
import type { MoreNodes } from './build.ts';
import { commandKey, type GraphNode } from './graph.ts';
import type { Nodes } from './nodes.ts';
import { attributeOf } from './topic.ts';

/** More are a list of things, and no loose ends. */
const MOST_LOOSE = 24;

export function looseNodes(analysis: Analysis): MoreNodes {
  // A label that is defined twice is an error, and has one node.
  return (program, survey, nodes) => {
    const loose = [...looseThings(program, survey, nodes), ...looseCommands(analysis, nodes)];
    return uniqBy(loose, ({ key }) => key).filter(({ key }) => !nodes.taken.has(key));
  };
}

/** An entity is loose until something names it. An attribute is also while it only has markers, as in a world. */
function looseThings(program: Surveyed, { named }: Survey, { keys }: Nodes): GraphNode[] {
  const marked = new Set(program.definitions.map(({ object }) => attributeOf(object)));
  return program.definitions
    .map(({ object }) => object)
    .filter(({ cls, label }) => (cls.role === 'ent' || cls.role === 'ont') && label !== undefined && isOwnName(label))
    .filter((object) => !keys.has(object) && (!named.has(object) || marked.has(object)))
    .slice(-MOST_LOOSE)
    .map(({ id, cls, label: name = '', site }) => {
      const place = { key: name, name, id, location: program.locate(site) };
      return cls.role === 'ent'
        ? { ...place, kind: 'entity', group: null, reading: `Nothing speaks of ${name} yet` }
        : { ...place, kind: 'sense', group: 'stdin', reading: `No state or model uses ${name} yet` };
    });
}

function looseCommands(analysis: Analysis, { commands }: Nodes): GraphNode[] {
  return [...analysis.names.declarations.functions.keys()]
    .filter((name) => !commands.has(name) && isOwnName(name))
    .slice(-MOST_LOOSE)
    .flatMap((name) => {
      const item = analysis.functionNamed(name);
      if (item === undefined) return [];
      const [location, reading] = [item.tree.locateNode(item.node), `Nothing uses the command ${name} yet`];
      return { key: commandKey(name), kind: 'command', name, reading, group: null, id: null, location };
    });
}
