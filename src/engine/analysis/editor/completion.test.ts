import { expect, test } from 'vitest';
import { complete } from './completion.ts';
import { fillSnippet } from './snippets.ts';
import { KILN } from './test-kiln.ts';
import { at } from './test-support.ts';

const offered = (text: string, others = {}, files: string[] = []) => complete(...at(KILN + text, others), files).items;
const labels = (...args: Parameters<typeof offered>) => offered(...args).map(({ label }) => label);
const inserted = (text: string) => offered(text).map(({ label, snippet }) => fillSnippet(snippet ?? label))[0];

test.each(['(mk.val kiln ‸ 0 1) |[]', '(mk.val kiln ‸)', '(mk.val kiln ‸', '(mk.val kiln ‸\nlater:(ont 1) |[]'])(
  'an attribute is an ont that is defined above: %j',
  (text) => {
    expect(labels(text)[0]).toBe('heat');
    expect(labels(text)).toContain('position');
    for (const unfit of ['kiln', 'later', 'primary', 'true', 'SYNC_ONCE']) expect(labels(text)).not.toContain(unfit);
  },
);

test('each member of a view has its own candidates', () => {
  expect(labels('(ent 1) [[‸').slice(0, 4)).toEqual(['SYNC_ONCE', 'SYNC_PERIODIC', 'SYNC_HOLD', 'SYNC_AXIOM']);
  expect(labels('(ent 1) [[SYNC_ONCE ‸]]')[0]).toBe('now');
  expect(labels('(ent 1) [[SYNC_ONCE now 0 1 r‸]]')).toEqual(expect.arrayContaining(['root', 'primary']));
  expect(labels('(ent 1) [[SYNC_ONCE now 0 1 r‸]]')).not.toContain('run');
});

test('an argument of a macro is completed as the member that it becomes', () => {
  const found = labels('!def (IN Group) [[SYNC_ONCE now 0 forever Group nil]]\n(ent 1) (IN ‸)');
  expect(found).toContain('primary');
  expect(found).not.toContain('kiln');
  expect(labels('(pgm [] [] [] [(inj [kiln [‸]])] 1) |[]')[0]).toBe('SYNC_ONCE');
});

test('a command takes a device function, and a loaded file’s labels count', () => {
  expect(labels('!dfn (stoke :)\n(cmd ‸')[0]).toBe('stoke');
  expect(labels('!load part\n(mk.val ov‸', { part: 'oven:(ent 1) |[]' })[0]).toBe('oven');
});

test('heads suit their place', () => {
  expect(labels('a:(‸')).toEqual(expect.arrayContaining(['ent', 'mdl', 'std_grp']));
  for (const unfit of ['add', 'ptn', '_obj', 'inj']) expect(labels('a:(‸')).not.toContain(unfit);
  expect(labels('a:(pgm [] []\n   (‸)\n')[0]).toBe('ptn');
  expect(labels('a:(mdl [] []\n   (‸')[0]).toBe('fact');
});

test('variables are declared in patterns and used in guards', () => {
  const model = (pattern: string, guard: string) => `(mdl [Level:] [(fact ${pattern} T0: T1: : :)] [(> ${guard} 1)]`;
  expect(labels(model('(mk.val kiln heat L‸ :)', 'T0'))[0]).toBe('Level:');
  expect(labels(model(':', 'L‸'))[0]).toBe('Level');
  expect(labels('(pgm [] [(ptn (val Early: :) [(> ‸ 1)]) (ptn (val Late: :) [])]')).toEqual(
    expect.arrayContaining(['Early', 'this']),
  );
  expect(labels('(pgm [] [(ptn (val Early: :) [(> ‸ 1)]) (ptn (val Late: :) [])]')).not.toContain('Late');
});

test('a path goes on by the class of what it has reached', () => {
  const program = '(pgm [] [(ptn F:(fact (val P#vec3: :) ::) [])] [(> ';
  expect(labels(`${program}P.‸`)).toEqual(['x', 'y', 'z']);
  expect(labels(`${program}F.‸`)).toEqual(['obj', 'after', 'before', 'cfd', 'psln_thr', 'vw', 'mks', 'vws']);
  expect(labels(`${program}this.vw.a‸`)).toEqual(['act']);
  expect(labels(`${program}F.nothing.‸`)).toEqual([]);
});

test('an instance is filled in whole, or from where it stands', () => {
  const pattern = '(mdl [] []\n   (fact ';
  expect(inserted(`${pattern}(imdl f‸)`)).toBe('firing [Kiln: Old: (ti T0: T1:)] [By: New: T2: T3:] : :');
  expect(inserted(`${pattern}(icst ‸`)).toBe('warm [] [Kiln: Old:] : :');
  expect(inserted(`${pattern}(icst warm [] ‸)`)).toBe('[Kiln: Old:] : :');
  expect(inserted(`${pattern}(imdl firing [] [‸] : :)`)).toBe('By: New: T2: T3:');
  expect(inserted(`${pattern}(icst w‸ [] [A: B:] : :)`)).toBe('warm');
  expect(inserted('(pgm [] [] [] [(inj [(icst ‸')).toBe('warm [] [Kiln Old] false 1');
});

test('directives, and the files that can be loaded', () => {
  expect(labels('!ifd‸')).toEqual(['ifdef', 'ifundef']);
  expect(labels('!ifdef SYNC_H‸')).toEqual(['SYNC_HOLD']);
  expect(labels('!class (jar grams:n‸)')[0]).toBe('nb');
  const part = { 'a/part': '!load ‸' };
  expect(labels('!load a/part', part, ['a/b/c.replicode', 'd.replicode', 'masterplan.json'])).toEqual([
    'b/c.replicode',
    '../d.replicode',
    'std.replicode',
    'user.classes.replicode',
    'meta.replicode',
    'act.replicode',
    'physics.replicode',
    'physics.world',
  ]);
});

test('snippets start a definition, and a view list suits its object', () => {
  expect(labels('comm‸')).toEqual(['command-model']);
  expect(labels('(ent 1) |[] )\ndri‸\n(ent 1) |[]')).toEqual(['drive']);
  expect(inserted('(std_grp 2 0 0 0 []) ‸')).toBe('[[SYNC_ONCE now 0 forever root nil COV_OFF 0]]');
});

test.each(['; (mk.val k‸', '(val "k‸" 1) |[]', '(val 1‸', '(val 0.‸', '!def NA‸'])(
  'nothing is offered in %j',
  (text) => {
    expect(labels(text)).toEqual([]);
  },
);

test('of very many labels the nearest are kept, and the list says that it is cut', () => {
  const many = Array.from({ length: 500 }, (_, index) => `thing${index}:(ent 1) |[]\n`).join('');
  const { items, isCut } = complete(...at(`${many}(val th‸`), []);
  expect([items.length, items[0]?.label, isCut]).toEqual([100, 'thing499', true]);
});
