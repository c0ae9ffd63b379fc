import { expect, test } from 'vitest';
import { BUNDLED_FILES, BUNDLED_STANDARD } from '../../language/library.ts';
import { at, changed } from '../editor/test-support.ts';
import { groupThresholds, setThreshold } from './thresholds.ts';

function kept(text: string, name = 'act_thr', group = 'den', others = {}): string {
  const [analysis, tree] = at(text, others);
  const outcome = setThreshold(analysis, tree, { group, name, value: 0.75 });
  if (!('changes' in outcome)) throw new Error(JSON.stringify(outcome));
  return changed(tree, outcome.changes);
}

const DEN = 'den:(std_grp 2 0 LIMIT 0 []) |[]\n';
const ROOM = '!def (room X) (std_grp 2 X X 0 [])\n';

test.each([
  ['an argument', 'den:(std_grp 2 0  ‹0.4› 0 []) |[] ; Quiet.\r\n'],
  ['a constant of its own', `!def LIMIT ‹0.4›\n${DEN}`],
  ['a constant that is shared', `!def LIMIT 0.4\n${DEN.replace('LIMIT', '‹LIMIT›')}(val LIMIT 1) |[]\n`],
  ['a macro of its own', '!def (room X) (std_grp X 0 ‹0.4› 0 [])\nden:(room 2) |[]\n'],
])('only the number changes, if it is %s', (_, text) => {
  expect(kept(text.replace(/[‹›]/g, ''))).toBe(text.replace(/‹.*›/, '0.75'));
});

test.each([
  ['the library’s macro fixes', 'den:(std_grp 2 0; Quiet.\n 0.4 0 [stdout]) |[]\n', 'c_act_thr'],
  ['is one argument with another', `${ROOM}den:(room; Quiet.\n 0.1) |[]\nloft:(room 0.1) |[]\n`, 'act_thr'],
])('a group is spelt out for a number that %s', (_, text, name) => {
  const numbersIn = (source: string) => groupThresholds(...(at(source).slice(0, 2) as [never, never]));
  const after = kept(text, name);
  expect(after).toContain('; Quiet.\nden:(grp 2 ');
  expect(numbersIn(after).map(({ numbers }) => numbers)).toEqual(
    numbersIn(text).map(({ label, numbers }) => (label === 'den' ? { ...numbers, [name]: 0.75 } : numbers)),
  );
});

test('a group of the library needs a copy of it, in which only its number then changes', () => {
  const copiesFor = (others = {}) => {
    const [analysis, tree] = at('', others);
    return setThreshold(analysis, tree, { group: 'primary', name: 'act_thr', value: 0.75 });
  };
  const classes = '!load std.replicode\n';
  expect(copiesFor({ classes })).toMatchObject({ copies: [{ beside: 'classes', name: 'std.replicode' }] });
  expect(copiesFor()).toMatchObject({ copies: [{ name: 'std.replicode' }, { name: 'classes.replicode' }] });
  const library = BUNDLED_FILES.get(BUNDLED_STANDARD)!;
  expect(kept('', 'act_thr', 'primary', { classes, 'std.replicode': `‸${library}` })).toBe(
    library.replace('\nprimary:(std_grp 2 0 0.4', '\nprimary:(std_grp 2 0 0.75'),
  );
});

test('text with errors is left alone', () => {
  expect(() => kept(DEN)).toThrow('Mend the errors');
});
