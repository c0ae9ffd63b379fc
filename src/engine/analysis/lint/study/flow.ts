/**
 * All that can ever be offered in a group: what is defined or injected, and what the executive, the device and
 * reasoning add.
 *
 * Invariant: it errs towards too much. Every program counts, whether or not it can run, so that one program which
 * never runs is one finding, and not one for each program that waits for it.
 */
import { functionName } from '../../../executive/programs/dialect.ts';
import { descriptorOf } from '../../../language/faculties/descriptors.ts';
import { trafficOf } from '../../../language/faculties/traffic.ts';
import type { WorldDescription } from '../../../language/world/world.ts';
import { payloadOf } from '../../../reasoning/fact-pattern.ts';
import type { Settings } from '../../../settings/settings.ts';
import { Atom, Expression, hasRole, membersOf, ObjectValue, Wildcard, type Value } from '../../../terms/value.ts';
import { WAKING_COMMANDS } from '../../../worlds/test-mem/test-mem.ts';
import { groupsIn, missedThreshold, Routes } from './routes.ts';
import { shapeOf, ShapeIndex } from './shape-index.ts';
import { hostOf, memberNamed, ViewMember, type Placement, type Survey, type Surveyed } from './survey.ts';

export interface Supply {
  readonly shape: Value;
  /** Any group, if absent. */
  readonly host: ObjectValue | undefined;
  /** Absent for what the Masterplan does not put there itself. */
  readonly placement?: Placement;
  /** The state or model that brings it about. */
  readonly schema?: Expression;
  /** It is never salient, and so never offered. */
  readonly isFaint?: boolean;
  /** It comes wrapped in a prediction, which only states and models see through. */
  readonly isPredicted?: boolean;
}

const NOTIFICATIONS = ['rdx', 'new', 'low_res', 'low_sln', 'high_sln', 'low_act', 'high_act', 'sln_chg', 'act_chg'];
const QUIET_NATIVES: readonly Value[] = ['auto_focus', 'test_program'];
const QUIET_DEVICES: readonly string[] = ['test_mem', 'none'];

export class Flow {
  readonly routes: Routes;
  readonly supplies = new ShapeIndex<Supply>();
  /** Whether a device may report on any object that it finds by its label. */
  readonly hasDevice: boolean;

  constructor(
    private readonly program: Surveyed,
    private readonly survey: Survey,
    { io_device }: Settings,
  ) {
    const ejections = [...survey.programs.values()].flatMap((each) => each.ejections);
    const wakes = (command: Expression): boolean => WAKING_COMMANDS.includes(functionName(command) ?? 'ready');
    this.hasDevice = !QUIET_DEVICES.includes(io_device) || (!program.world && ejections.some(wakes));
    this.routes = new Routes(survey);
    for (const placement of survey.placements) this.addPlacement(placement);
    this.addExecutive(ejections);
    if (program.world) this.addWorld(program.world);
    const reasoners = new Set<ObjectValue | undefined>(this.routes.primaries);
    for (const { code } of survey.schemas) {
      const placements = survey.placementsOf(code);
      // That it has no view is one mistake, which those who wait for it should not repeat.
      for (const host of placements.length === 0 ? [undefined] : placements.map(hostOf)) this.addSchema(code, host);
      for (const placement of placements) reasoners.add(hostOf(placement));
    }
    for (const host of reasoners) this.addReasoning(host);
  }

  group(label: string): ObjectValue | undefined {
    return this.program.definitions.find(({ object }) => object.label === label)?.object;
  }

  /** A shape whose members after the given ones are open. */
  shape(className: string, ...members: Value[]): Expression {
    return new Expression(this.program.classes.get(className)!, [...members, Wildcard.REST]);
  }

  /** Whether the view is not salient, and nothing can make it so. */
  isFaint(placement: Placement): boolean {
    if (missedThreshold(placement, ViewMember.SALIENCY, 'sln_thr') === undefined) return false;
    return !this.survey.isAdjusted('sln', 'sln_thr', 'dcy_per') && memberNamed(hostOf(placement), 'dcy_per') === 0;
  }

  private addFact(payload: Value, host: ObjectValue | undefined, signs: readonly string[] = ['fact']): void {
    for (const sign of signs) this.supplies.add({ shape: this.shape(sign, payload), host });
  }

  private addPlacement(placement: Placement): void {
    const { object } = placement;
    const host = hostOf(placement);
    const isFaint = this.isFaint(placement);
    const isInstance = object instanceof Expression && object.cls.name === 'ins';
    this.supplies.add({
      shape: isInstance ? this.shape('ipgm') : shapeOf(object, this.survey),
      host,
      placement,
      isFaint,
    });
    if (object instanceof Expression && descriptorOf(object)) this.addFaculty(object, host);
    else if (hasRole(object, 'icpp_pgm') && !QUIET_NATIVES.includes(object.members[0] ?? null)) {
      this.supplies.add({ shape: Wildcard.ONE, host: undefined });
    }
  }

  private addFaculty(faculty: Expression, host: ObjectValue | undefined): void {
    for (const { as, payload, shape } of trafficOf(faculty, 'produces', this.program.classes)) {
      this.supplies.add({ shape, host });
      if (as === 'fact') this.addFact(payload, host, ['|fact']);
      if (as === 'prediction') this.supplies.add({ shape: this.shape('fact', payload), host, isPredicted: true });
    }
  }

  private addExecutive(ejections: readonly Expression[]): void {
    const stdin = this.group('stdin');
    for (const name of NOTIFICATIONS) this.supplies.add({ shape: this.shape(`mk.${name}`), host: undefined });
    this.addFact(this.shape('perf'), stdin);
    // The device may carry out another command than it was given, such as a weaker one.
    for (const { members } of ejections) this.addFact(this.shape('cmd', shapeOf(members[0]!, this.survey)), stdin);
    if (this.hasDevice) for (const name of ['mk.val', 'cmd']) this.addFact(this.shape(name), stdin);
  }

  /** The user may give any command that the world knows, in the agent's place. */
  private addWorld({ readings, commands, suggestions }: WorldDescription): void {
    const [stdin, primary] = [this.group('stdin'), this.group('primary')];
    const named = (name: string): Expression => this.shape('cmd', new Atom('fid', name));
    for (const { thing, attribute } of readings)
      this.addFact(this.shape('mk.val', thing ?? Wildcard.ONE, attribute), stdin);
    for (const { command } of commands) this.addFact(named(command), stdin);
    for (const { command } of suggestions)
      this.addFact(this.shape('goal', this.shape('fact', named(command))), primary);
  }

  /** What any states and models may bring about, those that will be learned included. */
  private addReasoning(host: ObjectValue | undefined): void {
    for (const name of ['goal', 'pred']) this.addFact(this.shape(name), host);
    this.addFact(this.shape('success'), undefined, ['fact', '|fact']);
    // The opposite of what failed to happen goes to the output groups.
    this.addFact(Wildcard.ONE, undefined, ['|fact']);
    for (const name of ['cst', 'mdl']) {
      const learned = new ObjectValue(this.program.classes.get(name)!, [Wildcard.REST], 0, -1, undefined);
      this.supplies.add({ shape: learned, host: undefined });
      this.addFact(this.shape(`i${name}`, learned), undefined);
    }
  }

  private addSchema(schema: Expression, host: ObjectValue | undefined): void {
    const instance = this.shape(`i${schema.cls.name}`, schema instanceof ObjectValue ? schema : Wildcard.ONE);
    const isState = schema.cls.role === 'cst';
    for (const group of [host, ...(isState ? groupsIn(schema.members[4]) : [])]) {
      this.supplies.add({ shape: this.shape('fact', instance), host: group, schema });
    }
    if (isState) return;
    const [left = null, right = null] = membersOf(schema.members[1]);
    const [cause, effect] = [payloadOf(left), payloadOf(right)];
    if (hasRole(effect, 'imdl') || hasRole(effect, 'ent')) return;
    this.supplies.add({ shape: shapeOf(right, this.survey), host, schema, isPredicted: true });
    if (hasRole(cause, 'cmd')) {
      const goal = this.shape('goal', shapeOf(left, this.survey));
      this.supplies.add({ shape: this.shape('fact', goal), host, schema });
    }
    // A strong model assumes its cause on seeing its effect.
    const assumes = memberNamed(schema, 'str') === 1 && !hasRole(cause, 'cmd') && !hasRole(cause, 'imdl');
    if (assumes) this.supplies.add({ shape: shapeOf(left, this.survey), host });
  }
}
