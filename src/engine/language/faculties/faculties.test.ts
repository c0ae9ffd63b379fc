import { expect, test } from 'vitest';
import { compileText, findings } from '../test-support.ts';

const COMMANDS = '["commands" [(cmd poke [self [1 "to" 3]] 1)]]';
const faculty = (args: string, name = 'curiosity', label = 'own:') =>
  `!dfn (poke : :)\n${label}(icpp_pgm "${name}" [${args}] RUN_ALWAYS 0us VOLATILE SILENT 1) |[]\n`;
const message = (text: string) => compileText(text).diagnostics[0]?.message;

test.for([
  [`${COMMANDS} ["patients" 3]`, '"patients"', 'curiosity has no setting "patients". Did you mean "patience"?'],
  [`${COMMANDS} ["patience" 0]`, '0', 'Expected a whole number from 1 to 1000, but this is 0.'],
  [`${COMMANDS} ["strategy" "randon"]`, '"randon"', 'Did you mean "random"?'],
  [`${COMMANDS} ["until" 5]`, '5', 'Expected a duration'],
  [`${COMMANDS} ["wait" 1] ["wait" 2]`, '["wait" 2]', 'given twice'],
  [`${COMMANDS} "wait" 2`, '"wait"', 'A setting is a set of its name and its value'],
  ['["wait" 2]', '[["wait" 2]]', 'curiosity needs ["commands" …]'],
  ['["commands" |[]]', '|[]', 'a set of commands'],
  ['["commands" [self]]', 'self', 'Expected a command'],
  ['["commands" [(cmd poke [self [3 "to" 1]] 1)]]', '[3 "to" 1]', 'a rising range'],
  ['["commands" [(cmd poke [self [1 "to" 3 "by" 0]] 1)]]', '[1 "to" 3 "by" 0]', 'a rising range'],
  ['["commands" [(cmd poke [self [1 (+ 1 1)]] 1)]]', '(+ 1 1)', 'written out'],
])('the settings %s are refused at %s', ([args, marked, words]) => {
  expect(findings(faculty(args!))).toEqual([`faculty-setting 2: ${marked}`]);
  expect(message(faculty(args!))).toContain(words);
});

test('a faculty needs its right name and a label', () => {
  expect(findings(faculty(COMMANDS))).toEqual([]);
  expect(message(faculty(COMMANDS, 'curiousity'))).toContain('Did you mean "curiosity"?');
  expect(message(faculty(COMMANDS, 'curiosity', ''))).toContain('with a label');
});

test('a damaged state is refused where it is damaged', () => {
  const withRow = (row: string) => `${faculty(COMMANDS)}(mk.val own nil [\n[\n${row}\n] |[]] 1) |[]`;
  expect(findings(withRow('["poke" "any time" 2 2 0 1]'))).toEqual([]);
  expect(findings(withRow('["poke" "any time" 2 -2 0 1]'))).toEqual(['faculty-state 5: -2']);
  expect(findings(withRow('["poke" 2]'))).toEqual(['faculty-state 5: ["poke" 2]']);
});

test('a saved experience of design is refused for a word that describes nothing', () => {
  const designer = faculty('["achieve" [[use ["push" [box]] ["stays" [box]]]]]', 'design');
  const withForm = (form: string) =>
    `box:(ont 1) |[]\nuse:(ent 1) |[]\n${designer}(mk.val own nil [1 [["push" ["none" "box" "${form}" "small" "hand" "red"] "impeded" 1 0]]] 1) |[]`;
  expect(findings(withForm('squat'))).toEqual([]);
  expect(findings(withForm('sqat'))).toEqual(['faculty-state 5: "sqat"']);
  expect(message(withForm('sqat'))).toContain('Did you mean "squat"?');
});
