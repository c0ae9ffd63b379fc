/** Masterplans of unusual shapes, each at any size. The first file is the target. */

export type Files = Readonly<Record<string, string>>;

export interface Shape {
  /** A size that a large project might have. */
  readonly usual: number;
  readonly files: (size: number) => Files;
}

const SEED = 'seed.replicode';
const NAMES = 'kiln:(ent 1) |[]\nheat:(ont 1) |[]\n; expect never probe "no"\n';
const ACTIVE = '[[SYNC_ONCE now 0 forever stdin nil 1]]';
const READING = '(fact (mk.val kiln heat 1 1) 0s:0ms:0us 0s:100ms:0us 1 1) [[SYNC_PERIODIC now 1 1 stdin nil]]\n';

export const times = (count: number, piece: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => piece(index)).join('');

export const seed = (text: string): Files => ({ [SEED]: NAMES + text });
export const marker = (value: string): string => `(mk.val kiln heat ${value} 1) |[]\n`;

export function program(inputs: string, guards: string, productions: string, name = 'work'): string {
  return `${name}:(pgm [] [${inputs}] [${guards}] [${productions}] 1) |[]\n(ipgm ${name} [] RUN_ALWAYS 0us VOLATILE SILENT 1) ${ACTIVE}\n`;
}

export const HEARS = '(ptn (fact (mk.val kiln heat V: :) ::) [])';
const hearing = (guards: string, productions: string): Files => seed(program(HEARS, guards, productions) + READING);

export function manifest(fields: object, others: Files = {}): Files {
  return { 'masterplan.json': JSON.stringify({ seed: SEED, ...fields }, null, 1), ...seed(''), ...others };
}

export const world = (text: string): Files => manifest({ world: 'kiln.world' }, { 'kiln.world': text });

export function settingsXml(content: string): Files {
  const text = `<AERAConfiguration>\n<Load source_file_name="${SEED}"/>\n${content}</AERAConfiguration>`;
  return { 'settings.xml': text, ...seed('') };
}

export function parts(count: number, text: (index: number) => string): Files {
  return Object.fromEntries(Array.from({ length: count }, (_, i) => [`part${i}.replicode`, text(i)]));
}

function model(index: number, guards = ''): string {
  const [cause, effect] = [`(mk.val kiln heat ${index} :)`, `(mk.val kiln heat ${index + 1} :)`];
  return `m${index}:(mdl [] [(fact ${cause} T0: T1: : :) (fact ${effect} T2: T3: : :)] [T2:(+ T0 100ms) T3:(+ T1 100ms) ${guards}] [T0:(- T2 100ms) T1:(- T3 100ms)] [stdin] 1 1 1 1 1) [[SYNC_ONCE now 0 forever primary nil 1]]\n`;
}

const shape = (usual: number, files: Shape['files']): Shape => ({ usual, files });

export const SHAPES: Readonly<Record<string, Shape>> = {
  objects: shape(3000, (n) => seed(times(n, (i) => `thing${i}:(ent 1) [[SYNC_ONCE now 0 forever root nil]]\n`))),
  'one-line': shape(3000, (n) => seed(times(n, (i) => `thing${i}:(ent 1) |[] `))),
  'one-set': shape(20_000, (n) => seed(marker(`[${times(n, (i) => `${i} `)}]`))),
  'one-block': shape(10_000, (n) => seed(`(mk.val kiln heat []\n${times(n, (i) => `   ${i} ; note\n`)}1) |[]\n`)),
  views: shape(2000, (n) => seed(`(ent 1) [${times(n, () => '[SYNC_ONCE now 0 forever root nil]\n')}]\n`)),
  groups: shape(500, (n) =>
    seed(
      times(
        n,
        (i) => `g${i}:(std_grp 2 0 0 0 []) [[SYNC_ONCE now 0 forever ${i ? `g${i - 1}` : 'root'} nil COV_ON 1]]\n`,
      ),
    ),
  ),
  productions: shape(1500, (n) =>
    hearing(
      '',
      times(n, (i) => `(inj [Made${i}:(val (+ V ${i}) 1) []])\n`),
    ),
  ),
  guards: shape(1500, (n) =>
    hearing(
      times(n, (i) => `(> V -${i + 1})\n`),
      '',
    ),
  ),
  inputs: shape(500, (n) =>
    seed(
      program(
        times(n, (i) => `(ptn (fact (mk.val kiln heat ${i} :) T${i}: ::) [])\n`),
        '',
        '',
      ) + READING,
    ),
  ),
  variables: shape(1500, (n) =>
    seed(
      program(
        `(ptn (val [${times(n, (i) => `V${i}: `)}] :) [])`,
        '',
        `(inj [(val [${times(n, (i) => `V${i} `)}] 1) []])`,
      ),
    ),
  ),
  models: shape(300, (n) => seed(times(n, model) + READING)),
  assignments: shape(500, (n) =>
    seed(model(1, `A0:(+ T0 1us) ${times(n, (i) => `A${i + 1}:(+ A${i} 1us)\n`)}`) + READING),
  ),
  members: shape(500, (n) =>
    seed(
      `(cst [] [${times(n, (i) => `(fact (mk.val kiln heat ${i} :) T0: T1: : :)\n`)}] [] [] [stdin] 1) [[SYNC_ONCE now 0 forever primary nil 1]]\n${READING}`,
    ),
  ),
  references: shape(2000, (n) =>
    seed(
      `v0:(val 0 1) |[]\n${times(n, (i) => `v${i + 1}:(val [v${i} v${i}] 1) |[]\n`)}${program(HEARS, '', `(prb [1 "print" "last" [v${n}]])`)}${READING.replace('heat 1', `heat v${n}`)}`,
    ),
  ),
  'long-name': shape(50_000, (n) => seed(`${'a'.repeat(n)}:(ent 1) |[]\n${READING.replace('kiln', 'a'.repeat(n))}`)),
  'long-number': shape(20_000, (n) => seed(marker(`0.${'1'.repeat(n)}`) + marker(`${'1'.repeat(n)}x`))),
  blanks: shape(20_000, (n) =>
    seed(`;${' '.repeat(n)}x\n(ent${' '.repeat(n)}1) |[]${'\n'.repeat(n)}${marker(`"${' '.repeat(n)}"`)}`),
  ),
  comments: shape(10_000, (n) => seed(times(n, (i) => `; ---- note ${i} ----\n`) + READING)),
  macros: shape(2000, (n) => seed(times(n, (i) => `!def M${i} ${i}\n${marker(`M${i}`)}`))),
  classes: shape(1000, (n) => seed(times(n, (i) => `!class (c${i} (_obj x:nb))\n!dfn (f${i} :)\n(c${i} 1 1) |[]\n`))),
  conditionals: shape(2000, (n) => seed(`!def A 1\n${times(n, () => '!ifdef A\n')}${times(n, () => '!endif\n')}`)),
  'tiny-files': shape(400, (n) => ({
    ...seed(times(n, (i) => `!load part${i}.replicode\n`)),
    ...parts(n, (i) => `t${i}:(ent 1) |[]\n`),
  })),
  'deep-loads': shape(6, (n) => ({
    ...seed('!load part0.replicode\n'),
    ...parts(n, (i) => times(n - i - 1, (j) => `!load part${i + j + 1}.replicode\n`)),
  })),
  'unknown-names': shape(3000, (n) => seed(times(n, (i) => `thing${i}:(val thong${i} 1) |[]\n`))),
  'open-brackets': shape(5000, (n) => seed(times(n, () => '(val [1\n'))),
  'lint-warnings': shape(300, (n) =>
    seed(times(n, (i) => program(`(ptn (fact (mk.val kiln heat ${i} :) T: ::) [])`, '(> T 5)', '', `p${i}`))),
  ),
  expectations: shape(1000, (n) => seed(times(n, (i) => `; expect (mk.val kiln heat ${i})\n`) + READING)),
  'bad-expectations': shape(1000, (n) =>
    seed(times(n, (i) => `thing${i}:(ent 1) |[] ; expect (mk.val thong${i} heat 1)\n`)),
  ),
  'world-state': shape(2000, (n) => world(`state\n${times(n, (i) => `   t${i}.a${i} ${i}\n`)}`)),
  'world-rules': shape(1000, (n) =>
    world(`state\n   kiln.heat 0\nsense heat\n${times(n, (i) => `every frame\n   let V: ${i}\n   add kiln.heat V\n`)}`),
  ),
  'world-branches': shape(1000, (n) =>
    world(
      `state\n   kiln.heat 0\nevery frame\n   if false\n      stop\n${times(n, (i) => `   else if (= kiln.heat ${i + 1})\n      stop\n`)}`,
    ),
  ),
  'manifest-faults': shape(2000, (n) =>
    manifest({ settings: Object.fromEntries(Array.from({ length: n }, (_, i) => [`s${i}`, i])) }),
  ),
  'xml-faults': shape(2000, (n) => settingsXml(`<Init\n${times(n, (i) => `s${i}="1"\n`)}/>`)),
};
