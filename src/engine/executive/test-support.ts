/** Pieces of source text for the tests of groups and programs. */
import fc from 'fast-check';

export const IN_ROOT = '[[SYNC_ONCE now 0 forever root nil COV_OFF 0]]';

/** `harbour` is where things happen, and `office` is where the programs that make them happen run. */
export const HARBOUR = `
!class (boat (_obj {id:nb}))
!class (berth (_obj {id:nb}))
!class (crate (_obj {load:}))
!class (mk.moored (_obj {boat: berth:}))
harbour:(std_grp 2 0 0 0 [nil]) ${IN_ROOT}
office:(std_grp 2 0 0 0 []) ${IN_ROOT}
`;

const GROUP_DEFAULTS = {
  upr: 2,
  sln_thr: 0,
  act_thr: 0,
  vis_thr: 0,
  c_sln: 1,
  c_sln_thr: 0,
  c_act: 1,
  c_act_thr: 0,

  dcy_per: 0,
  dcy_tgt: 0,
  dcy_prd: 0,
  dcy_auto: 0,
  sln_chg_thr: 1,
  sln_chg_prd: 1,
  act_chg_thr: 1,
  act_chg_prd: 1,
  avg_sln: 0,
  high_sln: 0,
  low_sln: 0,
  avg_act: 0,
  high_act: 0,
  low_act: 0,
  high_sln_thr: 1,
  low_sln_thr: 0,
  sln_ntf_prd: 1,
  high_act_thr: 1,
  low_act_thr: 0,
  act_ntf_prd: 1,
  ntf_new: 0,
  low_res_thr: 0,
};

export type GroupNumbers = Partial<typeof GROUP_DEFAULTS>;

/** A group that notifies `office`. */
export function group(label: string, numbers: GroupNumbers = {}, views: string = IN_ROOT): string {
  return `${label}:(grp ${Object.values({ ...GROUP_DEFAULTS, ...numbers }).join(' ')} [office] 1) ${views}\n`;
}

export interface ProgramParts {
  readonly inputs?: string;
  readonly guards?: string;
  readonly prods: string;
  readonly kind?: 'pgm' | '|pgm';
  /** `run tsc res nfr` */
  readonly mode?: string;
  readonly host?: string;
  readonly res?: number | 'forever';
  readonly act?: number;
}

/** A program with this label, and an instance of it labelled `i_` and the same. */
export function program(label: string, parts: ProgramParts): string {
  const { inputs = '', guards = '', prods, kind = 'pgm', host = 'harbour', res = 'forever', act = 1 } = parts;
  const { mode = 'RUN_ALWAYS 0us STATIC SILENT' } = parts;
  const code = `${label}:(${kind} [] [${inputs}] [${guards}] [${prods}] 1) |[]\n`;
  return `${code}i_${label}:(ipgm ${label} [] ${mode} 1) [[SYNC_ONCE now 0 ${res} ${host} nil ${act}]]\n`;
}

/** Carries out productions once, at a time in ms. */
export function at(timeMs: number, ...prods: string[]): string {
  return program(`at_${timeMs}`, {
    prods: prods.join(' '),
    mode: `RUN_ONCE ${timeMs}ms STATIC SILENT`,
    host: 'office',
  });
}

export function say(text: string, shown: string = ''): string {
  return `(prb [1 "print" "${text}" [${shown}]])`;
}

export interface ViewParts {
  readonly sync?: string;
  readonly delayMs?: number;
  readonly sln?: number;
  readonly res?: number | 'forever';
  readonly host?: string;
  /** `act`, or `cov vis`. */
  readonly more?: string;
}

export function inject(object: string, parts: ViewParts = {}): string {
  const { sync = 'SYNC_ONCE', delayMs = 0, sln = 1, res = 9, host = 'harbour', more } = parts;
  const members = [sync, `(+ now ${delayMs}ms)`, sln, res, host, 'nil', ...(more === undefined ? [] : [more])];
  return `(inj [${object} [${members.join(' ')}]])`;
}

/** Prints its host and the number of each boat that it is offered, and then `shown`, in which `b` is the boat. */
export function lookout(host: string = 'harbour', shown: string = ''): string {
  return program(`lookout_${host}`, { inputs: '(ptn b:(boat n: :) [])', prods: say(host, `n ${shown}`), host });
}

const share = fc.constantFrom(0, 0.25, 0.5, 0.75, 1);
const period = fc.integer({ min: 1, max: 3 });
const threshold = fc.constantFrom(0, 0.25, 0.5);

const anyGroupNumbers = fc.record(
  {
    upr: period,
    sln_thr: threshold,
    act_thr: threshold,
    dcy_per: fc.constantFrom(-0.5, 0.5),
    dcy_prd: period,
    dcy_tgt: fc.nat(1),
    dcy_auto: fc.nat(1),
    sln_chg_thr: threshold,
    sln_chg_prd: period,
    sln_ntf_prd: period,
    high_sln_thr: share,
    low_sln_thr: share,
    ntf_new: fc.nat(1),
    low_res_thr: fc.nat(3),
  },
  { requiredKeys: [] },
);

const anyViewParts = fc.record({
  sync: fc.constantFrom('SYNC_ONCE', 'SYNC_PERIODIC', 'SYNC_HOLD'),
  delayMs: fc.constantFrom(0, 30, 50),
  sln: share,
  res: fc.constantFrom(1, 2, 3, 5, 'forever' as const),
  host: fc.constantFrom('east', 'west'),
});

const anyProduction = fc
  .tuple(fc.constantFrom('b1', 'b2', 'b3', '(boat 9 1)'), anyViewParts)
  .map(([object, parts]) => inject(object, parts));

const anyReaction = fc.constantFrom(
  '',
  '(mod [b.vw.sln -0.25])',
  '(set [b.vw.sln 0.75])',
  '(mod [b.vw.res 1])',
  '(set [b.vw.res 0])',
);

const NOTICES = ['new', 'low_res', 'high_sln', 'low_sln'];

/** Two groups with any numbers, boats that come and go in them, and programs that print all that they can see. */
export const anyHarbour: fc.Arbitrary<string> = fc
  .record({
    east: anyGroupNumbers,
    west: anyGroupNumbers,
    sight: fc.constantFrom('COV_OFF 0', 'COV_OFF 1', 'COV_ON 1'),
    reaction: anyReaction,
    script: fc.dictionary(fc.nat(20).map(String), fc.array(anyProduction, { minLength: 1, maxLength: 3 }), {
      minKeys: 4,
    }),
  })
  .map(({ east, west, sight, reaction, script }) =>
    [
      HARBOUR,
      group('east', east),
      group('west', west, `[[SYNC_ONCE now 0 forever east nil ${sight}]]`),
      ...[1, 2, 3].map((n) => `b${n}:(boat ${n} 1) |[]\n`),
      ...['east', 'west'].map((host) => lookout(host, 'b.vw.sln b.vw.res')),
      program('pilot', { inputs: '(ptn b:(boat 1 :) [])', prods: reaction, host: 'east' }),
      ...NOTICES.map((name) =>
        program(`on_${name}`, { inputs: `(ptn (mk.${name} (boat n: :) :) [])`, prods: say(name, 'n'), host: 'office' }),
      ),
      program('on_chg', {
        inputs: '(ptn (mk.sln_chg (boat n: :) by: :) [])',
        prods: say('chg', 'n by'),
        host: 'office',
      }),
      ...Object.entries(script).map(([slot, prods]) => at(Number(slot) * 25, ...prods)),
    ].join(''),
  );
