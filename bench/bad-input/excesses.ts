/** Masterplans that go past a limit, and what their refusal must say. */
import { HEARS, manifest, marker, parts, program, seed, settingsXml, times, world, type Files } from './shapes.ts';

export interface Excess {
  readonly files: () => Files;
  readonly says: RegExp;
}

const MEGABYTES_50 = 50_000_000;
const START = '(fact (mk.val kiln heat 1 1) 0s:0ms:0us 0s:100ms:0us 1 1) [[SYNC_ONCE now 1 forever stdin nil]]\n';

function inject(value: string, when = 'now', saliency = 1): string {
  return `(inj [(fact (mk.val kiln heat ${value} 1) now now 1 1) [SYNC_ONCE ${when} ${saliency} forever stdin nil]])`;
}

const looping = (productions: string, inputs = HEARS): Files => seed(program(inputs, '', productions) + START);
const nested = (open: string, close: string): string => open.repeat(100_000) + close.repeat(100_000);
const excess = (says: RegExp, files: () => Files): Excess => ({ says, files });

export const EXCESSES: Readonly<Record<string, Excess>> = {
  'huge-string': excess(/size limit/, () => seed(marker(`"${'x'.repeat(MEGABYTES_50)}"`))),
  'huge-set': excess(/size limit/, () => seed(marker(`[${'1 '.repeat(MEGABYTES_50 / 2)}]`))),
  'large-set': excess(/size limit/, () => seed(marker(`[${'1 '.repeat(15_000_000)}]`))),
  'large-sets': excess(/size limit/, () => seed(marker(`[${'1 '.repeat(500_000)}]`).repeat(40))),
  'too-many-objects': excess(/size limit/, () => seed('(ent 1) |[]\n'.repeat(3_500_000))),
  'only-errors': excess(/no opening bracket/, () => seed(') '.repeat(10_000_000))),
  nesting: excess(/nesting limit/, () => seed(marker(nested('[', ']')))),
  expansion: excess(/expansion limit/, () =>
    seed(`!def M0 1\n${times(40, (i) => `!def M${i + 1} [M${i} M${i}]\n`)}${marker('M40')}`),
  ),
  'total-expansion': excess(/expansion limit/, () =>
    seed(`!def M0 1\n${times(14, (i) => `!def M${i + 1} [M${i} M${i}]\n`)}${marker('M14').repeat(10_000)}`),
  ),
  'load-depth': excess(/load depth limit/, () => ({
    ...seed('!load part0.replicode\n'),
    ...parts(100, (i) => `!load part${i + 1}.replicode\n`),
  })),
  'expectation-nesting': excess(/nest/, () => seed(`; expect (mk.val kiln heat ${nested('[', ']')})\n`)),
  'world-nesting': excess(/nest/, () => world(`every frame\n${times(3000, (i) => `${' '.repeat(i + 1)}if true\n`)}`)),
  'manifest-nesting': excess(/nesting limit/, () => ({ ...manifest({}), 'masterplan.json': nested('[', ']') })),
  'manifest-size': excess(/size limit/, () => manifest({ load: Array.from({ length: 3_000_000 }, () => 'a') })),
  'xml-nesting': excess(/size limit/, () => settingsXml(nested('<a>', '</a>'))),
  'queued-reductions': excess(/error: .*work/, () => looping(inject('(+ V V)') + inject('(+ V (+ V 1))'))),
  'delayed-injections': excess(/error: .*work/, () => looping(times(20, (i) => inject(`${i}`, '(+ now 10ms)')))),
  'injected-views': excess(/error: .*work/, () =>
    looping(inject('1', '(+ now 1ms)') + times(2000, (i) => inject(`${i}`, 'now', 0))),
  ),
  'value-size': excess(/error: .*work/, () => looping(inject('[V V]'))),
  'partial-matches': excess(/error: .*join/, () => ({
    'seed.replicode':
      Object.values(looping(inject('(+ V 1)', '(+ now 1ms)'))).join('') +
      program(
        HEARS + times(5, (i) => `(ptn (fact (mk.val kiln heat W${i}: :) ::) [])`) + '(ptn (ent :) [])',
        '',
        '',
        'join',
      ),
  })),
  'world-steps': excess(/error: .*steps/, () =>
    world('every frame\n   for A: in (range 1 1000000000)\n      let B: A\n'),
  ),
  'world-delays': excess(/error: .*delays/, () =>
    world('every frame\n   for A: in (range 1 200000)\n      after 1000s\n         stop\n'),
  ),
};
