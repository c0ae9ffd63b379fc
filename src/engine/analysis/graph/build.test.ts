import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compile } from '../../language/compile.ts';
import { lint } from '../lint/lint.ts';
import { keepLastGood } from './build.ts';
import { MOST_LINKED } from './edges.ts';
import { buildWithLearned } from './learned.ts';
import { withFindings } from './places.ts';
import { fact, graphOfText, HAND, keysOf, linksOf, model, program, requestFor, skill, state } from './test-support.ts';

const repeat = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => line(index)).join('');

test('each node reads in words, in its group', () => {
  const { nodes } = graphOfText(HAND);
  expect(nodes.map(({ group, kind, name, reading }) => `${group} ${kind} ${name}: ${reading}`)).toEqual([
    'stdin sense position: The position of self',
    'stdin sense essence: Facts about essence',
    'stdin sense holding: Facts about holding',
    'stdin sense color: Facts about color',
    'primary state at: H’s position is P and H’s essence is not cube, if P > −5',
    'primary state ready_at: at(H, 0) holds',
    'primary model go: After move(H, D), H’s position becomes P0 + (2 × D), 100 ms later',
    'primary requirement may_go: When at(H, P) holds, go can apply',
    'primary anti-requirement anti-requirement at line 5: When anything’s holding is [], go cannot apply',
    'primary model heats: When go applies, self’s color is "red"',
    'primary drive wish: run is met when self’s position is 15',
    'primary program urge: Takes position; gives a goal on run',
    'primary program act: Takes a goal on move; gives move',
    'stdin program feel: Takes move; gives position',
    'null command move: The command move',
  ]);
  expect(nodes[6]).toMatchObject({ location: { file: 'seed', line: 3 }, rating: { successRate: 1, count: 1 } });
});

test('facts flow from senses to commands, and goals back from the drive', () => {
  expect(linksOf(graphOfText(HAND))).toEqual([
    'act issues command move',
    'anti-requirement 1 blocks go',
    'at condition may_go',
    'at goal go',
    'at member ready_at',
    'command move feeds feel',
    'essence feeds at',
    'feel feeds position',
    'go goal act',
    'go predicts position',
    'go reuses heats',
    'heats predicts color',
    'holding feeds anti-requirement 1',
    'may_go enables go',
    'position feeds at',
    'position feeds urge',
    'position feeds wish',
    'urge goal wish',
    'wish goal go',
  ]);
});

test('a program that takes a value and gives another in its place updates it', () => {
  const inject = ['color', 'position']
    .map((name) => `(inj [(mk.val self ${name} 1 1) [SYNC_ONCE now 1 1 drives nil]])`)
    .join(' ');
  const { nodes } = graphOfText(program('paint', '(mk.val self color : :)', inject));
  expect(nodes.find(({ name }) => name === 'paint')?.reading).toBe('Gives position; updates color');
});

test('a program is fed only by what reaches its group', () => {
  const inject = '(inj [(mk.val self color 1 1) [SYNC_ONCE now 1 1 drives nil]])';
  const hear = (group: string): string => program(`in_${group}`, '(mk.val self color : :)', '', group);
  const text = program('paint', '(ent :)', inject) + hear('drives') + hear('stdout');
  expect(linksOf(graphOfText(text))).toEqual(['paint feeds in_drives']);
});

test.each([
  ['(fact (mk.val self color [1 X:] :) ::)', true],
  ['(fact (mk.val X: A: [: 2] :) ::)', true],
  ['(fact (mk.val self ::) ::)', true],
  ['(fact (mk.val cube color X: :) ::)', false],
  ['(fact (mk.val self role X: :) ::)', false],
  ['(fact (mk.val self color [1 3] :) ::)', false],
  ['(fact (mk.val self color [1] :) ::)', false],
  ['(|fact (mk.val self color X: :) ::)', false],
])('a goal on %s can go to the model: %s', (member, goes) => {
  const text = model('m', fact('(cmd tick [] :)') + fact('(mk.val self color [1 2] :)')) + state('s', member);
  expect(linksOf(graphOfText(text)).includes('s goal m')).toBe(goes);
});

test('among many models, links are bounded but specific ones are all found', () => {
  const count = 500;
  const goalsIn = (text: string): string[] => linksOf(graphOfText(text)).filter((link) => link.includes(' goal '));
  const general = goalsIn(
    repeat(count, () => model('', fact('(mk.val X: color A: :)') + fact('(mk.val X: color B: :)'))),
  );
  expect(general.length).toBeGreaterThan(count);
  expect(general.length).toBeLessThanOrEqual(count * MOST_LINKED);

  const side = (index: number): string => fact(`(mk.val e${index % count} color V: :)`);
  const ring = goalsIn(
    repeat(count, (i) => `e${i}:(ent 1) |[]\n`) + repeat(count, (i) => model(`m${i}`, side(i) + side(i + 1))),
  );
  expect([ring.length, ring[0]]).toEqual([count, `m0 goal m${count - 1}`]);
});

test('patterns that are no facts, and long ones, still read', () => {
  const text =
    state('none', '') + model('odd', 'A: (ptn B: [])') + state('long', fact('(mk.val X: color V: :)').repeat(50));
  const readings = graphOfText(text)
    .nodes.slice(-3)
    .map(({ reading }) => reading);
  expect(readings.slice(0, 2)).toEqual(['Never holds', 'When A holds, (ptn B []) holds']);
  expect(readings[2]).toMatch(/^.{100,139}…$/);
});

test('keys stay when definitions are added above', () => {
  expect(linksOf(graphOfText(`\nextra:(ent 1) |[]\n${HAND}`))).toEqual(linksOf(graphOfText(HAND)));
});

test('a finding goes to the definition that it points into, and that of an instance to its program', () => {
  const text = HAND + program('idle', '(fact (mk.val self position : :) ::)', '', 'stdout');
  const findings = lint(compile(requestFor(text)));
  const { nodes } = withFindings(graphOfText(text), findings);
  const codesOf = (key: string): string[] =>
    nodes.find((node) => node.key === key)!.findings?.map(({ code }) => code) ?? [];
  expect(codesOf('idle')).toContain('inputs-never-reach-group');
  expect(codesOf('act')).toEqual([]);
  expect(withFindings({ nodes, edges: [] }, []).nodes.filter((node) => node.findings)).toEqual([]);
});

test.each([
  ['an unknown name', 'H: position P:', 'H: positon P:'],
  ['an open bracket', '(> P -5)', '(> P -5'],
  ['an unknown class', 'at:(cst', 'at:(cs'],
])('with %s, the rest follows the text and the broken state stays as it was', (_, good, bad) => {
  const last = graphOfText(HAND);
  const graph = keepLastGood(graphOfText(`\n${HAND.replace(good, bad)}${skill('turn')}`), last);
  expect(linksOf(graph)).toEqual(expect.arrayContaining([...linksOf(last), 'turn_works enables turn']));
  expect(graph.nodes.filter(({ isBroken }) => isBroken)).toMatchObject([
    { key: 'at', reading: last.nodes[4]!.reading, location: { line: 2 } },
  ]);
  expect(graph.nodes.find(({ key }) => key === 'may_go')?.reading).toBe('When at(H, P) holds, go can apply');
});

test('any damage leaves a sound graph', () => {
  const last = graphOfText(HAND);
  const tokens = HAND.split(/(?=[\s()[\]])|(?<=[\s()[\]])/);
  const edit = fc.tuple(fc.nat(tokens.length - 1), fc.nat(6), fc.constantFrom('', ...tokens));
  const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
    const text = edits.reduce((all, [at, count, token]) => all.toSpliced(at, count, token), tokens).join('');
    const graph = keepLastGood(graphOfText(text), last);
    const keys = new Set(keysOf(graph));
    expect(keys.size).toBe(graph.nodes.length);
    expect(graph.edges.filter(({ source, target }) => !keys.has(source) || !keys.has(target))).toEqual([]);
  });
  fc.assert(property, { seed: 6, numRuns: 200 });
});

test('what was learned takes its place, unless the text has it or it no longer fits', () => {
  const learned = [
    model('found', fact('(icst ready_at [] [H:] : :)') + fact('(imdl go ::)')),
    model('heats', fact('(cmd tick [] :)') + fact('(mk.val self color 1 :)')),
    state('lost', fact('(mk.val gone color 1 :)')),
  ];
  const graph = buildWithLearned(requestFor(HAND), learned.join(''));
  expect(graph.nodes.filter((node) => node.learned)).toMatchObject([
    { key: 'found', group: 'primary', location: null },
  ]);
  const known = new Set(linksOf(graphOfText(HAND)));
  expect(linksOf(graph).filter((link) => !known.has(link))).toEqual(['found enables go', 'ready_at condition found']);
  expect(graph.broken.size).toBe(0);
});

test('a requirement on a later frame says how much later', () => {
  const sides = `${fact('(icst at [] [H: P:] : :)')}(|fact (imdl go [P:] [H:] : :) T2: T3: : :)`;
  const { nodes } = graphOfText(HAND + model('stuck', sides, 'T2:(+ T0 200ms) T3:(+ T1 200ms)'));
  expect(nodes.find(({ key }) => key === 'stuck')?.reading).toBe('When at(H, P) holds, go cannot apply, 200 ms later');
});
