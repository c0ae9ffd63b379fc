/**
 * Writes seeds for the tests of reasoning, from a shorthand for claims:
 * `kiln heat H` is a `mk.val`, `do stoke kiln 5` a command, `(…)` any payload, and `not …` the `|fact` of any of them.
 * Capitalised words are variables. Other words are declared by being used.
 *
 * Inputs come through an auto-focus whose learners are off.
 */
import { runText, type FinishedRun } from '../run/test-support.ts';
import type { Settings } from '../settings/settings.ts';
import type { FactData } from '../trace/event.ts';
import { binders, lines, program, variablesIn, type Action, type ModelOptions } from './test-text.ts';
import { slotOf, valueOf, worldPrograms } from './test-world.ts';

export interface DriveOptions {
  readonly priority?: number;
  /** The time from the start of the frame to the deadline. */
  readonly withinMs?: number;
  /** A deadline that stays the same. */
  readonly byMs?: number;
  /** When it is raised. By default that is 10 ms into every frame. */
  readonly atMs?: readonly number[];
}

const FRAME_MS = 100;
const SOUND_RATING = '0 9 1';
const CUE = '[[SYNC_ONCE now 1 1 script nil]]';

const RIG = `
script:(std_grp 2 0 0 0 []) [[SYNC_ONCE now 0 forever root nil COV_OFF 0]]
senses:(std_grp 2 0 0 0 []) [[SYNC_ONCE now 0 forever root nil COV_OFF 0]]
world:(std_grp 2 0 0 0 []) [[SYNC_ONCE now 0 forever root nil COV_OFF 0]]
(icpp_pgm "auto_focus" [true false false false false false primary secondary] RUN_ALWAYS 0us VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever senses nil 1]]
`;

const CLASSES = `
!class (urge (_obj {at:us deadline:us drive:}))
!class (scene (_obj {at:ts state:[]}))
!class (sequel (_obj {at:ts state:[]}))
!class (turn (_obj {at:ts deed: state:[]}))
`;

export class Seed {
  private readonly names = new Set<string>();
  private readonly commands = new Set<string>();
  private readonly parts: string[] = [];
  private readonly actions: Action[] = [];
  private readonly axioms: string[] = [];
  private obeys = true;

  constructor(readonly runTimeMs: number = 1000) {}

  /** Any Replicode. */
  add(text: string): this {
    this.parts.push(text);
    return this;
  }

  /** A program in `host`, which is a group and perhaps an activation. With no inputs it runs once, at the start. */
  program(inputs: string[], guards: string[], productions: string[], host: string): this {
    return this.add(program(`program_${this.parts.length}`, inputs, guards, productions, host));
  }

  /** Its arguments are its variables, in order of appearance. */
  state(name: string, members: readonly string[], guards: readonly string[] = []): this {
    const patterns = members.map((member) => this.pattern(member, 'T0: T1:'));
    return this.add(`${name}:(cst [] ${lines(patterns)}\n${lines(guards)}\n|[]\n[senses] 1) ${this.view(1)}`);
  }

  /** A model without a template. Its exposed arguments are its variables, then the timings of R. */
  model(name: string, left: string, right: string, options: ModelOptions = {}): this {
    const { delayMs = FRAME_MS } = options;
    const forward = [`U0:(+ C0 ${delayMs}ms)`, `U1:(+ C1 ${delayMs}ms)`];
    const backward = [`C0:(- U0 ${delayMs}ms)`, `C1:(- U1 ${delayMs}ms)`];
    const sides = [this.pattern(left, 'C0: C1:'), this.pattern(right, 'U0: U1:')];
    return this.mdl(name, '', sides, { ...options, ...joinGuards(options, forward, backward) });
  }

  /** A weak requirement, or a strong one if `instance` starts with `not`. */
  requirement(name: string, left: string, instance: string, options: ModelOptions = {}): this {
    return this.mdl(name, '', [this.pattern(left, 'T0: T1:'), this.pattern(instance, 'T0: T1:')], options);
  }

  /** The models `NAME`, `NAME_2`…, with the requirements `NAME_works` and `NAME_fails_1`… */
  action(name: string, action: Action): this {
    const { needs = [], unless = [], given } = action;
    this.actions.push(action);
    const ready = needs.length > 0 ? this.instanceOfNew(`${name}_ready`, needs, given) : undefined;
    const blocks = unless.map((members, i) => this.instanceOfNew(`${name}_blocked_${i + 1}`, members));
    for (const [i, effect] of action.gives.entries()) {
      const model = i === 0 ? name : `${name}_${i + 1}`;
      const instance = this.commandModel(model, action, effect);
      if (ready) this.requirement(`${model}_works`, ready, instance);
      for (const [j, block] of blocks.entries()) this.requirement(`${model}_fails_${j + 1}`, block, `not ${instance}`);
    }
    return this;
  }

  /** The top-level model `wants_NAME`, and the program that raises its drive. */
  drive(name: string, target: string, options: DriveOptions = {}): this {
    const { priority = 1, withinMs = 1000, byMs, atMs = this.frames().map((frameMs) => frameMs + 10) } = options;
    this.add(`${name}:(ent 1) [[SYNC_ONCE now 0 forever root nil]]`);
    const sides = [this.pattern(target, 'T0: T1:').replace(':) T0', '1) T0'), `(fact ${name} T0: T1: : :)`];
    this.add(`wants_${name}:(mdl [] ${lines(sides)}\n|[]\n|[]\n[senses drives] 0 1 1 1 1) ${this.view(1)}`);
    const raise = this.raising(`(fact ${name} (+ now At) (+ now Deadline) 1 1)`, '(+ now At)');
    this.program([`(urge At: Deadline: ${name} :)`], [], raise, `script ${priority}`);
    for (const at of atMs) this.add(`(urge ${at}ms ${byMs ?? at - (at % FRAME_MS) + withinMs}ms ${name} 1) ${CUE}`);
    return this;
  }

  /** A goal from a program, which is served without simulation. */
  goal(target: string, atMs: number, byMs: number): this {
    const [sign, payload] = this.parse(target, '1');
    const raise = this.raising(`(${sign} Aim (+ now ${atMs}ms) (+ now ${byMs}ms) 1 1)`, `(+ now ${atMs}ms)`);
    return this.program([], [], [`(inj [Aim:${payload} []])`, ...raise], 'script');
  }

  /** Facts for the frame that starts at `fromMs`, or for the rest of the frame that it is in. */
  facts(fromMs: number, claims: readonly string[], confidence: number = 1): this {
    const [from, to] = [`(+ now ${fromMs}ms)`, `(+ now ${fromMs - (fromMs % FRAME_MS) + FRAME_MS}ms)`];
    const productions = claims.flatMap((claim, i) => this.sensing(claim, i, `${from} ${to} ${confidence}`, from));
    return this.program([], [], productions, 'script');
  }

  /** Facts in every frame from `fromMs` until `toMs`. */
  steady(claims: readonly string[], fromMs: number = FRAME_MS, toMs: number = this.runTimeMs): this {
    for (let frameMs = fromMs; frameMs < toMs; frameMs += FRAME_MS) this.facts(frameMs, claims);
    return this;
  }

  /** Facts of the world that never change. */
  always(claims: readonly string[]): this {
    this.axioms.push(...claims);
    return this;
  }

  /** No committed command is carried out. */
  disobedient(): this {
    this.obeys = false;
    return this;
  }

  /**
   * A world that starts from these values and reports them in every frame. In each frame it carries out the first
   * command that one of the actions defined so far allows, and every effect comes one frame later.
   */
  world(start: readonly string[]): this {
    const slots = start.map(slotOf);
    const values = slots.map((_, i) => `V${i}`);
    const readings = [...slots.map((slot, i) => `${slot} V${i}`), ...this.axioms];
    const sense = readings.flatMap((claim, i) => this.sensing(claim, i, 'At (+ At 100ms) 1', 'At'));
    for (const claim of start) this.parse(claim, '1');
    this.program([`(scene At: [${binders(values)}] :)`], [], sense, 'world');
    const first = `(scene (+ now 100ms) [${start.map(valueOf).join(' ')}] 1)`;
    this.program([], [], [`(inj [${first} [SYNC_ONCE (+ now 100ms) 1 1 world nil]])`], 'script');
    return this.add(worldPrograms(this.actions, slots, this.axioms));
  }

  get text(): string {
    const names = [...this.names].map((name) => `${name}:(ont 1) [[SYNC_ONCE now 0 forever root nil]]`);
    const commands = [...this.commands].map((command) => `!dfn (${command} :)`);
    return `${[CLASSES, ...commands, RIG, ...names, ...this.parts, this.obeys ? OBEY : ''].join('\n')}\n`;
  }

  run(settings: Partial<Settings> = {}): FinishedRun {
    const run = runText(this.text, { run_time: this.runTimeMs - 1, io_device: 'none', ...settings });
    checkTrace(run);
    return run;
  }

  private frames(): number[] {
    return Array.from({ length: this.runTimeMs / FRAME_MS - 1 }, (_, i) => (i + 1) * FRAME_MS);
  }

  private view(activation: number): string {
    return `[[SYNC_ONCE now 0 forever primary nil ${activation}]]`;
  }

  private mdl(name: string, template: string, sides: readonly string[], options: ModelOptions): this {
    const { forward = [], backward = [], rating = SOUND_RATING, activation = 1 } = options;
    const code = [sides, forward, backward].map(lines).join('\n');
    return this.add(`${name}:(mdl [${template}] ${code}\n[senses] ${rating} 1 1) ${this.view(activation)}`);
  }

  /** @returns the pattern of its `imdl` */
  private commandModel(name: string, action: Action, effect: string): string {
    const { command, needs = [], delayMs = FRAME_MS } = action;
    const known = variablesIn(needs);
    const others = variablesIn([command, effect]).filter((variable) => !known.includes(variable));
    const template = needs.length > 0 ? `${binders(known)} (ti T0: T1:)`.trim() : '';
    const [start, end] = template ? ['T0', 'T1'] : ['C1', 'C1'];
    const forward = [`U0:(+ ${start} ${template ? delayMs : delayMs - FRAME_MS}ms)`, `U1:(+ ${end} ${delayMs}ms)`];
    const backward = (template ? ['C', 'T'] : ['C']).flatMap((time) =>
      [0, 1].map((i) => `${time}${i}:(- U${i} ${delayMs}ms)`),
    );
    const sides = [this.pattern(`do ${command}`, 'C0: C1:'), this.pattern(effect, 'U0: U1:')];
    this.mdl(name, template, sides, { ...action, ...joinGuards(action, forward, backward) });
    return `(imdl ${name} [${template}] [${binders([...others, 'U0', 'U1'])}] : :)`;
  }

  private instanceOfNew(name: string, members: readonly string[], guards?: readonly string[]): string {
    this.state(name, members, guards);
    return `(icst ${name} [] [${binders(variablesIn(members))}] : :)`;
  }

  private pattern(claim: string, timings: string): string {
    const [sign, payload] = this.parse(claim, ':');
    return `(${sign} ${payload.replaceAll(/\b([A-Z]\w*)\b(?!:)/g, '$1:')} ${timings} : :)`;
  }

  private parse(claim: string, last: string): [sign: string, payload: string] {
    if (claim.startsWith('not ')) return ['|fact', this.parse(claim.slice('not '.length), last)[1]];
    if (claim.startsWith('(')) return ['fact', claim];
    const [head, command = '', ...args] = claim.split(' ');
    if (head === 'do') this.commands.add(command);
    for (const word of head === 'do' ? args : claim.split(' ')) if (/^[a-z]/.test(word)) this.names.add(word);
    return ['fact', head === 'do' ? `(cmd ${command} [${args.join(' ')}] ${last})` : `(mk.val ${claim} ${last})`];
  }

  private sensing(claim: string, index: number, timesAndConfidence: string, at: string): string[] {
    const [sign, payload] = this.parse(claim, '1');
    const fact = `(${sign} Seen${index} ${timesAndConfidence} 1)`;
    return [`(inj [Seen${index}:${payload} []])`, `(inj [${fact} [SYNC_ONCE ${at} 1 3 senses nil]])`];
  }

  private raising(target: string, at: string): string[] {
    return [
      `(inj [Target:${target} []])`,
      '(inj [Wanted:(goal Target self nil 1) []])',
      `(inj [(fact Wanted ${at} ${at} 1 1) [SYNC_ONCE ${at} 1 30 primary nil]])`,
    ];
  }
}

/** A committed command is carried out at once: its fact starts at the moment of commitment, and ends with the frame. */
const OBEY = program(
  'obey',
  ['(fact Wanted:(goal (fact Command:(cmd ::) : Before: ::) ::) ::)'],
  ['(= (is_sim Wanted) false)'],
  ['(inj [(fact Command now Before 1 1) [SYNC_ONCE now 1 1 senses nil]])'],
  'primary',
);

function joinGuards(options: ModelOptions, forward: string[], backward: string[]): ModelOptions {
  return { forward: [...(options.forward ?? []), ...forward], backward: [...(options.backward ?? []), ...backward] };
}

/** Every run of a seed checks that each id in `from` was announced by an earlier event. */
function checkTrace({ events, of, status }: FinishedRun): void {
  if (status !== 'finished') throw new Error(of('problem').at(-1)?.message);
  const ids = events.map((event) => (event.kind === 'injected' ? event.object : 'fact' in event ? event.fact?.id : -1));
  const firstMade = Math.min(...of('injected').map(({ object }) => object));
  const announced = new Set<number | undefined>();
  for (const [i, event] of events.entries()) {
    const cited = 'from' in event ? (event.from ?? []) : event.kind === 'committed' ? [event.root, ...event.steps] : [];
    const isProgram = event.kind === 'program-fired' || event.kind === 'injected';
    const unknown = cited.filter((id) => !announced.has(id) && !(isProgram && id < firstMade));
    if (unknown.length > 0) throw new Error(`Nothing announced ${unknown.join()} before ${JSON.stringify(event)}.`);
    announced.add(ids[i]);
  }
}

/** In the shorthand of `Seed`. */
export function claimText({ negated, payload }: FactData): string {
  const text = payload.replace(/^\(mk\.val (.*)\)$/, '$1').replace(/^\(cmd (\S+) \|?\[(.*)\]\)$/, '$1 $2');
  return `${negated ? 'not ' : ''}${text.trim()}`;
}

/** Each event as its time in ms and its fact. */
export function timeline(events: readonly { atUs: number; fact: FactData }[]): string[] {
  return events.map(({ atUs, fact }) => `${atUs / 1000} ${claimText(fact)}`);
}

/** Each command that was committed, as the time in ms and its words: `160 stoke kiln 80`. */
export function commandsIn(run: FinishedRun): string[] {
  return timeline(
    run.of('subgoal').filter(({ footing, fact }) => footing === 'real' && fact.payload.startsWith('(cmd ')),
  );
}

/** Each outcome as its time in ms, and `met` or `failed`. */
export function outcomesIn(run: FinishedRun, of: 'drive' | 'prediction', model?: string): string[] {
  const outcomes = run.of('outcome', model).filter((event) => event.of === of);
  return outcomes.map(({ atUs, success }) => `${atUs / 1000} ${success ? 'met' : 'failed'}`);
}
