/** What the programs of a Masterplan could inject or send, and where something that was seen came from. */
import { Group } from '../../executive/group.ts';
import type { MemoryObject } from '../../executive/object.ts';
import { functionName } from '../../executive/programs/dialect.ts';
import { Sync } from '../../executive/view.ts';
import type { Bindings } from '../../terms/evaluate.ts';
import { isOpen } from '../../terms/pattern-index.ts';
import {
  Expression,
  hasRole,
  isProgram,
  Labelled,
  membersOf,
  ObjectValue,
  partsOf,
  Variable,
  Wildcard,
  type Value,
} from '../../terms/value.ts';
import { rewrite } from '../../terms/variables.ts';
import type { Link } from './answer.ts';
import { filled, mayMatch } from './difference.ts';
import type { Sighting, Span } from './history.ts';
import type { Replay } from './replay.ts';
import { say, sayInput } from './words.ts';

export interface Production {
  readonly program: MemoryObject;
  /** The `inj` or `cmd`. */
  readonly code: Expression;
  /** In terms of the variables of the program's inputs. */
  readonly product: Value;
  /** The same with only what is fixed. */
  readonly outline: Value;
  /** Nothing, if it is worked out as the program runs. */
  readonly host: Group | undefined;
  readonly view: readonly Value[];
}

const catalogues = new WeakMap<Replay, readonly Production[]>();

export function productionsIn(replay: Replay): readonly Production[] {
  const programs = replay.executive.objects.definitions;
  const known =
    catalogues.get(replay) ??
    programs.flatMap((object) => (isProgram(object as Value) ? productionsOf(replay, object) : []));
  catalogues.set(replay, known);
  return known;
}

function productionsOf({ executive: { objects } }: Replay, program: MemoryObject): Production[] {
  const [, inputs = [], guards = [], productions = []] = program.members;
  const [made, given] = [labelsIn([guards, productions]), labelsIn(inputs)];
  return membersOf(productions).flatMap((code): Production | [] => {
    if (!(code instanceof Expression)) return [];
    const isCommand = code.cls.role === 'cmd';
    const [object = null, written] = membersOf(code.members[1]);
    const isInjection = code.cls.role === 'icmd' && functionName(code) === '_inj' && !isEmptySet(written);
    if (!isCommand && !isInjection) return [];
    const view = isCommand ? [] : membersOf(written);
    const product = spelt(isCommand ? new Expression(objects.classNamed('fact'), [code, Wildcard.REST]) : object, made);
    const host = isCommand ? objects.labelled('stdin') : view[4];
    return {
      program,
      code,
      product,
      outline: filled(spelt(product, given)),
      host: host instanceof Group ? host : undefined,
      view,
    };
  });
}

function isEmptySet(value: Value | undefined): boolean {
  return Array.isArray(value) && value.length === 0;
}

function labelsIn(code: Value): Map<Variable, Value> {
  const labels = new Map<Variable, Value>();
  rewrite(code, (node) => {
    if (node instanceof Labelled) labels.set(node.variable, node.value);
    return undefined;
  });
  return labels;
}

/** With each label replaced by what it stands for. Labels that double a value would make that endless. */
function spelt(code: Value, labels: ReadonlyMap<Variable, Value>, levelsLeft: number = 6): Value {
  return rewrite(code, (node) => {
    if (node instanceof Labelled) return spelt(node.value, labels, levelsLeft);
    const labelled = node instanceof Variable ? labels.get(node) : undefined;
    if (labelled === undefined) return undefined;
    return levelsLeft > 0 ? spelt(labelled, labels, levelsLeft - 1) : Wildcard.ONE;
  });
}

/** What the variables of a program would have to be for its product to be the one wanted. */
export function wishesFor(product: Value, wanted: Value | undefined, wishes: Bindings = []): Bindings {
  if (wanted === undefined || isOpen(wanted) || product instanceof ObjectValue) return wishes;
  if (product instanceof Variable) wishes[product.index] = wanted;
  else if (!(product instanceof Expression) || product.cls.kind !== 'operator') {
    for (const [i, part] of partsOf(product).entries()) wishesFor(part, partsOf(wanted)[i], wishes);
  }
  return wishes;
}

/** When the program would have had to fire, for its product to be offered within a span. */
export function spanOfFiring(production: Production, { fromUs, toUs }: Span, frameUs: number): Span {
  const [sync] = production.view;
  const isHeld = sync === Sync.HOLD || sync === Sync.AXIOM;

  return { fromUs: isHeld ? 0 : isDelayed(production) ? Math.max(0, fromUs - frameUs) : fromUs, toUs };
}

export function isDelayed({ view: [, ijt] }: Production): boolean {
  return ijt !== undefined && !(ijt instanceof Expression && ijt.cls.name === '_now');
}

/** The groups whose views are offered in a group or passed on to it, itself included. */
export function feedersOf(replay: Replay, group: Group): Set<Group> {
  const feeders = new Set([group]);
  const focuses = replay.objectsOf('icpp_pgm').flatMap((focus) => replay.history.actors.get(focus) ?? []);
  for (const fed of feeders) {
    for (const { object, host } of focuses) if (membersOf(object.members[1]).includes(fed)) feeders.add(host);
    for (const seen of replay.executive.objects.groups)
      if (seen.viewers.some(({ host }) => host === fed)) feeders.add(seen);
  }
  return feeders;
}

/** The text that wrote the object, and its payload if that is written apart. */
export function originsOf(replay: Replay, { object }: Pick<Sighting, 'object'>): Link[] {
  const { places, chronicle, executive } = replay;
  const [payload] = object.cls.isFact ? object.members : [];
  const text = payload === undefined ? `where ${say(object)} is made` : `the fact of ${sayInput(object)}`;
  const isWrittenApart = payload instanceof ObjectValue && !payload.cls.isSymbol;
  const order = hasRole(payload, 'cmd')
    ? [...chronicle.latestOrders.values()].find(({ goal }) => mayMatch(goal.target.payload, payload))
    : undefined;
  const [chooser] = membersOf(executive.objects.definitions[order?.by ?? -1]?.members[1]);
  const written = [chooser, isWrittenApart || hasRole(payload, 'cmd') ? payload : undefined, object].filter(
    (part) => part instanceof Expression,
  );
  return written.flatMap((part) =>
    part.site === 0
      ? []
      : { text: part === object ? text : `where ${say(payload)} is written`, location: places.of(part) },
  );
}

/** The text that gave an object its view. */
export function viewOf(replay: Replay, { object, view: { host, injector } }: Pick<Sighting, 'object' | 'view'>): Link {
  const text = `the view that puts ${sayInput(object)} in ${host.name}`;
  const program = replay.executive.objects.definitions[injector?.by ?? -1]?.members[0];
  const production = productionsIn(replay).find(
    (each) => each.program === program && (each.host ?? host) === host && mayMatch(each.outline, object),
  );
  return {
    text,
    location: production ? replay.places.injectedView(production.code) : replay.places.view(object, host),
  };
}

/** No program of its group takes it, and the group has no router but that of the history. */
export function isUnread({ group, object }: Sighting): boolean {
  return group.programs.find(object).length === 0 && group.routers.length === 1 && group.viewers.length === 0;
}
