/** The author's entities, and the names that are not yet connected. The window shows them, so that they can be edited. */
import { uniqBy } from 'es-toolkit';
import { payloadOf } from '../../reasoning/fact-pattern.ts';
import type { ObjectValue } from '../../terms/value.ts';
import { patternsOf } from '../authoring/leaves.ts';
import { isOwnName } from '../authoring/vocabulary.ts';
import type { Analysis } from '../editor/analysis.ts';
import type { Survey, Surveyed } from '../lint/study/survey.ts';
import type { MoreNodes } from './build.ts';
import { commandKey, type GraphNode } from './graph.ts';
import { someOf, type Nodes } from './nodes.ts';
import { attributeOf } from './topic.ts';

/** More are a list of things, and no loose ends. */
const MOST_LOOSE = 24;
/** More would widen the picture, and push the models out of sight. */
const MOST_ENTITIES = 4;

export function looseNodes(analysis: Analysis): MoreNodes {
  // A label that is defined twice is an error, and has one node.
  return (program, survey, nodes) => {
    const loose = [...looseThings(program, survey, nodes), ...looseCommands(analysis, nodes)];
    return uniqBy(loose, ({ key }) => key).filter(({ key }) => !nodes.taken.has(key));
  };
}

/** An attribute is loose until something names it, or while it only has markers, as in a world. */
function looseThings(program: Surveyed, { named }: Survey, { keys }: Nodes): GraphNode[] {
  const objects = program.definitions.map(({ object }) => object);
  const marked = new Set(objects.map(attributeOf));
  // A drive's entity has the card of its top-level model.
  const drives = new Set(
    objects.filter(({ cls }) => cls.role === 'mdl').map((model) => payloadOf(patternsOf(model)[1])),
  );
  const own = objects.filter((object) => object.label !== undefined && isOwnName(object.label) && !keys.has(object));
  const entities = own.filter((object) => object.cls.role === 'ent' && !drives.has(object));
  const attributes = own.filter((object) => object.cls.role === 'ont' && (!named.has(object) || marked.has(object)));
  const shown = entities.length > MOST_ENTITIES ? entities.filter((entity) => !named.has(entity)) : entities;
  return [...shown, ...attributes].slice(-MOST_LOOSE).map((object) => {
    const { id, cls, label: name = '', site } = object;
    const place = { key: name, name, id, location: program.locate(site) };
    if (cls.role === 'ont')
      return { ...place, kind: 'sense', group: 'stdin', reading: `No state or model uses ${name} yet` };
    const reading = named.has(object) ? readEntity(object, objects) : `Nothing speaks of ${name} yet`;
    return { ...place, kind: 'entity', group: null, reading };
  });
}

function readEntity(entity: ObjectValue, objects: readonly ObjectValue[]): string {
  const attributes = objects.flatMap((object) => (object.members[0] === entity && attributeOf(object)?.label) || []);
  return attributes.length > 0 ? `A thing with ${someOf(attributes)}` : 'A thing that facts can be about';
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
