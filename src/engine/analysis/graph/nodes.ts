/** The nodes of a Masterplan, and the way from each thing that lint's survey found to its key. */
import { difference, intersection, uniq } from 'es-toolkit';
import { functionName } from '../../executive/programs/dialect.ts';
import { descriptorOf } from '../../language/faculties/descriptors.ts';
import { trafficOf } from '../../language/faculties/traffic.ts';
import { BUNDLED_FILES } from '../../language/library.ts';
import { Rating } from '../../reasoning/model.ts';
import { hasRole, ObjectValue, type Value } from '../../terms/value.ts';
import type { Flow } from '../lint/study/flow.ts';
import { shapeOf } from '../lint/study/shape-index.ts';
import { inputsOf, programOf } from '../lint/study/shortages.ts';
import { append, hostOf, type Placement, type ProgramCode, type Survey, type Surveyed } from '../lint/study/survey.ts';
import { capital } from '../lint/text/words.ts';
import { listed, readingOf } from '../reading.ts';
import { schemasOf, type Schema } from '../schemas.ts';
import { commandKey, type GraphNode, type NodeKey, type NodeKind, type NodeRating } from './graph.ts';
import { attributeOf, sayTopic, topicOf, type Topic } from './topic.ts';

/** A definition's programs, which are several if one builds another. */
export interface ProgramParts {
  /** Where they run. */
  readonly hosts: readonly (ObjectValue | undefined)[];
  readonly inputs: readonly (Topic & { readonly shape: Value })[];
  readonly outputs: readonly (Topic & { readonly placement?: Placement })[];
}

const MOST_NAMED = 4;

export class Nodes {
  readonly all: GraphNode[] = [];
  readonly keys = new Map<Value | undefined, NodeKey>();
  readonly schemas: readonly Schema[];
  readonly programs = new Map<ObjectValue, ProgramParts>();
  /** By attribute, the views through which its facts reach states and models. */
  readonly senses = new Map<ObjectValue, Placement[]>();
  readonly commands = new Set<string>();
  readonly taken = new Set<NodeKey>();
  private readonly unlabelled = new Map<NodeKind, number>();

  constructor(
    private readonly program: Surveyed,
    private readonly survey: Survey,
    private readonly flow: Flow,
  ) {
    this.schemas = schemasOf(program);
    this.addSenses();
    for (const schema of this.schemas) {
      const { object, kind } = schema;
      this.add(object, kind, readingOf(schema), this.hostOf(object), { rating: ratingOf(schema) });
    }
    this.addPrograms();
    this.addFaculties();
    this.addCommands();
  }

  hostOf(schema: ObjectValue): ObjectValue | undefined {
    const [placement] = this.survey.placementsOf(schema);
    return placement && hostOf(placement);
  }

  private add(
    object: ObjectValue,
    kind: NodeKind,
    reading: string,
    host: ObjectValue | undefined,
    details: Partial<GraphNode> = {},
  ): void {
    const location = this.program.locate(object.site);
    if (kind === 'program' && BUNDLED_FILES.has(location.file)) return;
    const key = object.label ?? `${kind} ${this.countUnlabelled(kind)}`;

    // A label that is defined twice is an error, and means its first definition.
    if (this.taken.has(key)) return;
    this.taken.add(key);
    this.keys.set(object, key);
    const name = object.label ?? `${kind} at line ${location.line}`;
    this.all.push({ key, kind, name, reading, group: host?.label ?? null, id: object.id, location, ...details });
  }

  private countUnlabelled(kind: NodeKind): number {
    const count = (this.unlabelled.get(kind) ?? 0) + 1;
    this.unlabelled.set(kind, count);
    return count;
  }

  private addSenses(): void {
    const { survey, flow, senses } = this;
    for (const { inputs, output } of this.schemas) {
      for (const { payload } of output ? [...inputs, output] : inputs) {
        const attribute = attributeOf(payload);
        if (attribute?.cls.isSymbol && !senses.has(attribute)) senses.set(attribute, []);
      }
    }
    for (const placement of survey.placements) {
      const { object } = placement;
      if (!(hasRole(object, 'fact') || hasRole(object, '|fact')) || !flow.routes.reachesModels(placement)) continue;
      const attribute = attributeOf(survey.resolve(object.members[0]));
      if (attribute?.cls.isSymbol) append(senses, attribute, placement);
    }
    const stdin = flow.group('stdin');
    for (const [attribute, placements] of senses) {
      const host = (placements[0] && hostOf(placements[0])) ?? stdin;
      this.add(attribute, 'sense', this.readSense(attribute, placements), host);
    }
  }

  private readSense({ label }: ObjectValue, placements: readonly Placement[]): string {
    const subjects = placements.flatMap(({ object }) => {
      const { payload } = topicOf(shapeOf(object, this.survey));
      const subject = hasRole(payload, 'mk.val') ? payload.members[0] : undefined;
      return (subject instanceof ObjectValue ? subject.label : undefined) ?? [];
    });
    return subjects.length === 0 ? `Facts about ${label}` : `The ${label} of ${someOf(subjects)}`;
  }

  private addPrograms(): void {
    const { survey, program } = this;
    const codes = new Map<ObjectValue, ProgramCode[]>();
    for (const code of survey.programs.values()) append(codes, code.definition.object, code);
    const starts = new Map<ObjectValue, Placement[]>();
    for (const placement of survey.placements) {
      const started = programOf(survey, placement.object);
      if (started !== undefined) append(starts, started.definition.object, placement);
    }
    for (const [object, own] of codes) {
      const placements = starts.get(object) ?? [];
      const parts = partsOf(own, placements, survey);
      const instances = uniq(placements.filter(({ injector }) => !injector).map((each) => each.definition.object))
        .filter((instance) => instance !== object)
        .map(({ id, site }) => ({ id, location: program.locate(site) }));
      this.programs.set(object, parts);
      this.add(object, 'program', readProgram(parts), parts.hosts[0], { instances });
    }
  }

  private addFaculties(): void {
    const { definitions, classes } = this.program;
    for (const { object } of definitions) {
      const descriptor = descriptorOf(object);
      if (descriptor === undefined) continue;
      const hosts = uniq(this.survey.placementsOf(object).map(hostOf));
      // To hear a goal is not to take it up.
      const taken = trafficOf(object, 'reads', classes).filter(({ as, isPursued }) => as !== 'goal' || isPursued);
      const inputs = taken.map(({ shape }) => ({ ...topicOf(shape), shape }));
      const [placement] = this.survey.placementsOf(object);
      const made = placement ? trafficOf(object, 'produces', classes) : [];
      const outputs = made.map(({ shape }) => ({ ...topicOf(shape), placement }));
      this.programs.set(object, { hosts, inputs, outputs });
      this.add(object, 'program', descriptor.summary, hosts[0], { faculty: descriptor.name });
    }
  }

  private addCommands(): void {
    for (const { code } of this.survey.deviceCommands) {
      const name = functionName(code);
      if (name === undefined || this.commands.has(name)) continue;
      this.commands.add(name);
      const [key, reading, location] = [commandKey(name), `The command ${name}`, this.program.locate(code.site)];
      this.all.push({ key, kind: 'command', name, reading, group: null, id: null, location });
    }
  }
}

function ratingOf({ object }: Schema): NodeRating | undefined {
  const [count, successRate] = [object.members[Rating.COUNT], object.members[Rating.SUCCESS_RATE]];
  return typeof count === 'number' && typeof successRate === 'number' ? { successRate, count } : undefined;
}

function partsOf(codes: readonly ProgramCode[], starts: readonly Placement[], survey: Survey): ProgramParts {
  const shapes = codes.flatMap((code) => inputsOf(survey, code)).map((input) => shapeOf(input, survey));
  const injected = codes.flatMap(({ injections }) => injections);
  return {
    hosts: uniq(starts.map(hostOf)),
    inputs: shapes.map((shape) => ({ ...topicOf(shape), shape })),
    outputs: [
      ...codes.flatMap(({ ejections }) => ejections).map((command) => topicOf(shapeOf(command, survey))),
      ...injected.map((placement) => ({ ...topicOf(shapeOf(placement.object, survey)), placement })),
    ],
  };
}

/** "Takes a goal on move; gives move; updates position" */
function readProgram({ inputs, outputs }: ProgramParts): string {
  const [takes, gives] = [someOf(inputs.map(sayTopic)), someOf(outputs.map(sayTopic))];
  if (gives === '') return takes === '' ? 'Runs without inputs' : `Watches ${takes}`;
  if (takes === gives) return `Takes and gives ${gives}`;
  const updated = intersection(inputs.filter(isValue).map(sayTopic), outputs.map(sayTopic));
  const clause = (verb: string, names: readonly string[]): string[] =>
    names.length > 0 ? [`${verb} ${someOf(names)}`] : [];
  const clauses = [
    ...clause('takes', difference(inputs.map(sayTopic), updated)),
    ...clause('gives', difference(outputs.map(sayTopic), updated)),
    ...clause('updates', updated),
  ];
  return capital(clauses.join('; '));
}

function isValue({ mood, payload }: Topic): boolean {
  return (mood === 'bare' || mood === 'fact') && attributeOf(payload) !== undefined;
}

export function someOf(names: readonly string[]): string {
  const distinct = uniq(names);
  const more = distinct.length - MOST_NAMED + 1;
  return listed(more > 1 ? [...distinct.slice(0, MOST_NAMED - 1), `${more} more`] : distinct);
}
