import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { driveFor, Kiln, live, type Agent, type Setup, type World } from '../test-support.ts';
import { roundestBetween } from './rules.ts';

const LAWS = { law_extractor: true, chained_predictions: false } satisfies Setup;

/** From 0 up to 1, with no pattern that a sum could follow. */
function scatter(n: number): number {
  return Math.abs(Math.sin(n * 12.9898) * 43758.5453) % 1;
}

function clamp(value: number, limit: number): number {
  return Math.max(-limit, Math.min(limit, value));
}

/** The text of what it still has. */
function knowledgeOf({ run, of }: Agent): string {
  const alive = new Set(run.lessons().map(({ model }) => model));
  return of('learned')
    .flatMap(({ model, text }) => (alive.has(model) ? text : []))
    .join('\n');
}

function after(frame: number, frames: readonly number[]): number[] {
  return [...new Set(frames)].filter((each) => each > frame);
}

describe('a command that has a limit', () => {
  const script = (frame: number): number | undefined => (frame < 40 ? 40 * scatter(frame) - 20 : undefined);
  const kiln = (): Kiln => new Kiln(200, (heat, amount) => heat + clamp(-2 * amount, 10), script);

  test('gets a model for each side of the limit and one for within', () => {
    const known = knowledgeOf(live(kiln(), { ...LAWS, frames: 40 }));
    expect(known).toContain('NewNorthHeat:(sub NorthHeat (mul Amount 2))');
    expect(known).toContain('NewNorthHeat:(add NorthHeat 10)');
    expect(known).toContain('NewNorthHeat:(sub NorthHeat 10)');
  });

  test('is given again and again to reach a far goal', () => {
    const [world, idle] = [kiln(), kiln()];
    live(idle, { ...LAWS, frames: 41 });
    const goal = Math.round(idle.heat) + 37;
    live(world, { ...LAWS, frames: 50, ...driveFor(`north heat ${goal}`, 41, 49) });
    expect(world.heat).toBeCloseTo(goal);
  });

  test('teaches the other extractors nothing of the kind', () => {
    expect(live(kiln(), { frames: 40 }).of('learned')).not.toContainEqual(
      expect.objectContaining({ extractor: 'LPX' }),
    );
  });
});

test('a trough that fills, and spills half when it is full, is predicted without fail', () => {
  let level = 3;
  const world: World = {
    tick(frame, senses) {
      const inflow = 20 * scatter(frame);
      senses.see('pit', 'fuel', level);
      senses.see('pit', 'inflow', inflow);
      level = level + inflow > 50 ? (level + inflow) / 2 : level + inflow;
    },
  };
  const agent = live(world, { ...LAWS, frames: 120 });
  expect(knowledgeOf(agent)).toContain('(gtr (add PitFuel PitInflow) 50)');
  expect(after(80, agent.failed)).toEqual([]);
  expect(after(80, agent.held)).toHaveLength(40);
});

test('an event is put down to two things being close', () => {
  let isClose = false;
  const world: World = {
    tick(frame, senses) {
      const [north, south] = [100 * scatter(frame), 100 * scatter(frame + 1000)];
      senses.see('north', 'heat', north);
      senses.see('south', 'heat', south);
      senses.see('bell', 'sound', isClose ? 'ringing' : 'quiet');
      isClose = !isClose && Math.abs(north - south) <= 20;
    },
  };
  const agent = live(world, { ...LAWS, frames: 150 });
  expect(knowledgeOf(agent)).toContain('(lse (dis NorthHeat SouthHeat) 20)');
  expect(agent.knows.filter((name) => name.includes('changes_heat'))).toEqual([]);
});

test('when the world changes, the old law gives way', () => {
  const law = (heat: number, amount: number, frame: number): number => heat + (frame < 30 ? 3 : -5) * amount;
  const agent = live(new Kiln(200, law, (frame) => 10 * scatter(frame) - 5), { ...LAWS, frames: 90 });
  expect(agent.of('deleted').map(({ reason }) => reason)).toContain('revised');
  expect(after(75, agent.held)).toHaveLength(15);
});

test('nothing is learned of a random reading', () => {
  const world: World = { tick: (frame, senses) => senses.see('north', 'heat', 100 * scatter(frame)) };
  expect(live(world, { ...LAWS, frames: 200 }).learned).toEqual([]);
});

test('without chained predictions a law speaks of the next frame only', () => {
  const world: World = { tick: (frame, senses) => senses.see('north', 'heat', 7 * frame) };
  const lookahead = (chained_predictions: boolean): number => {
    const predictions = live(world, { ...LAWS, chained_predictions, frames: 8 }).of('predicted');
    return Math.max(...predictions.map(({ fact, atUs }) => fact.afterUs - atUs));
  };
  expect(lookahead(false)).toBe(100_000);
  expect(lookahead(true)).toBeGreaterThan(1_000_000);
});

test('a threshold is a round number strictly between the cases on its two sides', () => {
  expect([roundestBetween(98.7, 104), roundestBetween(0, 27), roundestBetween(3, 4)]).toEqual([100, 10, 3.5]);
  const [lows, gaps] = [
    fc.double({ min: -1e6, max: 1e6, noNaN: true }),
    fc.double({ min: 1e-6, max: 1e6, noNaN: true }),
  ];
  const isBetween = (low: number, gap: number): boolean =>
    low < roundestBetween(low, low + gap) && roundestBetween(low, low + gap) < low + gap;
  fc.assert(fc.property(lows, gaps, isBetween), { seed: 1 });
});
