import { expect, test } from 'vitest';
import { Kiln, live, play, see, trial } from './test-support.ts';

/** Far enough apart that each failure has one frame to blame. */
const stoke = (frame: number, works: boolean, damper?: string) => [
  trial(frame, 'north heat', 10 * frame, 'stoke [north 3]', 10 * frame + (works ? 3 : 0)),
  damper === undefined ? [] : see(frame, `north damper ${damper}`),
];
const trials = (outcomes: string) => Array.from(outcomes, (sign, i) => stoke(1 + 5 * i, sign === '+'));

test('a failure blocks the model, the first silent success lifts the block, and the second deletes it', () => {
  const agent = play(trials('++-++'));
  expect(agent.framesOf('learned', 'stoke_fails_given_heat')).toEqual([12]);
  expect(agent.held).toEqual([7, 22]);
  expect(agent.framesOf('deleted', 'stoke_fails_given_heat')).toEqual([22]);
});

test('the guess that names the obstacle survives, and holds the model back only where it is', () => {
  const tape = [
    trials('++'),
    stoke(11, false, 'shut'),
    stoke(16, true),
    stoke(21, true),
    stoke(26, false, 'shut'),
    stoke(31, true),
  ];
  const { knows, held, failed } = play(tape, { frames: 33 });
  expect(knows.filter((name) => name.includes('fails'))).toEqual(['stoke_fails_given_damper_shut']);
  expect({ held, failed }).toEqual({ held: [7, 22, 32], failed: [12] });
});

test('another thing with the same value can be the obstacle', () => {
  const { of } = play([trials('++-'), see(11, 'barge heat 110')]);
  const states = of('learned').filter(({ extractor, text }) => extractor === 'PTPX' && text.startsWith('(cst'));
  expect(states.map(({ text }) => text)).toEqual([expect.stringMatching(/mk.val Thing heat Heat.*\[Thing2 Heat\]/)]);
});

test.each([
  [3, 1],
  [4, 0],
])('a crowd is no obstacle: with %d others of the same value, %d state is learned', (others, count) => {
  const crowd = ['barge', 'tug', 'pit', 'bell'].slice(0, others).map((thing) => see(11, `${thing} heat 110`));
  const { of } = play([trials('++-'), ...crowd]);
  expect(of('learned').filter(({ extractor, text }) => extractor === 'PTPX' && text.startsWith('(cst'))).toHaveLength(
    count,
  );
});

test('a block on an earlier frame does not silence the model once the block on its own frame is gone', () => {
  const kiln = new Kiln(
    100,
    (heat, amount, frame) => (frame === 2 ? heat : heat + amount),
    (frame) => 20 + frame,
  );
  const { failed, held } = live(kiln, { frames: 8 });
  expect({ failed, held }).toEqual({ failed: [3], held: [2, 5, 6, 7, 8] });
});

test('an exported block on an earlier frame is still a guess, unless its author renames it', () => {
  const kiln = (stuckAt: number) =>
    new Kiln(
      100,
      (heat, amount, frame) => (frame === stuckAt ? heat : heat + amount),
      (frame) => 20 + frame,
    );
  const source = [...live(kiln(2), { frames: 4 }).run.exportModels()].join('');
  const resumed = (text: string) => live(kiln(-1), { frames: 6, source: text, learning: false });
  const silenced = (text: string) =>
    resumed(text)
      .of('predicted')
      .filter(({ silent }) => silent).length;
  expect(silenced(source)).toBeLessThan(silenced(source.replaceAll('_fails_', '_stops_')));
});

test('rounding does not fail a right prediction', () => {
  const kiln = new Kiln(
    1e6,
    (heat, amount) => heat + amount,
    () => 0.1,
  );
  const { failed, knows } = live(kiln, { frames: 100 });
  expect({ failed, knows: knows.length }).toEqual({ failed: [], knows: 3 });
});

test('with learned_block_credit, a block that is mostly right outlives a few exceptions', () => {
  const tape = trials('++------++');
  const blocks = (learned_block_credit: boolean) =>
    play(tape, { frames: 53, learned_block_credit }).knows.filter((name) => name.includes('fails'));
  expect(blocks(true)).toEqual(['stoke_fails_given_heat']);
  expect(blocks(false)).toEqual([]);
});
