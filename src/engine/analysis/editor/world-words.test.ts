import fc from 'fast-check';
import { expect, test } from 'vitest';
import { printTree } from '../../language/syntax/pieces.ts';
import { format } from './actions.ts';
import { COLOUR_KINDS } from './colour-legend.ts';
import { colours } from './colours.ts';
import { complete } from './completion.ts';
import { hover } from './hover.ts';
import { definition } from './navigation.ts';
import { outline } from './outline.ts';
import { rename } from './rename.ts';
import { askEverything, at, changed, placeName } from './test-support.ts';

const SEED = '; The lift.\ncar:(ent 1) |[]\nlevel:(ont 1) |[]\n(mk.val car level 0 1) |[]\n';
const WORLD = `state
   car.level 0   game.score 0
sense level noise 1
on move [Car: By:]
   if (has (all level) Car)
      add Car.level (abs By)
   add game.score 1
`;

const inWorld = (text: string) => at(`${SEED}!load w.world`, { 'w.world': text });
const before = (text: string) => inWorld(WORLD.replace(text, text.replace(/[\w]+\W*$/, '‸$&')));

test('keywords, operators, labels and the world’s own names have their colours', () => {
  const [analysis, tree] = before('state');
  const kinds = colours(analysis, tree, WORLD.indexOf('sense'), WORLD.indexOf('add game')).filter(
    (_, index) => index % 5 === 3,
  );
  expect(kinds.map((kind) => COLOUR_KINDS[kind]).join(' ')).toBe(
    'keyword object keyword keyword command variable variable keyword operator operator object variable keyword variable object operator variable keyword',
  );
  expect(outline(analysis, tree).map(({ name }) => name)).toEqual(['state', 'sense', 'on move [Car: By:]']);
});

test.for([
  ['   car', 'The lift', 'seed:2:1'],
  ['Car.level', 'level:(ont 1)', 'seed:3:1'],
  ['add game.score', 'only the world knows', 'w.world:2:23'],
  ['(abs By', 'variable By', 'w.world:4:15'],
  ['(abs', 'the length of a vector', undefined],
  ['noise', 'standard deviation', undefined],
] as const)('%s is explained, and leads to its definition', ([text, words, place]) => {
  expect(hover(...before(text))?.markdown).toContain(words);
  const jump = definition(...before(text));
  expect(jump && placeName(jump.to)).toBe(place);
});

test('a rename reaches both the world and the Masterplan', () => {
  const renamed = (text: string, name: string) => {
    const [analysis, tree, offset] = before(text);
    const outcome = rename(analysis, tree, offset, name);
    return 'refusal' in outcome
      ? outcome.refusal
      : [analysis.tree('seed')!, tree].map((each) => changed(each, outcome.changes));
  };
  const replaced = (old: string, name: string) =>
    [`${SEED}!load w.world`, WORLD].map((each) => each.replaceAll(old, name));
  expect(renamed('Car.level', 'storey')).toEqual(replaced('level', 'storey'));
  expect(renamed('game.score', 'points')).toEqual(replaced('score', 'points'));
  expect(renamed('[Car', 'Cab')).toEqual(replaced('Car', 'Cab'));
  expect(renamed('Car.level', 'score')).toContain('taken');
  expect(renamed('sense', 'feel')).toContain('word of the language');
});

test.for([
  ['ev', 'every'],
  ['on rel', 'release'],
  ['   ne', 'need'],
  ['   set car.le', 'level'],
  ['   set ga', 'game'],
  ['   set car.level (cla', 'clamp'],
  ['   set car.level (all sc', 'score'],
  ['   set car.level B', 'By'],
  ['sense level de', 'delay'],
])('%j completes to %s', ([typed, label]) => {
  expect(complete(...inWorld(`${WORLD}${typed}‸`), []).items[0]?.label).toBe(label);
});

test('formatting evens the indentation, and keeps comments and aligned values', () => {
  const untidy = WORLD.replaceAll(/^( {3})+/gm, (indent) => ' '.repeat(indent.length / 3)).replace(
    '(abs By',
    '(abs\n     By',
  );
  const [analysis, tree] = inWorld(`‸\n\n${untidy.replace(' add game', '; Each try.  \n add game')}\n\n`);
  const outcome = format(analysis, tree);
  expect('changes' in outcome && changed(tree, outcome.changes)).toBe(
    WORLD.replace('(abs By', '(abs\n         By').replace('   add game', '   ; Each try.\n   add game'),
  );
});

test('no query throws and no text is lost, wherever a world is damaged', () => {
  const whole = `!def (f x) (+ x car.level)\n${WORLD}every 1s\n   for X: in [car]\n      let Y:(f 1)\n   if true\n      stop\n   else if false\n      sense X.level as 1`;
  const scrap = fc.constantFrom(
    '',
    '(',
    ')',
    '[',
    ']',
    '"',
    ':',
    '!',
    '.',
    '#',
    '\n',
    '\n ',
    '\n!def ',
    '{',
    '\0',
    ' else ',
    '[]',
  );
  const place = fc.nat(whole.length);
  const property = fc.property(place, fc.nat(40), scrap, place, (from, length, text, elsewhere) => {
    const [analysis, tree, cursor] = inWorld(`${whole.slice(0, from)}${text}‸${whole.slice(from + length)}`);
    askEverything(analysis, tree, cursor, elsewhere);
    format(analysis, tree);
    expect(printTree(tree)).toBe(tree.text);
  });
  fc.assert(property, { numRuns: 60 });
});
