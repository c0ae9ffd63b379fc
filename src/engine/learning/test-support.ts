/**
 * Small worlds for the tests of learning. A tape plays back a fixed recording. A `World` answers the agent's commands,
 * and keeps its state where the agent cannot read it.
 */
import type { Device, DevicePort } from '../executive/device.ts';
import { runText, type FinishedRun } from '../run/test-support.ts';
import type { Settings } from '../settings/settings.ts';
import { printValue } from '../terms/print.ts';
import { membersOf, type ObjectValue, type Value } from '../terms/value.ts';
import type { RejectionReason } from '../trace/event.ts';

const FRAME_MS = 100;
const IN_ROOT = '[[SYNC_ONCE now 0 forever root nil]]';
export const IN_PRIMARY = '[[SYNC_ONCE now 0 forever primary nil 1]]';
const IN_STDIN = '[[SYNC_ONCE now 0 forever stdin nil 1]]';

const COMMANDS = 'stoke magnify light snuff tow press paint';
const ONTS = 'kind kiln trough boat hull heat inflow damper shut open flame lit dark hitched sound ringing quiet fuel';
/** Those with a kind have an axiom that says so. */
const THINGS = { north: 'kiln', south: 'kiln', pit: 'trough', tug: 'boat', barge: 'hull', bell: '', lamp: '' };

const VOCABULARY = [
  ...COMMANDS.split(' ').map((name) => `!dfn (${name} :)`),
  ...ONTS.split(' ').map((name) => `${name}:(ont 1) ${IN_ROOT}`),
  ...Object.entries(THINGS).map(([name, kind]) => `${name}:(ent 1) ${IN_ROOT}${kind && axiom(name, kind)}`),
  `carry_out:(pgm [] [(ptn (fact Goal:(goal (fact (cmd Name: Arguments: :) ::) ::) ::) [])] [(= (is_sim Goal) false)]
     [(cmd Name Arguments 1)] 1) |[]`,
  `carrier:(ipgm carry_out [] RUN_ALWAYS 0us VOLATILE SILENT 1) ${IN_PRIMARY}`,
].join('\n');

function axiom(thing: string, kind: string): string {
  return `\n(fact (mk.val ${thing} kind ${kind} 1) EPOCH GIGASEC 1 1) [[SYNC_AXIOM now 1 forever stdin nil]]`;
}

/** A state that holds for each thing of a kind with a reading of an attribute. Its label is `KIND_ATTRIBUTE`. */
export function stateOf(kind: string, attribute: string): string {
  return `${kind}_${attribute}:(cst [] [(fact (mk.val X: kind ${kind} :) T0: T1: : :)
    (fact (mk.val X: ${attribute} V: :) T0: T1: : :)] |[] |[] [stdin] 1) ${IN_PRIMARY}\n`;
}

// ---- Tapes ----

/** Productions of the program that plays a tape. */
export type Tape = readonly (string | Tape)[];

function time(frame: number, offsetMs: number = 0): string {
  return `(+ (_now) ${frame * FRAME_MS + offsetMs}ms)`;
}

function input(frame: number, offsetMs: number, payload: string, sync: string): string {
  const start = time(frame, offsetMs);
  return `(inj [(fact (${payload} 1) ${start} ${time(frame + 1)} 1 1) [${sync} ${start} 1 1 stdin nil]])`;
}

/** A periodic reading, as in `see(1, 'north heat 200')`. */
export function see(frame: number, reading: string): string {
  return input(frame, 0, `mk.val ${reading}`, 'SYNC_PERIODIC');
}

/** A held reading, which can be a cause. */
export function hold(frame: number, reading: string): string {
  return input(frame, 0, `mk.val ${reading}`, 'SYNC_HOLD');
}

/** Something that happens once. */
export function event(frame: number, reading: string): string {
  return input(frame, 0, `mk.val ${reading}`, 'SYNC_ONCE');
}

/** A command that was carried out, as in `did(1, 'stoke [north 35]')`. */
export function did(frame: number, command: string): string {
  return input(frame, 20, `cmd ${command}`, 'SYNC_ONCE');
}

/** A reading, a command, and the reading one frame later. */
export function trial(frame: number, subject: string, before: Datum, command: string, after: Datum): Tape {
  return [see(frame, `${subject} ${before}`), did(frame, command), see(frame + 1, `${subject} ${after}`)];
}

/** A goal that is raised in one frame and may be met until the end of another. `target` is a whole payload. */
export function want(frame: number, lastFrame: number, target: string, sign: 'fact' | '|fact' = 'fact'): string {
  const goal = `(goal (${sign} ${target} ${time(frame + 1)} ${time(lastFrame + 1)} 1 1) self nil 1)`;
  const start = time(frame, 10);
  return `(inj [(fact ${goal} ${start} ${start} 1 1) [SYNC_ONCE ${start} 1 ${lastFrame + 2 - frame} primary nil]])`;
}

function player(tape: Tape): string {
  const lines = [...new Set(linesOf(tape))].join('\n');
  return `recording:(pgm [] [] [] [${lines}] 1) |[]\n(ipgm recording [] RUN_ONCE 0us VOLATILE SILENT 1) ${IN_STDIN}`;
}

function linesOf(tape: Tape): string[] {
  return tape.flatMap((part) => (typeof part === 'string' ? part : linesOf(part)));
}

function putToSleep(program: string, group: string): string {
  return `(inj [(mk.val self kind ${program}_view:(fvw ${program} ${group}) 1) []]) (set [${program}_view.act 0])`;
}

/** Puts to sleep the program that carries out the agent's commands, so that only the tape acts. */
export const HANDS_OFF = putToSleep('carrier', 'primary');

export interface Setup extends Partial<Settings> {
  readonly frames?: number;
  /** More of the Masterplan. */
  readonly source?: string;
  readonly tape?: Tape;
}

/** Replaces the auto-focus of the standard library by one with other flags for PASS, CTPX, GTPX and PTPX. */
export function focusWith(flags: string): Setup {
  const source = `(icpp_pgm "auto_focus" [${flags} false false primary secondary] RUN_ALWAYS 0us VOLATILE SILENT 1) ${IN_STDIN}`;
  return { source, tape: [putToSleep('auto_focus', 'stdin')] };
}

export function play(tape: Tape, setup: Setup = {}): Agent {
  return live({ tick() {} }, { ...setup, tape: [tape, setup.tape ?? []] });
}

// ---- Worlds ----

/** A number, or the label of an object. */
type Datum = number | string;

export interface Senses {
  see(thing: string, attribute: string, value: Datum): void;
  /** Makes the agent try a command in this frame. */
  babble(command: string, ...args: Datum[]): void;
}

export interface World {
  tick(frame: number, senses: Senses): void;
  /** Each argument is a number, or else its text. */
  obey?(command: string, args: readonly Datum[]): void;
}

function deviceOf(world: World, port: DevicePort): Device {
  const named = (label: string): ObjectValue => {
    const object = port.labelled(label);
    if (object === undefined) throw new Error(`The vocabulary has no ${label}.`);
    return object;
  };
  const valueOf = (datum: Datum): Value => (typeof datum === 'number' ? datum : named(datum));
  const senses: Senses = {
    see: (thing, attribute, value) => port.sense(named(thing), named(attribute), valueOf(value)),
    babble: (command, ...args) =>
      port.suggest(port.command(command, args.map(valueOf)), port.nowUs + 10_000, port.nowUs + port.frameUs),
  };
  return {
    tick: () => world.tick(port.nowUs / port.frameUs, senses),
    eject(command) {
      const [name = null, args] = command.members;
      const data = membersOf(args).map((arg) => (typeof arg === 'number' ? arg : printValue(arg)));
      world.obey?.(printValue(name), data);
      return command;
    },
  };
}

/** A drive for a reading, raised in each of some frames with a deadline 8 frames away. */
export function driveFor(reading: string, firstFrame: number, lastFrame: number): Pick<Setup, 'source' | 'tape'> {
  const frames = Array.from({ length: lastFrame - firstFrame + 1 }, (_, i) => firstFrame + i);
  return {
    source: `wish:(ent 1) ${IN_ROOT}
      wish_met:(mdl [] [(fact (mk.val ${reading} 1) T0: T1: 1 1) (fact wish T0: T1: : :)] |[] |[]
        [stdin drives] 1 1 1 1 1) ${IN_PRIMARY}\n`,
    tape: frames.map((frame) => want(frame, frame + 8, 'wish')),
  };
}

/** A kiln whose heat answers `stoke` by some law, and that the agent stokes by the amounts of a script. */
export class Kiln implements World {
  constructor(
    public heat: number,
    private readonly law: (heat: number, amount: number, frame: number) => number,
    /** Undefined for a frame in which the agent is left to itself. */
    private readonly script: (frame: number) => number | undefined,
    private readonly sensor: (heat: number) => number = (exact) => exact,
  ) {}

  private frame = 0;

  tick(frame: number, senses: Senses): void {
    this.frame = frame;
    senses.see('north', 'heat', this.sensor(this.heat));
    const amount = this.script(frame);
    if (amount !== undefined) senses.babble('stoke', 'north', amount);
  }

  obey(_command: string, [, amount]: readonly Datum[]): void {
    this.heat = this.law(this.heat, Number(amount), this.frame);
  }
}

// ---- What came of it ----

export interface Agent extends FinishedRun {
  /** What its world was connected to. */
  readonly port: DevicePort;
  /** All that it ever learned, as the frame and the name without its hash: `2 stoke_changes_heat`. */
  readonly learned: readonly string[];
  /** The names, without their hashes, of what it has learned and still has. */
  readonly knows: readonly string[];
  /** The frames in which a prediction that it had made aloud came true, and those in which one failed. */
  readonly held: readonly number[];
  readonly failed: readonly number[];
  readonly reasons: readonly RejectionReason[];
  /** The events of one kind about the learned models with a name, as their frames. */
  framesOf(kind: 'learned' | 'deleted' | 'phased-out' | 'phased-in' | 'rated', name: string): number[];
  /** The source of the first thing that it learned with a name. */
  textOf(name: string): string | undefined;
}

export function live(world: World, { frames = 30, source = '', tape = [], ...settings }: Setup = {}): Agent {
  const text = [VOCABULARY, source, player(tape)].join('\n');
  const ports: DevicePort[] = [];
  const device = (port: DevicePort): Device => {
    ports.push(port);
    return deviceOf(world, port);
  };
  const finished = runText(text, { run_time: frames * FRAME_MS + 50, ...settings }, undefined, { device });
  return agentOf(finished, ports[0]!);
}

function frameOf({ atUs }: { readonly atUs: number }): number {
  return Math.floor(atUs / 1000 / FRAME_MS);
}

function stemOf({ name }: { readonly name: string }): string {
  return name.slice(0, name.lastIndexOf('_'));
}

function agentOf(finished: FinishedRun, port: DevicePort): Agent {
  const { of, run } = finished;
  const aloud = new Set(of('predicted').flatMap(({ silent, fact }) => (silent ? [] : fact.id)));
  const outcomes = of('outcome').filter(({ fact }) => aloud.has(fact.id));
  const lessons = of('learned');
  const isNamed = (model: number, name: string): boolean =>
    lessons.some((lesson) => lesson.model === model && stemOf(lesson) === name);
  return {
    ...finished,
    port,
    learned: lessons.map((lesson) => `${frameOf(lesson)} ${stemOf(lesson)}`),
    knows: run.lessons().map(stemOf),
    held: outcomes.filter(({ success }) => success).map(frameOf),
    failed: outcomes.filter(({ success }) => !success).map(frameOf),
    reasons: of('rejected').map(({ reason }) => reason),
    framesOf: (kind, name) =>
      of(kind)
        .filter(({ model }) => isNamed(model, name))
        .map(frameOf),
    textOf: (name) => lessons.find((lesson) => stemOf(lesson) === name)?.text,
  };
}
