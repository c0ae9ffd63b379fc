/** Writes the Replicode that the workloads are made of, and remembers the probes a correct run prints. */

/** One line of a program's productions, or several. */
type Production = string | readonly string[];

export interface Skill {
  readonly condition: string;
  readonly template: string;
  readonly command: string;
  readonly effect: string;
  readonly exposed?: string;
  readonly forward?: readonly string[];
  readonly backward?: readonly string[];
}

/** A group outside the agent's view, with a frame counter. */
export interface Clock {
  readonly world: string;
  /** A pattern that binds N, After and Before. */
  readonly tick: string;
}

export const ONE_FRAME_ON = ['T2:(+ T0 100ms)', 'T3:(+ T1 100ms)'];
export const ONE_FRAME_BACK = ['T0:(- T2 100ms)', 'T1:(- T3 100ms)'];
/** Guards that hold when an `ordered` command falls in the frame that was `seen`. */
export const DUE = ['(< From Before)', '(> Until After)'];

export function seen(triple: string, suffix = ''): string {
  return `(fact (mk.val ${triple} :) After${suffix}: Before${suffix}: ::)`;
}

export function held(payload: string, times = 'T0: T1:'): string {
  return `(fact (${payload} :) ${times} : :)`;
}

export function ordered(command: string): string {
  return `(fact (goal (fact (cmd ${command} :) From: Until: ::) ::) ::)`;
}

function foreseen(triple: string): string {
  return `(fact (success (fact (pred (fact (mk.val ${triple} :) ::) ::) ::) ::) ::)`;
}

function block(lines: readonly string[]): string {
  return lines.length > 0 ? ['[]', ...lines.map((line) => `   ${line}`)].join('\n') : '|[]';
}

function home(group: string, rest = ''): string {
  return `[[SYNC_ONCE now 0 forever ${group} nil${rest}]]`;
}

export class SeedWriter {
  readonly source: string[] = [];
  readonly probes: string[] = [];
  private readonly sampled: string[] = [];
  private readonly tag: string;
  private nameCount = 0;

  /** The seed changes names and numbers, never the amount of work. */
  constructor(private randomState: number) {
    this.tag = String.fromCharCode(this.between(97, 122), this.between(97, 122), this.between(97, 122));
  }

  between(low: number, high: number): number {
    this.randomState = (Math.imul(this.randomState, 1664525) + 1013904223) >>> 0;
    return low + Math.floor((this.randomState / 2 ** 32) * (high - low + 1));
  }

  fresh(stem: string): string {
    return `${stem}_${this.tag}${this.nameCount++}`;
  }

  entity(stem: string): string {
    return this.define(stem, '(ent 1)', home('root'));
  }

  attribute(stem: string): string {
    return this.define(stem, '(ont 1)', home('root'));
  }

  group(stem: string): string {
    return this.define(stem, '(std_grp 2 0 0 0 [])', home('root', ' COV_OFF 0'));
  }

  axiom(triple: string): void {
    const claim = this.define('claim', `(mk.val ${triple} 1)`, '|[]');
    this.source.push(`(fact ${claim} 0s:0ms:0us GIGASEC 1 1) [[SYNC_AXIOM now 1 forever stdin nil]]`);
  }

  program(inputs: readonly string[], guards: readonly string[], productions: readonly Production[]): string {
    const patterns = inputs.map((input) => `(ptn ${input} [])`);
    const body = ['(pgm |[]', block(patterns), block(guards), block(productions.flat()), '1)'];
    return this.define('rule', body.join('\n'), '|[]');
  }

  start(code: string, host: string, mode = 'RUN_ALWAYS'): void {
    this.source.push(`(ipgm ${code} |[] ${mode} MAX_TIME VOLATILE SILENT 1) ${home(host, ' 1')}`);
  }

  rule(host: string, ...parts: Parameters<SeedWriter['program']>): void {
    this.start(this.program(...parts), host);
  }

  once(host: string, ...parts: Parameters<SeedWriter['program']>): void {
    this.start(this.program(...parts), host, 'RUN_ONCE');
  }

  inject(host: string, payload: string, after = 'After', before = 'Before', view = `SYNC_PERIODIC ${after}`): string[] {
    const label = this.fresh('New');
    return [
      `(inj [${label}:(${payload} 1) []])`,
      `(inj [(fact ${label} ${after} ${before} 1 1) [${view} 1 1 ${host} nil]])`,
    ];
  }

  sense(triple: string): string[] {
    return this.inject('stdin', `mk.val ${triple}`);
  }

  perform(command: string): string[] {
    return this.inject('stdin', `cmd ${command}`, '(+ After 20ms)', 'Before', 'SYNC_ONCE After');
  }

  initially(host: string, triple: string, start = '(now)'): void {
    this.once(host, [], [], [this.inject(host, `mk.val ${triple}`, start, `(+ ${start} 100ms)`)]);
  }

  nextFrame(host: string, triple: string): string[] {
    return this.inject(host, `mk.val ${triple}`, '(+ After 100ms)', '(+ Before 100ms)');
  }

  say(text: string): string {
    this.probes.push(text);
    return `(prb [1 "print" "${text}" []])`;
  }

  sayWhenPredicted(subject: string, value: number, text: string): void {
    this.sampled.push(subject);
    this.once('stdin', [foreseen(`${subject} ${value}`)], [], [this.say(text)]);
  }

  /** For every prediction that holds of a subject of `sayWhenPredicted`. Each should have one in each of `frames`. */
  sayEachTime(text: string, frames: number): void {
    for (const subject of this.sampled) {
      this.rule('stdin', [foreseen(`${subject} :`)], [], [this.say(text)]);
      for (let frame = 1; frame < frames; frame++) this.probes.push(text);
    }
  }

  clockedWorld(start?: string): Clock {
    const world = this.group('world');
    const counter = `${this.entity('clock')} ${this.attribute('frame')}`;
    const tick = seen(`${counter} N:`);
    this.initially(world, `${counter} 0`, start);
    this.rule(world, [tick], [], [this.nextFrame(world, `${counter} (+ N 1)`)]);
    return { world, tick };
  }

  state(triples: readonly string[]): string {
    const members = triples.map((triple) => held(`mk.val ${triple}`));
    return this.knowledge('cst', '', [members, [], []], '[stdin] 1');
  }

  model(
    template: string,
    sides: readonly string[],
    forward: readonly string[] = [],
    backward: readonly string[] = [],
  ): string {
    return this.knowledge('mdl', template, [sides, forward, backward], '[stdin] 1 1 1 1 1');
  }

  /** A command model, and the requirement that enables it while the condition holds. */
  skill({ condition, template, command, effect, exposed = '', forward = [], backward = [] }: Skill): void {
    const timed = `${template} (ti T0: T1:)`;
    const causal = this.model(
      timed,
      [held(`cmd ${command}`, 'C0: C1:'), held(`mk.val ${effect}`, 'T2: T3:')],
      [...forward, ...ONE_FRAME_ON],
      [...backward, 'C0:(- T2 80ms)', 'C1:(- T3 100ms)', ...ONE_FRAME_BACK],
    );
    this.model('', [held(condition), held(`imdl ${causal} [${timed}] [${exposed}T2: T3:] :`)]);
  }

  /** Defines a top-level model for the triple, and gives the productions that raise its drive. */
  drive(triple: string, deadline: string): string[] {
    const wish = this.entity('wish');
    const sides = [`(fact (mk.val ${triple} 1) T0: T1: 1 1)`, `(fact ${wish} T0: T1: ::)`];
    this.knowledge('mdl', '', [sides, [], []], '[stdin drives] 1 1 1 0 1');
    return [
      `(inj [Wish:(fact ${wish} After ${deadline} 1 1) []])`,
      '(inj [Goal:(goal Wish self nil 1) []])',
      '(inj [(fact Goal (+ After 10ms) (+ After 10ms) 1 1) [SYNC_ONCE (+ After 10ms) 1 1 primary nil]])',
    ];
  }

  /** Hands the agent's real command goals to the world. */
  relayCommands(world: string): void {
    const order = 'Order:(fact Goal:(goal (fact (cmd ::) ::) ::) ::)';
    this.rule('primary', [order], ['(= (is_sim Goal) false)'], [`(inj [Order [SYNC_ONCE (now) 1 1 ${world} nil]])`]);
  }

  private knowledge(
    kind: 'cst' | 'mdl',
    template: string,
    blocks: readonly (readonly string[])[],
    tail: string,
  ): string {
    const body = [`(${kind} ${template ? `[${template}]` : '|[]'}`, ...blocks.map(block), `${tail})`];
    return this.define(kind, body.join('\n'), home('primary', ' 1'));
  }

  private define(stem: string, body: string, views: string): string {
    const name = this.fresh(stem);
    this.source.push(`${name}:${body} ${views}`);
    return name;
  }
}
