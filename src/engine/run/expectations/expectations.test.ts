import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { compileText } from '../../language/test-support.ts';
import { DEFAULT_SETTINGS } from '../../settings/settings.ts';
import type { TraceEventBody } from '../../trace/event.ts';
import { Judge } from './judge.ts';
import { Watch } from './watch.ts';
import { readExpectations } from '../../analysis/expectations/read-expectations.ts';

const SEED = `h:(ent 1) |[]
c:(ent 1) |[]
thirst:(ent 1) |[]
home:(mk.val h position 0 1) |[]
quenched:(mdl [] [(fact home T0: T1: : :) (fact thirst T0: T1: : :)] [] [] [stdin] 1 1 1 1 1) |[]`;

function read(comments: string) {
  const { program, trees } = compileText(`${comments}\n${SEED}`);
  return { program: program!, ...readExpectations(program!, trees) };
}

const fact = (payload: string, afterMs: number, negated = false) => ({
  id: 0,
  negated,
  payload,
  afterUs: afterMs * 1000,
  beforeUs: (afterMs + 100) * 1000,
  confidence: 1,
});
const reading = (ms: number, payload: string, negated = false): [number, TraceEventBody] => [
  ms,
  { kind: 'injected', object: 0, text: '', group: 0, fact: fact(payload, ms, negated) },
];
const command = (ms: number, payload: string): [number, TraceEventBody] => [
  ms,
  { kind: 'command', fact: fact(payload, ms) },
];

function judge(expectation: string, isQuiet = false) {
  const expected = read(`; expect ${expectation}`);
  expect(expected.diagnostics).toEqual([]);
  const by = expected.program.definitions.length - 1;
  const model =
    '(mdl [] [(fact (cmd move [Thing By] :) A B : :) (fact (mk.val Thing position New :) C D : :)] [New:(add Old By)] [] [stdin] 1 1 1 1 1)';
  const events: [number, TraceEventBody][] = [
    reading(0, 'home'),
    reading(0, '(mk.val c holding h)', true),
    command(120, '(cmd move [h -20])'),
    reading(200, '(mk.val h position 14.6)'),
    [200, { kind: 'learned', model: 0, name: 'moving', text: model, extractor: 'CTPX', evidence: [] }],
    command(220, '(cmd move [h 12])'),
    command(220, '(cmd move [h 12])'),
    reading(300, '(mk.val c position (vec3 1 1 3))'),
    command(320, '(cmd grab [h])'),
    [400, { kind: 'outcome', of: 'drive', success: true, by, from: [], fact: fact('thirst', 0) }],
    [400, { kind: 'outcome', of: 'goal', success: false, by, from: [], fact: fact('thirst', 0) }],
    [500, { kind: 'probe', text: 'The hand is at', objects: ['15'] }],
    [500, { kind: 'probe', text: 'Done', objects: [] }],
  ];
  const judging = new Judge(expected.program, expected, DEFAULT_SETTINGS);
  for (const [ms, body] of isQuiet ? [] : events) judging.see({ seq: 0, atUs: ms * 1000, ...body });
  return judging.verdicts(1_000_000)[0]!;
}

test('an expectation is shown only what is said of its own thing', () => {
  const things = Array.from({ length: 30 }, (_, i) => `thing${i}`);
  const expected = read(things.map((thing) => `${thing}:(ent 1) |[] ; expect (mk.val ${thing} position 1)`).join('\n'));
  const see = vi.spyOn(Watch.prototype, 'see');
  onTestFinished(() => see.mockRestore());
  const judging = new Judge(expected.program, expected, DEFAULT_SETTINGS);
  for (const thing of things) judging.see({ seq: 0, atUs: 0, ...reading(0, `(mk.val ${thing} position 0)`)[1] });
  expect(judging.verdicts(1).at(3)?.detail).toBe('Nearest: (mk.val thing3 position 0) from 0ms.');
  expect(see).toHaveBeenCalledTimes(things.length);
});

test('if nothing is said of its thing, the nearest miss is about another', () => {
  expect(judge('(mk.val thirst position 15)').detail).toBe('Nearest: (mk.val h position 14.6) from 200ms.');
});

test.each([
  '(cmd move [h 12])',
  '(cmd move [h 12] 1) by 220ms',
  '(cmd move [h 12]) at 0s:220ms:0us once ; a remark',
  '(cmd move [: :]) 2 times',
  '(cmd move ::) at least 2 times',
  '(cmd move ::) at most 2 times',
  '(cmd move ::) over 1 times',
  '(cmd move ::) under 2 times before 220ms',
  '(cmd move ::) once after 120ms',
  '(cmd : [h]) between 300ms and 400ms',
  '(cmd move [h 13]) within 1',
  'never (cmd release ::)',
  'never (cmd move ::) before 120ms',
  '(mk.val h position 15) within 0.5 at 250ms',
  'never (mk.val h position 14.6) after 299999us',
  '(mk.val h position 0)',
  'home',
  'not (mk.val c holding :)',
  'never (mk.val c holding h)',
  '(mk.val : position (vec3 X: X 3))',
  'never (mk.val : position (vec3 X: : X:))',
  'drive met',
  'drive thirst met by 400ms',
  'drive quenched met',
  'never drive failed',
  'model learned',
  'model (cmd move [h 5]) -> (mk.val : position :) learned at 200ms',
  'model : -> (mk.val h position :) learned',
  'never model : -> not (mk.val h position :) learned',
  'probe "hand is at 15"',
  '(cmd move ..\n; [h 12]) ..\n   by 1s',
])('%s holds', (expectation) => {
  expect(judge(expectation)).toMatchObject({ passed: true });
});

test.each([
  ['(cmd move [h 15])', 'Nearest: (cmd move [h 12]) at 220ms.'],
  ['(cmd grab [c])', 'Nearest: (cmd grab [h]) at 320ms.'],
  ['(cmd move [h 12]) by 200ms', 'Too late: (cmd move [h 12]) at 220ms.'],
  ['(cmd move ::) after 300ms', 'Too early: (cmd move [h 12]) at 220ms.'],
  ['never (cmd move ::)', 'It happened: (cmd move [h -20]) at 120ms.'],
  ['(cmd move ::) once', 'It happened 2 times. One too many: (cmd move [h 12]) at 220ms.'],
  ['(cmd move ::) at least 3 times', 'It happened 2 times.'],
  ['(cmd move ::) under 2 times', 'It happened 2 times.'],
  ['(cmd grab ::) at most 0 times', 'It happened once.'],
  ['(cmd grab ::) 2 times', 'It happened once. The first: (cmd grab [h]) at 320ms.'],
  ['(mk.val h position 15)', 'Nearest: (mk.val h position 14.6) from 200ms.'],
  ['(mk.val h position 1)', 'Nearest: (mk.val h position 0) from 0ms.'],
  ['(mk.val c holding h)', 'Nearest: not (mk.val c holding h) from 0ms.'],
  ['drive failed', 'Nearest: drive thirst met at 400ms.'],
  ['drive c met', 'Nearest: drive thirst met at 400ms.'],
  [
    'model (cmd grab ::) -> : learned',
    'Nearest: model (cmd move [: :]) -> (mk.val : position :) learned as moving at 200ms.',
  ],
  ['probe "hand is at 16"', 'Nearest: probe "The hand is at 15" at 500ms.'],
  ['never drive failed after 5s', 'The run ended at 1000ms, before the time in question.'],
])('%s fails: %s', (expectation, detail) => {
  expect(judge(expectation)).toMatchObject({ passed: false, detail });
});

test('a failure says so if nothing of the kind happened', () => {
  expect(judge('(cmd move ::)', true).detail).toBe('No command was given.');
});

describe('reading', () => {
  test.each([
    ['; expect', '', 'the comment ends'],
    ['; expect the hand to move', 'the', 'If this comment is prose'],
    ['; expect nevr (cmd move ::)', 'nevr', 'Did you mean "never"?'],
    ['; expct (cmd move ::)', 'expct', 'starts with "expect"'],
    [';; Expect drive met', 'Expect', 'starts with "expect"'],
    ['; expect: anything', 'expect:', 'starts with "expect"'],
    ['; expect never (cmd mvoe ::)', 'mvoe', 'Did you mean "move"?'],
    ['; expect (mk.vla h ::)', 'mk.vla', 'Did you mean "mk.val"?'],
    ['; expect (mk.val h 15)', '(mk.val h 15)', 'takes 3 members (obj attr val)'],
    ['; expect (cmd move h 15)', '(cmd move h 15)', 'a set of arguments'],
    ['; expect (cmd move [h 15)', ')', 'Expected "]"'],
    ['; expect (cmd move [:: 15])', '15', 'Expected "]"'],
    ['; expect (mk.val h position (+ 1 2))', '+', 'Expected a class'],
    ['; expect never (fact home ::)', '(fact home ::)', 'what the fact says'],
    ['; expect home by 800', '800', 'a time such as 800ms'],
    ['; expect home by 0.8s', '0.8s', 'a whole number'],
    ['; expect home befor 1s', 'befor', 'Did you mean "before"?'],
    ['; expect home within 1s', '1s', 'write "by"'],
    ['; expect home after 2s by 1s', 'by 1s', 'no time'],
    ['; expect never home once', 'once', 'said already'],
    ['; expect drive thirsty met', 'thirsty', 'Did you mean "thirst"?'],
    ['; expect drive thirst', '', '"met" or "failed"'],
    ['; expect model lerned', 'lerned', 'Did you mean "learned"?'],
    ['; expect probe hello', 'hello', 'in quotes'],
    ['!ifdef NOTHING ; expect home\n!endif', 'expect', '!ifdef'],
    ['!ifdef NOTHING\na\n; expect home\nb\n!endif', 'expect', '!ifdef'],
    [`; expect (val ${'['.repeat(300)}`, '[', 'nesting limit'],
  ])('%s is an error', (comment, marked, message) => {
    const { diagnostics, expectations } = read(comment);
    expect(expectations).toEqual([]);
    expect(diagnostics).toMatchObject([{ severity: 'error', message: expect.stringContaining(message) }]);
    const { line, column, endColumn } = diagnostics[0]!;
    expect(comment.split('\n')[line - 1]!.slice(column - 1, endColumn - 1)).toBe(marked);
  });

  test('prose and strings are not expectations', () => {
    const text = '; Expected (at most) two.\n; We expect home\n; ; expect home\n(val "; expect home" 1) |[]';
    expect(read(text)).toMatchObject({ expectations: [], diagnostics: [] });
  });

  test('an expectation may follow code, or a comment that is continued', () => {
    expect(read('(ent 1) |[];expect  home  by 1s ; why\r\n; so ..\r\n; expect drive met').expectations).toMatchObject([
      { text: 'home by 1s', location: { line: 1, column: 21, endColumn: 32 } },
      { text: 'drive met', location: { line: 3, column: 10 } },
    ]);
  });
});

describe('load', () => {
  function judgeLoad(expectation: string, levels: readonly [ms: number, was: number, level: number][] = []) {
    const expected = read(`; expect ${expectation}`);
    expect(expected.diagnostics).toEqual([]);
    const judging = new Judge(expected.program, expected, DEFAULT_SETTINGS);
    const outcome = { seq: 0, kind: 'outcome', of: 'drive', by: 0, from: [], fact: fact('thirst', 0) } as const;
    for (const [ms, success] of [
      [100, true],
      [300, true],
      [300, true],
      [400, false],
    ] as const) {
      judging.see({ ...outcome, atUs: ms * 1000, success });
    }
    const step = { seq: 0, kind: 'countermeasure', name: 'drives', source: 'controller', from: [] } as const;
    for (const [ms, was, level] of levels) judging.see({ ...step, atUs: ms * 1000, was, level });
    return judging.verdicts(1_000_000)[0]!;
  }

  test.each([
    ['drive thirst met at least 75%', true, '3 of 4, 75%'],
    ['drive thirst met over 75%', false, 'It was 3 of 4, 75%.'],
    ['drive failed at most 33.4% after 200ms', true, '1 of 3, 33.3%'],
    ['drive met under 50% between 200ms and 300ms', false, 'It was 2 of 2, 100%.'],
    ['drive met under 50% after 500ms', false, 'It was neither met nor failed in that time.'],
    [
      'drive met at least 1% with seed=2 countermeasures=drives:1',
      false,
      'It was neither met nor failed in that time.',
    ],
    ['drive met at least 1% with meta_controller=none', true, '3 of 4, 75%'],
    ['countermeasure drives raised by 100ms', true, 'at 100ms'],
    ['countermeasure horizon raised', false, 'Nearest: countermeasure drives raised to 2 at 100ms.'],
    ['thresholds restored', true, 'at 600ms'],
    ['thresholds restored by 500ms', false, 'Too late: at 600ms.'],
  ])('%s', (expectation, passed, detail) => {
    expect(
      judgeLoad(expectation, [
        [100, 0, 2],
        [600, 2, 0],
      ]),
    ).toMatchObject({ passed, detail });
  });

  test('thresholds are not restored while a level is up', () => {
    expect(judgeLoad('thresholds restored', [[100, 0, 2]])).toMatchObject({
      passed: false,
      detail: 'The run ended with drives at level 2.',
    });
  });

  test.each([
    ['drive met at least 95', 'Expected "times", or "%"'],
    ['drive met at least 101%', 'Expected a share from 0% to 100%'],
    ['home at least 95%', 'A share goes with a drive'],
    ['never thresholds restored', 'Say only by when'],
    ['drive met with capacty=3', 'Did you mean "capacity"?'],
    ['drive met with capacity=0', 'capacity must be a whole number'],
    ['drive met with seed=2 by 1s', 'After "with" come only settings'],
  ])('%s is a mistake', (expectation, message) => {
    expect(read(`; expect ${expectation}`).diagnostics).toMatchObject([{ message: expect.stringContaining(message) }]);
  });
});
