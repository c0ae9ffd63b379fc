/**
 * What reaches what. Patterns are looked up in lint's flow, so no pair is tried in vain and groups are respected.
 *
 * Where very many could match one pattern, only the first are linked: more could not be read, and their number would
 * grow as the square of the Masterplan.
 */
import { take } from 'es-toolkit';
import { functionName } from '../../executive/programs/dialect.ts';
import { Expression, hasRole, membersOf, type ObjectValue, type Value } from '../../terms/value.ts';
import type { Flow, Supply } from '../lint/study/flow.ts';
import { groupsIn } from '../lint/study/routes.ts';
import { ShapeIndex } from '../lint/study/shape-index.ts';
import { append, hostOf, memberNamed } from '../lint/study/survey.ts';
import { instanceOf, type Schema } from '../schemas.ts';
import { commandKey, type EdgeKind, type GraphEdge, type NodeKey } from './graph.ts';
import type { Nodes, ProgramParts } from './nodes.ts';
import { attributeOf } from './topic.ts';

export const MOST_LINKED = 16;

type Host = ObjectValue | undefined;
type End = NodeKey | Value | undefined;

export class Edges {
  readonly all: GraphEdge[] = [];
  /** The programs that take a goal on a command, by that command. */
  private readonly takers = new ShapeIndex<{ shape: Value; program: ObjectValue; hosts: readonly Host[] }>();
  /** The top-level models, by their drive and by each group that they report to. */
  private readonly drives = new Map<Value, ObjectValue[]>();
  private readonly anyCommand: readonly NodeKey[];
  /** Those that a program with an open attribute may be reporting, since nothing else does. */
  private readonly unreported: readonly ObjectValue[];

  constructor(
    private readonly nodes: Nodes,
    private readonly flow: Flow,
  ) {
    this.anyCommand = take([...nodes.commands], MOST_LINKED).map(commandKey);
    const unreported = [...nodes.senses].flatMap(([attribute, views]) => (views.length === 0 ? attribute : []));
    this.unreported = take(unreported, MOST_LINKED);
    for (const [program, { inputs, hosts }] of nodes.programs) {
      for (const { mood, payload } of inputs) if (mood === 'goal') this.takers.add({ shape: payload, program, hosts });
    }
    for (const schema of nodes.schemas) {
      this.linkInputs(schema);
      this.linkOutput(schema);
    }
    for (const [program, parts] of nodes.programs) {
      for (const input of parts.inputs) this.linkTaken(program, parts.hosts, input);
      for (const output of parts.outputs) this.linkGiven(program, output);
    }
  }

  private add(from: End, kind: EdgeKind, to: End): void {
    const keyOf = (end: End): NodeKey | undefined => (typeof end === 'string' ? end : this.nodes.keys.get(end));
    const [source, target] = [keyOf(from), keyOf(to)];
    if (source !== undefined && target !== undefined) this.all.push({ source, target, kind });
  }

  private linkInputs({ object, kind, inputs }: Schema): void {
    const hosts = [this.nodes.hostOf(object)];
    for (const [index, input] of inputs.entries()) {
      const { payload } = input;
      const instance = instanceOf(input);
      if (instance !== undefined) {
        this.add(instance, instance.cls.role === 'mdl' ? 'reuses' : kind === 'state' ? 'member' : 'condition', object);
      } else if (hasRole(payload, 'cmd')) {
        if (kind === 'state') for (const command of this.commandsOf(payload)) this.add(command, 'feeds', object);
        else this.linkCommand(object, payload);
      } else {
        const attribute = attributeOf(payload);
        this.add(attribute, 'feeds', object);
        for (const { isPredicted, schema, placement } of this.supplies(membersOf(object.members[1])[index]!, hosts)) {
          if (isPredicted) this.add(object, 'goal', schema);
          else if (attribute === undefined) this.add(placement?.injector?.definition.object, 'feeds', object);
        }
      }
    }
  }

  /** A goal on a command goes to the programs that carry it out. With none, it ends at the command. */
  private linkCommand(model: ObjectValue, command: Expression): void {
    const host = this.nodes.hostOf(model);
    let found = 0;
    this.takers.some(command, ({ program, hosts }) => {
      if (!hosts.some((to) => this.flow.routes.reaches(host, to, false))) return false;
      this.add(model, 'goal', program);
      return ++found === MOST_LINKED;
    });
    if (found === 0) for (const key of this.commandsOf(command)) this.add(model, 'goal', key);
  }

  private linkOutput({ object, kind, output }: Schema): void {
    if (output === undefined) return;
    if (kind === 'model') this.add(object, 'predicts', attributeOf(output.payload));
    else if (kind !== 'drive') this.add(object, kind === 'requirement' ? 'enables' : 'blocks', instanceOf(output));
    else
      for (const key of [output.payload, ...groupsIn(memberNamed(object, 'out_grps'))])
        append(this.drives, key, object);
  }

  private linkTaken(program: ObjectValue, hosts: readonly Host[], input: ProgramParts['inputs'][number]): void {
    const { mood, payload, fact, shape } = input;
    const attribute = mood === 'fact' ? attributeOf(payload) : undefined;
    const feed = (sources: readonly End[]): void => sources.forEach((source) => this.add(source, 'feeds', program));
    if (mood === 'fact' && hasRole(payload, 'cmd')) return feed(this.commandsOf(payload));
    if (mood === 'pred') return feed(this.supplies(fact, hosts).map((each) => (each.isPredicted ? each.schema : null)));
    if (hasRole(payload, 'success')) return feed(take(this.drives.get(hosts[0] ?? null) ?? [], MOST_LINKED));
    if (attribute !== undefined && this.hears(attribute, hosts)) return feed([attribute]);
    for (const { placement, schema, isPredicted } of this.supplies(shape, hosts)) {
      this.add(placement?.injector?.definition.object, mood === 'goal' ? 'goal' : 'feeds', program);
      if (mood !== 'goal' && !isPredicted) feed([schema]);
    }
  }

  private linkGiven(program: ObjectValue, { mood, payload, fact, placement }: ProgramParts['outputs'][number]): void {
    if (mood === 'goal' && payload instanceof Expression) {
      const models = this.supplies(fact, [undefined]).map((each) => (each.isPredicted ? each.schema : null));
      for (const model of this.drives.get(payload) ?? models) this.add(program, 'goal', model);
    } else if (hasRole(payload, 'cmd')) {
      for (const command of this.commandsOf(payload)) this.add(program, 'issues', command);
    } else if (mood === 'fact' && hasRole(payload, 'mk.val') && this.flow.routes.reachesModels(placement!)) {
      const attribute = attributeOf(payload);
      for (const sense of attribute ? [attribute] : this.unreported) this.add(program, 'feeds', sense);
    }
  }

  private hears(attribute: ObjectValue, hosts: readonly Host[]): boolean {
    const views = this.nodes.senses.get(attribute);
    const from = views?.[0] ? hostOf(views[0]) : this.flow.group('stdin');
    return views !== undefined && hosts.some((to) => this.flow.routes.reaches(from, to, true));
  }

  private commandsOf(command: Expression): readonly NodeKey[] {
    const name = functionName(command);
    return name === undefined ? this.anyCommand : [commandKey(name)];
  }

  /** What programs, states and models bring to one of the groups. */
  private supplies(shape: Value, hosts: readonly Host[]): Supply[] {
    const found: Supply[] = [];
    const isFact = hasRole(shape, 'fact') || hasRole(shape, '|fact');
    this.flow.supplies.some(shape, (supply) => {
      const isMade = supply.schema !== undefined || supply.placement?.injector !== undefined;
      const reaches = (to: Host): boolean => this.flow.routes.reaches(supply.host, to, isFact);
      return isMade && !supply.isFaint && hosts.some(reaches) && found.push(supply) === MOST_LINKED;
    });
    return found;
  }
}
