import { expect, test } from 'vitest';
import { compileText, findings, programOf } from '../test-support.ts';

const SEED = 'car:(ent 1) |[]\nlevel:(ont 1) |[]\n';
const STATE = 'state car.level 0 game.score 0\n';

test.for([
  ['on move\n  set car.levle 1', 'unknown-attribute 3: car.levle', 'Did you mean "level"?'],
  ['on move\n  set car.score 1', 'unknown-attribute 3: car.score', 'under "state"'],
  ['on move\n  add gmae.score 1', 'unknown-name 3: gmae.score', 'Did you mean "game"?'],
  ['on move [By:]\n  add car.level by', 'unknown-name 3: by', 'Did you mean "By"?'],
  ['on move\n  if true\n    let X: 1\n  print X', 'unknown-name 5: X', 'Nothing named'],
  ['on mvoe', 'unknown-function 2: mvoe', 'Did you mean "move"?'],
  ['on move car', 'bad-statement 2: car', 'square brackets'],
  ['on move\n  sett car.level 1', 'unknown-statement 3: sett', 'Did you mean "set"?'],
  ['on move\n  set car level 1', 'bad-statement 3: car', 'with a dot'],
  ['on move\n  set car.level', 'bad-statement 3: car.level', 'Expected a value'],
  ['on move\n  set car.level 1\n    stop', 'bad-indent 4: stop', 'takes no lines'],
  ['on move\n  if true\n  stop', 'bad-indent 3: if', 'Nothing is indented'],
  ['on move\n  else\n    stop', 'misplaced-statement 3: else', 'no "if"'],
  ['on move\n  print (clmap 1 2 3)', 'unknown-class 3: clmap', 'Did you mean "clamp"?'],
  ['on move\n  print (clamp 1 2)', 'member-count 3: (clamp 1 2)', '(clamp X LOW HIGH)'],
  ['on move\n  print (mod 1 2)', 'not-in-a-world 3: mod', '(rem X N)'],
  ['on move\n  print (ent 1)', 'not-in-a-world 3: (ent 1)', 'belongs to the agent'],
  ['on move\n  print (+ 1 2\n  stop\nsense level', 'unclosed-bracket 3: (', 'never closed'],
  ['every frame\n  need true', 'misplaced-statement 3: need', 'under "on"'],
  ['every 100\n  stop', 'bad-statement 2: 100', '100ms'],
  ['sense level delay 200', 'bad-statement 2: 200', '200ms'],
  ['sense level delay 2 s', 'bad-statement 2: 2', 'as in 2s'],
  ['on move\n  if car.level < 3\n    stop', 'misplaced-operator 3: <', 'comes first'],
  ['on move\n  add car.level (car.level * 2)', 'misplaced-operator 3: *', 'comes first'],
  ['on move\n  set car.level = 1', 'misplaced-operator 3: =', 'set THING.ATTRIBUTE VALUE'],
  ['on move\n  after 3\n    stop', 'bad-statement 3: 3', '3ms'],
  ['on move [car By]\n  add car.level By', 'unknown-name 2: By', 'write By:'],
  ['every 1 s\n  stop', 'bad-statement 2: 1', 'as in 1s'],
  ['evrey frame\n  stop', 'unknown-section 2: evrey', 'Did you mean "every"?'],
  ['set car.level 1', 'unknown-section 2: set', 'Indent'],
  ['sense game.score', 'not-labelled 2: game.score', 'game:(ent 1)'],
  ['sense level delay', 'bad-statement 2: delay', 'after "delay"'],
  ['state cra.level 1\nsense level', 'warning not-labelled 2: cra.level', 'Did you mean "car"?'],
])('%j is one located mistake', ([text, finding, advice]) => {
  const others = { 'w.world': STATE + text };
  expect(findings(SEED, others).map((each) => each.replace('w.world:', ''))).toEqual([finding]);
  expect(compileText(SEED, others).diagnostics[0]?.message).toContain(advice);
});

test('a fault in the state is not repeated at every use', () => {
  const world = 'state\n  game.score (+ 1\nsense level\nevery frame\n  add game.score 1';
  expect(findings(SEED, { 'w.world': world })).toEqual(['unclosed-bracket w.world:2: (']);
});

test('nesting without end is refused', () => {
  const world = Array.from({ length: 2000 }, (_, depth) => `${' '.repeat(depth)}at 1s`).join('\n');
  expect(findings(SEED, { 'w.world': world })).toEqual([expect.stringContaining('nesting-limit')]);
});

test('files join into one world, with macros and conditionals', () => {
  const { world } = programOf(`${SEED}!def TOP 3\n!load a.world`, {
    'a.world': 'sense level\n!ifdef ABSENT\nnonsense\n!endif',
    'b.world': '!def (twice x) (* 2 x)\nstate car.level (twice TOP)',
  });
  expect(world?.readings.map(({ thing, attribute }) => [thing?.label, attribute.label])).toEqual([['car', 'level']]);
});

test('the library hands over the commands, unless a program of the Masterplan does', () => {
  const own = 'own:(pgm [] [(ptn (fact (goal (fact C:(cmd ::) ::) ::) ::) [])] [] [(cmd move [] 1)] 1) |[]';
  const hasLibrarys = (seed: string) =>
    programOf(seed, { 'w.world': '' }).definitions.some(({ object }) => object.label === 'act_on_world');
  expect([SEED, own, '(pgm [] [] [] [(cmd move [] 1)] 1) |[]'].map(hasLibrarys)).toEqual([true, false, true]);
});
