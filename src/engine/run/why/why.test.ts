import { expect, test } from 'vitest';
import { Seed } from '../../reasoning/test-support.ts';
import type { TraceEvent } from '../../trace/event.ts';
import { inject, live } from '../control/test-support.ts';
import type { FinishedRun } from '../test-support.ts';
import { extended, storyOf, type Story } from './story.ts';
import { pastOf } from './test-support.ts';
import { why } from './why.ts';

type Told = Pick<FinishedRun, 'run' | 'events'>;

function explain({ run, events }: Told, fits: (event: TraceEvent) => boolean, mostSteps?: number) {
  return why(pastOf(run.agent.program, events), { seq: events.find(fits)!.seq }, mostSteps)!;
}

function firstDecision(seed: Seed, model?: string) {
  const run = seed.run();
  const [decided] = run.of('decided', model);
  return explain(run, (event) => event === decided).steps.at(-1)!;
}

/** Each candidate as its fate, its first command and its reasons. */
function fates(seed: Seed, model?: string): string[] {
  const { candidates } = firstDecision(seed, model).decision!;
  return candidates.map(
    ({ fate, title, remarks }) => `${fate} ${title}: ${remarks.map(({ reason }) => reason).join()}`,
  );
}

const move = (command: string, from: string, to: string, more = {}) => ({
  command: `${command} cart`,
  needs: [`cart place ${from}`],
  gives: [`cart place ${to}`],
  ...more,
});

const errand = (seed: Seed, options = {}) =>
  seed.world(['cart place home']).drive('errand', 'cart place town', options);

const twoRoads = (first = {}) =>
  new Seed(400).action('high', move('climb', 'home', 'town', first)).action('low', move('roll', 'home', 'town'));

test('a command leads back through its goal, the decision and the root goal to the program that raised the drive', () => {
  const { steps, subject } = explain(errand(twoRoads()).run(), ({ kind }) => kind === 'command');
  const line = [steps.find(({ key }) => key === subject)!];
  while (line.length < 5) line.push(steps.find(({ key }) => key === line.at(-1)!.causes[0]!.to)!);
  expect(line.map(({ kind, sentence }) => `${kind}: ${sentence}`)).toEqual([
    'command: obey carried out climb(cart).',
    'goal: high raised a goal for climb(cart) to be done by 200 ms.',
    'decision: wants_errand chose climb(cart), to begin a plan for cart’s place to be town.',
    'goal: wants_errand turned the drive into a goal for cart’s place to be town by 1.1 s.',
    expect.stringMatching(/^drive: program_\d+ raised the drive errand\.$/),
  ]);
  expect(line.map(({ location }) => location?.file)).toEqual(Array(5).fill('seed'));
});

test('steps come after their causes, and the answer is plain data', () => {
  const explanation = explain(errand(twoRoads()).run(), (event) => event.kind === 'outcome' && event.of === 'drive');
  const keys = explanation.steps.map(({ key }) => key);
  expect(keys.at(-1)).toBe(explanation.subject);
  for (const [i, { causes }] of explanation.steps.entries()) {
    expect(keys.slice(0, i)).toEqual(expect.arrayContaining(causes.map(({ to }) => to)));
  }
  expect(JSON.parse(JSON.stringify(explanation))).toStrictEqual(explanation);
});

test('what is left out is counted, and asking again gives it', () => {
  const run = errand(twoRoads()).run();
  const { steps } = explain(run, ({ kind }) => kind === 'command', 3);
  expect(steps).toHaveLength(3);
  const stub = steps.find(({ more }) => more > 0)!;
  const expanded = why(pastOf(run.run.agent.program, run.events), stub.subject)!.steps.at(-1)!;
  expect(expanded).toMatchObject({ key: stub.key, more: 0, causes: { length: stub.causes.length + stub.more } });
});

test('an explanation that is extended step by step becomes the whole one, and its story tells each step once', () => {
  const run = errand(twoRoads()).run();
  const isCommand = ({ kind }: TraceEvent) => kind === 'command';
  let explanation = explain(run, isCommand, 3);
  for (let stub; (stub = explanation.steps.find(({ more }) => more > 0));) {
    explanation = extended(explanation, why(pastOf(run.run.agent.program, run.events), stub.subject, 2)!);
  }
  const keys = explanation.steps.map(({ key }) => key);
  expect(keys).toEqual(expect.arrayContaining(explain(run, isCommand).steps.map(({ key }) => key)));
  for (const [i, { causes }] of explanation.steps.entries()) {
    expect(keys.slice(0, i)).toEqual(expect.arrayContaining(causes.map(({ to }) => to)));
  }
  const told = ({ step, isMention, causes }: Story): string[] => (isMention ? [] : [step.key, ...causes.flatMap(told)]);
  expect(told(storyOf(explanation)!).sort()).toEqual(keys.toSorted());
});

test('a derivation ends where the kept trace does, and what is not in it has no answer', () => {
  const { run, events, of } = errand(twoRoads()).run();
  const past = pastOf(run.agent.program, events.slice(of('decided')[0]!.seq));
  expect(why(past, { seq: of('command')[0]!.seq })!.steps.map(({ origin }) => origin)).toContain('forgotten');
  expect([why(past, { seq: 0 }), why(past, { id: 1e6 })]).toEqual([undefined, undefined]);
});

test('a fact that was given by hand says so', () => {
  const told = live();
  told.run.advance(Infinity, 150_000);
  told.run.apply(inject('fact', '(mk.val lamp light 7)'));
  told.run.advance(Infinity, 300_000);
  const { steps } = explain(told, (event) => event.kind === 'state-matched' && event.fact.payload.includes('lamp 7'));
  expect(steps.map(({ origin }) => origin)).toEqual(['hand', undefined]);
});

test('of equal plans the one defined first wins, unless the other is more confident', () => {
  expect(fates(errand(twoRoads()))).toEqual(['won climb(cart): order', 'lost roll(cart): order']);
  const unsure = errand(twoRoads({ rating: '0 9 0.8' }));
  expect(fates(unsure)).toEqual(['won roll(cart): confidence', 'lost climb(cart): confidence']);
  expect(firstDecision(unsure).decision!.candidates[1]!.remarks[0]!.sentence).toBe(
    'The winner is more confident (1 against 0.8).',
  );
});

const detour = (more = {}) =>
  new Seed(400).action('out', move('leave', 'home', 'wood')).action('on', move('cross', 'wood', 'town', more));

test('a longer way is not followed once it cannot win', () => {
  const seed = errand(detour().action('direct', move('roll', 'home', 'town')));
  expect(fates(seed)).toEqual(['won roll(cart): directness', 'no-plan leave(cart): no-better']);
});

test('a branch says which anti-requirement stopped it', () => {
  const step = firstDecision(errand(detour({ unless: [['cart place wood']] })));
  expect(step).toMatchObject({ hasFailed: true, decision: { result: 'no-plan' } });
  expect(step.decision!.candidates[0]!.remarks).toMatchObject([
    { reason: 'blocked', sentence: 'on_fails_1 blocks on.', location: { file: 'seed' } },
  ]);
});

test('a first command that is blocked opens no branch, but is named', () => {
  const { decision } = firstDecision(errand(twoRoads({ unless: [['cart place home']] })));
  expect(decision).toMatchObject({
    candidates: [{ fate: 'won' }],
    constraints: [{ sentence: 'high_fails_1 blocks high.' }],
  });
});

test('a branch that would be too late says so', () => {
  const seed = detour({ needs: ['cart place wood', 'gate state open'] })
    .action('opening', { command: 'open gate', needs: ['cart place home'], gives: ['gate state open'] })
    .world(['cart place home', 'gate state shut'])
    .drive('errand', 'cart place town', { withinMs: 300 });
  expect(fates(seed)).toContainEqual(expect.stringMatching(/^no-plan open\(gate\): .*deadline/));
  expect(JSON.stringify(remarksFor('deadline', seed))).toMatch(
    /as far as the deadline of \d+ ms allows, and did not lead/,
  );
});

test('a drive that is held back names the drive in its way, and the rule', () => {
  const seed = twoRoads().action('out', move('leave', 'home', 'wood'));
  errand(seed, { priority: 0.9 }).drive('stroll', 'cart place wood', { priority: 0.5 });
  const { sentence, decision } = firstDecision(seed, 'wants_stroll');
  expect(sentence).toMatch(/had to give way to wants_errand\.$/);
  expect([...decision!.candidates[0]!.remarks, ...decision!.constraints].map((remark) => remark.sentence)).toEqual([
    'It would mean that cart’s place is wood, but wants_errand wants cart’s place to be town.',
    'wants_errand comes first: it has a higher priority (0.9).',
  ]);
});

/** What all the decisions of a run say for one reason, each remark after the fate and the title of its candidate. */
function remarksFor(reason: string, seed: Seed): string[] {
  const run = seed.run();
  const candidates = run
    .of('decided')
    .flatMap((decided) => explain(run, (event) => event === decided, 1).steps.at(-1)!.decision!.candidates);
  const said = candidates.flatMap(({ fate, title, remarks }) =>
    remarks.filter((remark) => remark.reason === reason).map(({ sentence }) => `${fate} ${title}: ${sentence}`),
  );
  return [...new Set(said)];
}

/** The actions `NAME_on`, each of which can be taken at any time. */
function switches(seed: Seed, names: readonly string[]): Seed {
  for (const name of names) {
    seed.action(`${name}_on`, { command: `press ${name}`, needs: [`${name} state off`], gives: [`${name} state on`] });
  }
  return seed;
}

const all = (names: readonly string[], state: string) => names.map((name) => `${name} state ${state}`);
const TEN = Array.from({ length: 10 }, (_, i) => `key${i}`);

const locked = { needs: ['cart place wood', 'gate state open'] };
const shutOut = (seed: Seed) => seed.world(['cart place home', 'gate state shut']).drive('errand', 'cart place town');

test('a branch that ends where nothing helps is stuck, and one that only comes back goes in a circle', () => {
  expect(remarksFor('stuck', shutOut(detour(locked)))).toEqual([
    'no-plan leave(cart): It leads to where no command that could help is enabled.',
  ]);
  expect(remarksFor('circle', shutOut(detour(locked).action('back', move('return', 'wood', 'home'))))).toEqual([
    'no-plan leave(cart): It leads back to where it has been.',
  ]);
});

test('a branch names the one that gets to the same place as early', () => {
  expect(remarksFor('overtaken', shutOut(detour(locked).action('out_too', move('push', 'home', 'wood'))))).toEqual([
    'no-plan push(cart): It leads where leave(cart) gets as early.',
  ]);
});

test('getting on with what is missing comes before waiting', () => {
  const seed = switches(new Seed(400), ['gate'])
    .action('heating', { command: 'heat oven', needs: ['oven state off'], gives: ['oven state on'], delayMs: 300 })
    .action('go', move('roll', 'home', 'town', { needs: ['cart place home', ...all(['oven', 'gate'], 'on')] }))
    .world(['cart place home', ...all(['oven', 'gate'], 'off')])
    .drive('errand', 'cart place town');
  expect(remarksFor('need', seed)).toEqual([
    'won roll(cart): Against waiting, it begins with what is needed more urgently.',
  ]);
});

test('once the plans have stopped getting shorter, the shortest wins', () => {
  const seed = new Seed(900).action('out', move('leave', 'home', 'wood')).action('on', move('cross', 'wood', 'town'));
  errand(seed.action('direct', move('roll', 'home', 'town')).disobedient());
  expect(remarksFor('fewer-turns', seed)).toEqual(['won roll(cart): Against leave(cart), it takes fewer frames.']);
});

test('in haste, the plan that begins with the fewest commands wins', () => {
  const by = (...names: string[]) => ({ needs: ['cart place home', ...all(names, 'on')] });
  const seed = switches(new Seed(200), ['gate', 'lamp', 'horn'])
    .action('lit', move('roll', 'home', 'town', by('gate', 'lamp')))
    .action('loud', move('climb', 'home', 'town', by('gate', 'horn')))
    .world(['cart place home', ...all(['gate', 'lamp', 'horn'], 'off')])
    .drive('errand', 'cart place town', { withinMs: 300 });
  expect(remarksFor('fewer-commands', seed)).toEqual([
    'won press(gate) with press(lamp): Against press(gate) with press(lamp) with press(horn), it begins with fewer commands.',
  ]);
});

test('with a plan in hand, the search for a better one has only so much patience', () => {
  const seed = switches(new Seed(200), TEN)
    .action(
      'unsure',
      move('roll', 'home', 'town', { rating: '0 9 0.8', needs: ['cart place home', ...all(TEN, 'off')] }),
    )
    .action('sure', move('climb', 'home', 'town', { needs: ['cart place home', ...all(TEN, 'on')] }))
    .world(['cart place home', ...all(TEN, 'off')])
    .drive('errand', 'cart place town', { withinMs: 2000 });
  expect(remarksFor('patience', seed)).toContain(
    'no-plan press(key0): The search had a plan, and stopped looking for a better one.',
  );
});

test('in a search too large to be thorough, the plan that was found first wins', () => {
  const seed = switches(new Seed(200), TEN)
    .action('sure', move('climb', 'home', 'town', { needs: ['cart place home', ...all(TEN, 'on')] }))
    .action('leap', { command: 'slam board', needs: all(TEN, 'off'), gives: all(TEN.slice(-2), 'on') })
    .world(['cart place home', ...all(TEN, 'off')])
    .drive('errand', 'cart place town', { withinMs: 2000 });
  expect(remarksFor('found-first', seed)).toEqual([
    expect.stringMatching(/^won slam\(board\): Against press\(key0\) and \d others, it was found first/),
  ]);
});
