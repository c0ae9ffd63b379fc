/**
 * The device that a world file describes.
 *
 * Invariant: the world goes through every frame once, whether or not the agent kept up, and a command either takes
 * effect as a whole or not at all. Guarded by file-world.test.ts.
 */
import type { Device, DevicePort } from '../../executive/device.ts';
import type { TimedRule, WorldDescription } from '../../language/world/world.ts';
import { Duration, Timestamp } from '../../terms/time.ts';
import { Atom, type Expression, type ObjectValue, type Site, type Value } from '../../terms/value.ts';
import type { Shown } from '../../trace/shown.ts';
import type { Pattern } from './dialect.ts';
import { fromShown, toShown } from './shown.ts';
import { Stage, type Mechanics, type WorldScope } from './stage.ts';
import { perform, StatementCompiler, warnOfFailure, type Actions } from './statements.ts';

export type Mechanise = (stage: Stage) => Mechanics;

export function fileWorld(world: WorldDescription, mechanise?: Mechanise): (port: DevicePort) => Device {
  return (port) => new FileWorld(port, world, mechanise);
}

class FileWorld implements Device {
  refusedAt: Site = 0;
  private readonly stage: Stage;
  private readonly compiler: StatementCompiler;
  private readonly senses: Actions;
  private readonly commands = new Map<string, { site: Site; matches: Pattern; body: Actions }[]>();
  private readonly periodic: { periodUs: number; body: Actions }[] = [];

  constructor(
    private readonly port: DevicePort,
    private readonly world: WorldDescription,
    mechanise: Mechanise | undefined,
  ) {
    this.stage = new Stage(port, world.ownThings);
    this.stage.mechanics = mechanise?.(this.stage);
    this.compiler = new StatementCompiler(port);
    this.senses = this.compiler.block(world.senses);
    for (const { site, command, args, body } of world.commands) {
      if (!this.commands.has(command)) this.commands.set(command, []);
      this.commands.get(command)!.push({ site, matches: this.compiler.pattern(args), body: this.compiler.block(body) });
    }
  }

  tick(): void {
    const { stage } = this;
    this.catchUp();
    stage.mechanics?.sense();
    perform(this.senses, stage);
    for (const tell of stage.takeDue('readings', stage.frame)) tell();
    stage.unsensedFrame = stage.frame + 1;
  }

  eject(command: Expression): Expression | undefined {
    const { stage, port } = this;
    this.catchUp();
    stage.nowUs = port.nowUs;
    const [verb, args = null] = command.members;
    const name = verb instanceof Atom ? verb.text : '';
    const answer: WorldScope['answer'] = { args: undefined, refusal: 0 };
    const scope: WorldScope = { values: [], surroundings: stage, failure: undefined, answer };
    const rules = this.commands.get(name) ?? [];
    const rule = rules.find(({ matches }) => matches(args, scope));
    if (!rule?.body(scope)) {
      this.refusedAt = answer.refusal || (rules[0]?.site ?? 0);
      stage.undo();
      return undefined;
    }
    stage.commit();
    return answer.args ? port.command(name, answer.args) : command;
  }

  disturb(name: string, attribute: string, given: Shown): string | undefined {
    const { stage, world } = this;
    const named = (each: string): ObjectValue | undefined => stage.named(each);
    const thing = named(name);
    if (thing === undefined) return `The world has nothing named "${name}".`;
    if (!world.attributes.has(attribute)) return `The world has no attribute "${attribute}".`;
    const old = stage.state.get(thing, attribute);
    const value = given === null ? undefined : fromShown(given, old, named);
    if (given !== null && value === undefined) {
      return `${JSON.stringify(given)} cannot take the place of ${JSON.stringify(toShown(old))}.`;
    }
    const fault = value === undefined ? undefined : stage.mechanics?.faultOf(thing, attribute, value);
    if (fault !== undefined) return `For "${name}", ${fault}.`;
    stage.state.set(thing, attribute, value);
    stage.commit();
    return undefined;
  }

  end(): void {
    this.stage.mechanics?.end();
  }

  private catchUp(): void {
    const { stage } = this;
    const { frameUs, nowUs } = this.port;
    while (stage.frame < Math.floor(nowUs / frameUs)) {
      // An agent that has fallen behind misses readings.
      stage.takeDue('readings', stage.frame);
      stage.nextFrame();
      stage.unsensedFrame = stage.frame;
      if (stage.frame === 0) this.start();
      else this.change();
      for (const task of stage.takeDue('scripted', stage.frame)) task();
      stage.mechanics?.settle();
    }
  }

  private start(): void {
    perform(this.compiler.block(this.world.state), this.stage);
    for (const rule of this.world.timed) {
      const [timeUs, body] = [this.timeOf(rule), this.compiler.block(rule.body)];
      if (timeUs === undefined) continue;
      if (rule.kind === 'every') this.periodic.push({ periodUs: timeUs, body });
      else this.stage.schedule('scripted', Math.ceil(timeUs / this.port.frameUs), () => perform(body, this.stage));
    }
  }

  private timeOf({ kind, time, site }: TimedRule): number | undefined {
    if (time === undefined) return this.port.frameUs;
    const leastUs = kind === 'every' ? 1 : 0;
    const read = (value: Value): number | undefined =>
      (value instanceof Duration || value instanceof Timestamp) && value.us >= leastUs ? value.us : undefined;
    const scope: WorldScope = { values: [], surroundings: this.stage, failure: undefined };
    const timeUs = this.compiler.typed(time, 'a time after the start, such as 500ms', read)(scope);
    if (timeUs === undefined) warnOfFailure(scope, site);
    return timeUs;
  }

  private change(): void {
    const { stage } = this;
    const { nowUs } = stage;
    stage.mechanics?.step();
    for (const task of stage.takeDue('delayed', stage.frame)) task();
    for (const { periodUs, body } of this.periodic) {
      const times = Math.floor(nowUs / periodUs) - Math.floor((nowUs - this.port.frameUs) / periodUs);
      for (let count = 0; count < times; count++) perform(body, stage);
    }
  }
}
