/** Masterplans that follow the grammar, so that most compile, and whose parts feed one another at random. */
import { COUNTERMEASURES } from '../../../src/engine/settings/countermeasures.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../../src/engine/settings/settings.ts';
import type { Dice } from './dice.ts';
import { ATTRIBUTES, condition, sum, THINGS, value } from './values.ts';
import { generateWorld } from './worlds.ts';

export interface Generated {
  readonly texts: Readonly<Record<'classes.replicode' | 'seed.replicode' | 'table.world', string>>;
  readonly settings: Partial<Settings>;
}

const CLASSES = `!load std.replicode
!class (vec2 x:nb y:nb)
!dfn (push : :)
!dfn (grab :)
!def (ACTIVE_IN Group) [[SYNC_ONCE now 0 forever Group nil 1]]
`;
const NAMES = `${THINGS} wish`.replace(/\w+ ?/g, (name) => `${name.trim()}:(ent 1) |[]\n`);
const ONTOLOGY = 'position:(ont 1) |[]\nlevel:(ont 1) |[]\nholding:(ont 1) |[]\n';
const INSTANCE = 'RUN_ALWAYS 0us VOLATILE SILENT 1) (ACTIVE_IN primary)';

const lines = (members: readonly string[]): string =>
  members.length === 0 ? '|[]\n' : `[]\n${members.map((member) => `   ${member}\n`).join('')}`;

class Writer {
  private count = 0;
  private readonly groups = ['stdin', 'stdin', 'primary', 'primary', 'primary'];
  /** Instances of the states and models so far, as patterns. */
  private readonly instances: string[] = [];

  constructor(private readonly dice: Dice) {}

  definition(): string {
    const kinds = ['group', 'fact', 'program', 'program', 'state', 'model', 'skill', 'drive', 'teacher'] as const;
    return this[this.dice.pick(kinds)](`d${this.count++}`);
  }

  group(name: string): string {
    const { dice } = this;
    const share = (): string => dice.word('0 0 0.5 1 -0.5');
    const period = (): string => dice.word('0 1 2 2 3');
    const detailed = `${period()} ${share()} ${share()} ${share()} 1 ${share()} 1 ${share()} ${share()} ${dice.word('0 1')} ${period()} ${dice.word('0 1')} ${share()} ${period()} ${share()} ${period()} 0 0 0 0 0 0 ${share()} ${share()} ${period()} ${share()} ${share()} ${period()} ${dice.word('0 1')} ${period()} [${dice.pick(['nil', ...this.groups])}] 1`;
    const object = dice.chance(0.5) ? `(grp ${detailed})` : `(std_grp ${period()} 0 0 0 [])`;
    const views = dice.some(
      1,
      2,
      () =>
        `[SYNC_ONCE now ${share()} ${this.life()} ${dice.pick(this.groups)} nil ${dice.word('COV_ON COV_OFF')} ${share()}]`,
    );
    this.groups.push(name);
    return `${name}:${object} [${views.join(' ')}]`;
  }

  fact(name: string): string {
    const { dice } = this;
    const times = dice.pick(['EPOCH GIGASEC', 'EPOCH 0s:100ms:0us', '0s:300ms:0us 0s:200ms:0us']);
    return `${name}:${this.payload([])} |[]\n(${this.sign()} ${name} ${times} 1 1) [${this.view('now')}]`;
  }

  program(name: string): string {
    const { dice } = this;
    const inputs = dice.some(
      dice.chance(0.8) ? 1 : 0,
      2,
      (i) => `(ptn F${i}:(fact ${this.heard(`V${i}:`)} T${i}: U${i}: ::) [])`,
    );
    const known = inputs.map((_, i) => `V${i}`);
    const guards = dice.some(0, 1, () => condition(dice, known));
    const productions = dice.some(1, 3, () => this.production(known));
    const scope = dice.word(inputs.length > 0 ? '0us 0us 100ms MAX_TIME' : '100ms 70ms 1ms 0us');
    const instance = `${dice.word('RUN_ALWAYS RUN_ALWAYS RUN_ONCE')} ${scope} ${dice.word('VOLATILE VOLATILE STATIC')} ${dice.word('SILENT SILENT NOTIFY')}`;
    const cls = dice.chance(0.1) ? '|pgm' : 'pgm';
    return `${name}:(${cls} [] ${lines(inputs)}${lines(guards)}${lines(productions)}1) |[]\n(ipgm ${name} [] ${instance} 1) (ACTIVE_IN ${dice.pick(this.groups)})`;
  }

  state(name: string): string {
    const { dice } = this;
    const members = dice.some(
      1,
      3,
      (i) => `(${this.sign()} ${this.pattern(dice.chance(0.5) ? 'V0:' : `V${i}:`)} T0: T1: : :)`,
    );
    const guards = dice.some(0, 1, () => condition(dice, members[0]!.includes('V0:') ? ['V0'] : []));
    this.instances.push(`(icst ${name} [] ${dice.pick([':', '[::]', '[V0:]', '[V0: V1:]'])} : :)`);
    return `${name}:(cst [] ${lines(members)}${lines(guards)}|[]\n[stdin] 1) (ACTIVE_IN primary)`;
  }

  model(name: string): string {
    const { dice } = this;
    const [left, right] = [this.pattern('V0:'), this.pattern('V1:')];
    const delay = dice.word('100ms 100ms 0us 250ms -100ms');
    const isFunction = left.includes('V0:') && right.includes('V1:');
    const forward = [
      `T2:(+ T0 ${delay})`,
      `T3:(+ T1 ${delay})`,
      ...(isFunction ? [`V1:(id ${sum(dice, ['V0'])})`] : []),
    ];
    const backward = [
      `T0:(- T2 ${delay})`,
      `T1:(- T3 ${delay})`,
      ...(isFunction ? [`V0:(id ${sum(dice, ['V1'])})`] : []),
    ];
    const sides = [`(${this.sign()} ${left} T0: T1: : :)`, `(${this.sign()} ${right} T2: T3: : :)`];
    this.instances.push(`(imdl ${name} [] ${dice.pick([':', '[::]', '[V1:]'])} : :)`);
    const guards = (all: string[]): string => lines(all.filter(() => dice.chance(0.9)));
    return `${name}:(mdl [] ${lines(sides)}${guards(forward)}${guards(backward)}[stdin] ${this.rating()} 1) (ACTIVE_IN primary)`;
  }

  /** A state, a model of a command, and the requirement between them. */
  skill(name: string): string {
    const { dice } = this;
    const attribute = dice.word(ATTRIBUTES);
    const step = dice.chance(0.5) ? 'By:' : String(dice.below(5) - 2);
    const next = step === 'By:' ? '(+ Old By)' : `(+ Old ${step})`;
    return `${name}_state:(cst [] [(fact (mk.val Who: ${attribute} Old: :) T0: T1: : :)] |[] |[] [stdin] 1) (ACTIVE_IN primary)
${name}:(mdl [Who: Old: (ti T0: T1:)] []
   (fact (cmd push [Who: ${step}] :) C0: C1: : :)
   (fact (mk.val Who: ${attribute} New: :) T2: T3: : :)
[New:${next} T2:(+ T0 100ms) T3:(+ T1 100ms)]
[${step === 'By:' ? 'By:(- New Old)' : `Old:(- New ${step})`} C0:(- T2 100ms) C1:(- T3 100ms) T0:(- T2 100ms) T1:(- T3 100ms)]
[stdin] ${this.rating()} 1) (ACTIVE_IN primary)
(mdl [] []
   (fact (icst ${name}_state [] [Who: Old:] : :) T0: T1: : :)
   (${this.sign()} (imdl ${name} [Who: Old: (ti T0: T1:)] : : :) T0: T1: : :)
|[]
|[]
[stdin] 1 1 1 1 1) (ACTIVE_IN primary)`;
  }

  drive(name: string): string {
    const { dice } = this;
    const target = dice.chance(0.2) ? this.pattern('V0:') : this.payload([]);
    return `${name}:(mdl [] [(${this.sign()} ${target} T0: T1: 1 1) (fact wish T0: T1: : :)] |[] |[] [stdin drives] 1 1 1 1 1) (ACTIVE_IN primary)
${this.wanting(`${name}_raising`, 'wish', `(+ After ${dice.word('200ms 500ms 0us 100s')})`)}`;
  }

  teacher(name: string): string {
    return this.wanting(name, this.command(['Place']), 'Before');
  }

  private wanting(name: string, what: string, deadline: string): string {
    return `${name}:(pgm [] [(ptn (fact (mk.val hand position Place: :) After: Before: ::) [])] [(< (rnd 1) ${this.dice.word('0.3 1')})] []
   (inj [Wish:(fact ${what} After ${deadline} 1 1) []])
   (inj [Goal:(goal Wish self nil 1) []])
   (inj [(fact Goal Soon:(+ After 10ms) Soon 1 1) [SYNC_ONCE Soon 1 1 primary nil]])
1) |[]
(ipgm ${name} [] ${INSTANCE}`;
  }

  private production(known: readonly string[]): string {
    const { dice } = this;
    const fact = (payload = this.payload(known)): string =>
      `(${this.sign()} ${payload} now (+ now 100ms) ${dice.word('1 1 0.5 0')} 1)`;
    const injected = (object: string): string =>
      `(inj [${object} ${this.view(dice.pick(['now', '(+ now 100ms)', '(+ now 100ms)', '(- now 1s)']))}])`;
    const member = (): string =>
      dice.pick([
        'this.vw.act',
        'this.vw.res',
        ...known.flatMap((_, i) => [`F${i}.vw.sln`, `F${i}.vw.res`]),
        `${dice.pick(this.groups)}.${dice.word('sln_thr act_thr upr c_act c_sln')}`,
      ]);
    return dice.either(
      () => injected(fact()),
      () => injected(fact()),
      () => injected(fact(`(goal ${fact()} self nil 1)`)),
      () => injected(fact(`(pred ${fact()} [] 1)`)),
      () => injected(known.length > 0 ? dice.word('F0 V0') : 'this'),
      () => this.command(known),
      () => `(${dice.word('set mod')} [${member()} (dis 0 ${sum(dice, known)})])`,
      () => `(prb [1 "print" "seen" [${sum(dice, known)}]])`,
    );
  }

  private payload(known: readonly string[]): string {
    const { dice } = this;
    return `(mk.val ${dice.word(THINGS)} ${dice.word(ATTRIBUTES)} ${known.length > 0 ? sum(dice, known) : value(dice)} 1)`;
  }

  private command(known: readonly string[]): string {
    const { dice } = this;
    return dice.chance(0.7)
      ? `(cmd push [${dice.word(THINGS)} ${sum(dice, known, 1)}] 1)`
      : `(cmd grab [${dice.word(THINGS)}] 1)`;
  }

  private reading(variable: string): string {
    return `(mk.val ${this.dice.word(`${THINGS} Who: :`)} ${this.dice.word(ATTRIBUTES)} ${variable} :)`;
  }

  /** Always binds the variable. */
  private heard(variable: string): string {
    if (this.dice.chance(0.7)) return this.reading(variable);
    return this.dice.pick([
      variable,
      `(goal ${variable} ::)`,
      `(pred ${variable} ::)`,
      `(success ${variable} ::)`,
      `(cmd push [: ${variable}] :)`,
    ]);
  }

  private pattern(variable: string): string {
    const { dice } = this;
    if (this.instances.length > 0 && dice.chance(0.3)) return dice.pick(this.instances);
    if (dice.chance(0.2)) return `(cmd push [${dice.word(THINGS)} ${variable}] :)`;
    return this.reading(dice.chance(0.8) ? variable : value(dice));
  }

  private view(when: string): string {
    const { dice } = this;
    return `[${dice.word('SYNC_ONCE SYNC_ONCE SYNC_PERIODIC SYNC_HOLD SYNC_AXIOM')} ${when} ${dice.word('1 1 1 0.5 0')} ${this.life()} ${dice.pick(this.groups)} nil]`;
  }

  private life(): string {
    return this.dice.word('1 1 3 0 forever');
  }

  private sign(): string {
    return this.dice.chance(0.15) ? '|fact' : 'fact';
  }

  private rating(): string {
    return this.dice.pick(['1 1 1 1', '1 1 1 1', '0 1 1 1', '0 0 0 0', '0 20 0.5 1']);
  }
}

/** Every switch is thrown by lot, so a new one is tried as soon as it exists. */
function generateSettings(dice: Dice): Partial<Settings> {
  const switches = Object.entries(DEFAULT_SETTINGS).filter(([, usual]) => typeof usual === 'boolean');
  const odd: Partial<Settings>[] = [
    { clock: 'budgeted', capacity: dice.pick([1, 2000, 50_000]), meta_controller: COUNTERMEASURES },
    { countermeasures: { [dice.pick(COUNTERMEASURES)]: dice.below(5) } },
    { noise: { position: dice.pick([0.2, '10%']) } },
    { base_period: dice.pick([5000, 33_333, 1_000_000]) },
    { float_tolerance: dice.pick([0, 1]), time_tolerance: dice.pick([0, 1_000_000]) },
    { mdl_inertia_cnt_thr: dice.below(3), mdl_inertia_sr_thr: dice.pick([0, 1]) },
    { max_sim_time_horizon: 0, tpx_time_horizon: dice.pick([0, 10_000_000]) },
    { primary_thz: dice.below(2), secondary_thz: dice.below(2) },
  ];
  return Object.assign(
    Object.fromEntries(switches.map(([name, usual]) => [name, dice.chance(0.35) ? !usual : usual])),
    { run_time: 2000, seed: dice.below(100) },
    ...odd.filter(() => dice.chance(0.1)),
  );
}

export const CURIOSITY = `explore:(icpp_pgm "curiosity" [["commands" [(cmd push [[hand cube] [-2 "to" 2 "by" 1]] 1) (cmd grab [hand] 1)]]] ${INSTANCE}\n`;

export function generateMasterplan(dice: Dice): Generated {
  const writer = new Writer(dice);
  const definitions = dice.some(2, 9, () => `${writer.definition()}\n`).join('\n');
  const seed = `${NAMES}${ONTOLOGY}\n${definitions}${dice.chance(0.3) ? CURIOSITY : ''}`;
  return {
    texts: { 'classes.replicode': CLASSES, 'seed.replicode': seed, 'table.world': generateWorld(dice) },
    settings: generateSettings(dice),
  };
}
