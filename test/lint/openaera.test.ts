/** Each kind of text in the lists has been tried in OpenAERA. It compiles a long set, but does not keep it whole. */
import { expect, test } from 'vitest';
import { command } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';
import { lintText } from './check-lint.ts';

const marks = (text: string) =>
  lintText(text, { options: { openaera: true } }).filter(({ code }) => code === 'not-in-openaera');

test.for([
  ['(val []\n  1\n1) |[]\n', 'indented by 3'],
  ['(val []\n\t1\n1) |[]\n', 'indented by 3'],
  ['(val 1\n   1) |[]\n', 'indented by 0'],
  ['(val\t1 1) |[]\n', 'tab'],
  ['(val\n   + 1 2\n1) |[]\n', 'into the word above'],
  ['(val [[]\n   1\n   2] 1) |[]\n', 'close a block'],
  ['(val []\n1) |[]\n', 'drops an empty'],
  ['(val [] \n   1\n1) |[]\n', 'space after'],
  ['(val []\n   1\n; two\n   2\n1) |[]\n', 'indent of this comment'],
  ['(val 1 1) |[] (val 1 1) |[]\n', 'start a line'],
  ['(val 1 1) |[]', 'last word'],
  ['; and so on...\n(val 1 1) |[]\n', 'two dots'],
  ['; and so ..\r\non\r\n(val 1 1) |[]\r\n', 'CRLF'],
  ['!dfn (pour :)\n(cmd pour [] 1) |[]\n', 'ignores a !dfn'],
  ['!def A 1\n!undef A\n', 'crashes'],
  ['!ifundef A\n!endif\n(val RUN_ONCE 1) |[]\n', 'expands no macro'],
  ['!def (TWICE x) (+ x x)\n(val (TWICE 1) 1) |[]\n', 'first use'],
  [`(val [${'1 '.repeat(300)}] 1) |[]\n`, 'cuts a set'],
  ['(pgm |[] [(ptn g:(grp ::) [])] [(> g.vw.vis 0)] [] 1) |[]\n', '.vis'],
  ['(pgm |[] [(ptn (mk.val kiln heat T: :) [])] [] [(inj [(fact self now T 1 1) []])] 1) |[]\n', 'for a number'],
  ['(cst |[] [(fact (mk.val X heat 1 :) ::) (fact (mk.val X: fuel 1 :) ::)] [] [] [stdin] 1) |[]\n', 'colon'],
])('%j is marked', ([text = '', message = '']) => {
  expect(marks(text)).toMatchObject([{ message: expect.stringContaining(message) }]);
});

test('a faculty is marked', async () => {
  const { stdout } = await command('lint', '--openaera', 'example:curiosity');
  expect(stdout).toContain('OpenAERA has no faculty "curiosity".');
});

test.for([
  '(val []; a block\n   1\n\n   ; two\n   2\n1) |[]\n',
  '(val []\n    1\n1) |[]\n',
  '(val 1\n1) |[]; a\ttab\n',
  '(val (+ 1 1)\n   + 1 2\n) |[]\n',
  '(val 1 1) [[SYNC_ONCE now 0 forever root nil]]',
  '; and so ..\non\n(val 1 1) |[]\n',
])('%j is not', (text) => {
  expect(marks(text)).toEqual([]);
});

test('the rule is off unless the flag or masterplan.json asks for it', async () => {
  const at = scratch({
    'seed.replicode': '\uFEFF(val 1 1) |[]\n',
    'masterplan.json': '{ "seed": "seed.replicode", "lint": { "openaera": true } }',
  });
  const marked = expect.stringContaining('byte order mark');
  expect((await command('lint', at('seed.replicode'))).stdout).toBe('');
  expect((await command('lint', at('seed.replicode'), '--openaera')).stdout).toEqual(marked);
  expect((await command('lint', at())).stdout).toEqual(marked);
});
