import { describe, expect, test } from 'vitest';
import { programOf } from '../../language/test-support.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../settings/settings.ts';
import type { Input } from '../../trace/change.ts';
import { finish } from '../sliced.ts';
import type { Link, Question } from './answer.ts';
import { printAnswer } from './print-answer.ts';
import { whyNot } from './why-not.ts';

const NAME = '[[SYNC_ONCE now 0 forever root nil]]';
const activeIn = (group: string, act = 1) => `[[SYNC_ONCE now 0 forever ${group} nil ${act}]]`;
const always = (program: string, group: string, act = 1) =>
  `(ipgm ${program} [] RUN_ALWAYS 0us VOLATILE SILENT 1) ${activeIn(group, act)}`;
const drive = (name: string, state: string, act = 1) => `
${name}:(ent 1) ${NAME}
${name}_met:(mdl [] [(fact (mk.val lamp glow ${state} 1) T0: T1: 1 1) (fact ${name} T0: T1: : :)] [] [] [stdin drives] 1 1 1 1 1) ${activeIn('primary')}
raise_${name}:(pgm [] [(ptn (fact (mk.val lamp glow : :) After: ::) [])] [] [
  (inj [Wish:(fact ${name} After (+ After 300ms) 1 1) []]) (inj [Goal:(goal Wish self nil 1) []])
  (inj [(fact Goal Soon:(+ After 10ms) Soon 1 1) [SYNC_ONCE Soon 1 1 primary nil]])] 1) |[]
${always(`raise_${name}`, 'primary', act)}`;

/** A lamp that is sensed in every frame, and obeys. */
const WORLD = `!dfn (dial : :)
lamp:(ent 1) ${NAME}
glow:(ont 1) ${NAME}
room:(std_grp 2 0 0 0 []) [[SYNC_ONCE now 0 forever root nil COV_OFF 0]]
(mk.val lamp glow 0 1) [[SYNC_HOLD now 1 1000 room nil]]
sense:(pgm [] [(ptn (mk.val lamp glow Level: :) [])] [] [
  (inj [Seen:(mk.val lamp glow Level 1) []]) (inj [(fact Seen now (+ now 100ms) 1 1) [SYNC_PERIODIC now 1 1 stdin nil]])] 1) |[]
${always('sense', 'room')}
act:(pgm [] [(ptn (fact G:(goal (fact Cmd:(cmd ::) : End: ::) ::) ::) [])] [(= (is_sim G) false)] [
  (inj [Given:(fact Cmd now (+ now 40ms) 1 1) []]) (inj [Given [SYNC_ONCE now 1 1 room nil]]) (inj [Given [SYNC_ONCE now 1 1 stdin nil]])] 1) |[]
${always('act', 'primary')}
obey:(pgm [] [(ptn (fact (cmd dial [lamp To:] :) : End: ::) []) (ptn Old:(mk.val lamp glow : :) [])] [(< now End)] [
  (set [Old.vw.res 0]) (inj [(mk.val lamp glow To 1) [SYNC_HOLD End 1 1000 room nil]])] 1) |[]
(ipgm obey [] RUN_ALWAYS 100ms VOLATILE SILENT 1) ${activeIn('room')}`;
const MODEL = `
dialling:(mdl [] [(fact (cmd dial [lamp To:] :) C0: C1: : :) (fact (mk.val lamp glow To: :) T2: T3: : :)]
  [T2:(+ C1 0ms) T3:(+ C1 100ms)] [C0:(- T2 100ms) C1:(- T3 100ms)] [stdin] 1 1 1 1 1) ${activeIn('primary')}`;
const LAMP = WORLD + MODEL + drive('light', '5');

function ask(text: string, question: Question = {}, settings: Partial<Settings> = {}, inputs: Input[] = []) {
  const answer = finish(whyNot(programOf(text), { ...DEFAULT_SETTINGS, run_time: 600, ...settings }, question, inputs));
  const textAt = ({ location }: Link) =>
    location && text.split('\n')[location.line - 1]?.slice(location.column - 1, location.endColumn - 1);
  return { ...answer, reason: answer.cause?.reason, at: answer.cause && textAt(answer.cause) };
}

describe('what happened', () => {
  test.for([
    [{ name: 'light' }, 'The drive light was met at 100 ms.'],
    [{ name: 'dialling' }, 'dialling fired at 60 ms.'],
    [{ name: 'sense', atUs: 250_000 }, 'sense fired at 200 ms.'],
    [{ name: 'lamp glow 5' }, '“lamp’s glow is 5” held at 100 ms.'],
    [{ name: 'dial' }, 'dial(lamp, 5) was carried out at 60 ms.'],
  ] as const)('%o is told with its time', ([question, summary]) => {
    expect(ask(LAMP, question)).toMatchObject({ verdict: 'happened', summary });
  });

  test('a run in which all went well has no first failure', () => {
    expect(ask(LAMP).verdict).toBe('nothing-failed');
  });

  test('an unknown name gets a suggestion, and a time past the end a refusal', () => {
    expect(ask(LAMP, { name: 'dialing' })).toMatchObject({
      verdict: 'unknown-name',
      summary: expect.stringContaining('"dialling"?'),
    });
    expect(ask(LAMP, { name: 'sense', atUs: 9_000_000 }).summary).toContain('The run ends at 600 ms');
  });
});

describe('a fact or command, by its words', () => {
  test.for([
    ['lamp glow 7', 'is 5, not 7'],
    ['dial lamp 7', 'is 5, not 7'],
  ] as const)('%s gets its nearest miss', ([name, miss]) => {
    expect(ask(LAMP, { name }).cause?.nearestMiss).toContain(miss);
  });

  test.for(['lamp glow 5', 'dial lamp'])('%s leads to the cause of the drive that wanted it', (name) => {
    expect(ask(LAMP.replace('After 300ms', 'After 100ms'), { name }).reason).toBe('deadline');
  });

  test('what was never sensed leads to the program that would sense it', () => {
    const text = WORLD.replace(always('sense', 'room'), '');
    expect(ask(text, { name: 'lamp glow' }).reason).toBe('never-instantiated');
  });

  test('a fact is found in the middle of a long run', () => {
    const text = `${WORLD}
count:(pgm [] [(ptn Old:(mk.val lamp glow N: :) [])] [] [(set [Old.vw.res 0]) (inj [(mk.val lamp glow (+ N 1) 1) [SYNC_HOLD (+ now 100ms) 1 1000 room nil]])] 1) |[]
${always('count', 'room')}`;
    expect(ask(text, { name: 'lamp glow 40' }, { run_time: 12_000 })).toMatchObject({ verdict: 'happened' });
  });

  test('a thing in the world is not taken for a drive', () => {
    expect(ask(LAMP, { name: 'lamp' })).toMatchObject({
      verdict: 'unknown-name',
      summary: expect.stringContaining('"lamp glow"'),
    });
  });
});

describe('a drive', () => {
  test('that is raised later is not said never to be', () => {
    const text = LAMP.replace('After: ::) [])] [] [', 'After: ::) [])] [(> After 0s:250ms:0us)] [');
    expect(ask(text, { name: 'light', atUs: 100_000 }).summary).toBe('The drive light had not been raised by 200 ms.');
  });

  test.for([
    ['a short deadline', ['After 300ms', 'After 100ms'], 'deadline', '(fact light After (+ After 100ms) 1 1)'],
    ['a faint drive', ['SYNC_ONCE Soon 1', 'SYNC_ONCE Soon 0'], 'not-salient', '[SYNC_ONCE Soon 0 1 primary nil]'],
    ['a model that never succeeds', ['[stdin] 1 1 1 1 1', '[stdin] 1 1 0 1 1'], 'confidence', '0'],
    [
      'a model without a view',
      [`[stdin] 1 1 1 1 1) ${activeIn('primary')}`, '[stdin] 1 1 1 1 1) |[]'],
      'no-view',
      '|[]',
    ],
    ['a world that does not obey', ['(< now End)', '(> now End)'], 'guard-false', '(> now End)'],
    [
      'a world that does otherwise',
      ['(mk.val lamp glow To 1)', '(mk.val lamp glow (+ To 1) 1)'],
      'prediction-failed',
      '(fact (mk.val lamp glow To: :) T2: T3: : :)',
    ],
    [
      'a device that refuses',
      [
        '(inj [Given:(fact Cmd now (+ now 40ms) 1 1) []]) (inj [Given [SYNC_ONCE now 1 1 room nil]]) (inj [Given [SYNC_ONCE now 1 1 stdin nil]])',
        '(cmd dial [lamp 5] 1)',
      ],
      'refused',
      '(cmd dial [lamp 5] 1)',
    ],
  ] as const)('is led to %s', ([, [from, to], reason, at]) => {
    expect(ask(LAMP.replace(from, to), { name: 'light' })).toMatchObject({ verdict: 'explained', reason, at });
  });

  test('is led to the requirement that blocks its model', () => {
    const block = '(|fact (imdl dialling [] [To: T2: T3:] : :) T0: T1: : :)';
    const text = `${LAMP}\nfused:(mdl [] [(fact (mk.val lamp glow 0 :) T0: T1: : :) ${block}] [] [] [stdin] 1 1 1 1 1) ${activeIn('primary')}`;
    expect(ask(text)).toMatchObject({ reason: 'blocked', at: block });
  });

  test('names the drive that holds it back', () => {
    const { reason, cause } = ask(WORLD + MODEL + drive('light', '5', 0.6) + drive('dark', '0'), { name: 'light' });
    expect(reason).toBe('held-back');
    expect(cause?.text).toContain('in the way of dark');
  });

  test('says that the input log muted it', () => {
    const id = programOf(LAMP).definitions.findIndex(({ object }) => object.label === 'light');
    const mute: Input = { job: 1, atUs: 0, change: { kind: 'drive', drive: id, muted: true, priority: null } };
    expect(ask(LAMP, { name: 'light' }, {}, [mute]).reason).toBe('muted');
  });
});

test('a goal of the seed is asked for by its label', () => {
  const text = `${WORLD}${MODEL.replace('glow To:', 'glow 3')}
bright:(mk.val lamp glow 5 1) |[]
wish:(goal (fact bright 0s:100ms:0us 0s:200ms:0us 1 1) self nil 1) |[]
(fact wish 0s:0ms:0us 0s:0ms:0us 1 1) [[SYNC_ONCE now 1 3 primary nil]]`;
  const { reason, cause } = ask(text, { name: 'wish' });
  expect(reason).toBe('no-model');
  expect(cause?.nearestMiss).toContain('is 3, not 5');
});

test('a state tells by how much its facts missed each other', () => {
  const text = `a:(ent 1) ${NAME}\nb:(ent 1) ${NAME}
(fact a 0s:0ms:0us 0s:30ms:0us 1 1) [[SYNC_ONCE now 1 1 primary nil]]
(fact b 0s:50ms:0us 0s:90ms:0us 1 1) [[SYNC_ONCE now 1 1 primary nil]]
both:(cst [] [(fact a T0: T1: : :) (fact b T0: T1: : :)] [] [] [stdin] 1) ${activeIn('primary')}`;
  expect(ask(text, { name: 'both' }).cause).toMatchObject({
    reason: 'no-overlap',
    nearestMiss: 'The intervals miss each other by 20 ms.',
  });
});

test('a program that fires only once is spent at a later time', () => {
  const text = WORLD.replace('(ipgm sense [] RUN_ALWAYS', '(ipgm sense [] RUN_ONCE');
  expect(ask(text, { name: 'sense', atUs: 300_000 })).toMatchObject({ reason: 'spent', at: 'RUN_ONCE' });
});

describe('learning', () => {
  const LEARNING = { about: 'learning', name: 'lamp glow', atUs: 100_000 } as const;
  const DRIFT = `${WORLD}
drift:(pgm [] [(ptn Old:(mk.val lamp glow 0 :) [])] [] [(set [Old.vw.res 0]) (inj [(mk.val lamp glow 9 1) [SYNC_HOLD (+ now 100ms) 1 1000 room nil]])] 1) |[]
${always('drift', 'room')}`;

  test.for([
    ['learning-off', DRIFT, { learning: false }],
    ['no-change', WORLD, {}],
    ['already-predicted', LAMP, {}],
    ['rejected', DRIFT, {}],
    ['filtered', DRIFT, { filtered_attention: true }],
    ['other-group', DRIFT.replace('1 1 stdin nil', '1 1 stdout nil'), {}],
  ] as const)('tells %s', ([reason, text, settings]) => {
    expect(ask(text, LEARNING, settings).reason).toBe(reason);
  });
});

test('the work comes in slices, and the answer is plain data that prints', () => {
  const work = whyNot(
    programOf(LAMP.replace('(< now End)', '(> now End)')),
    { ...DEFAULT_SETTINGS, run_time: 20_000 },
    {},
  );
  expect([work.next(), work.next()].map(({ done }) => done)).toEqual([false, false]);
  const answer = finish(work);
  expect(JSON.parse(JSON.stringify(answer))).toEqual(answer);
  expect(printAnswer(answer, ({ line }) => `line ${line}`)).toContainEqual(
    expect.stringMatching(/^ {2}line 12: The guard \(> now End\) of obey is false/),
  );
});
