/** The workloads. Each function writes a Masterplan of the given size, and returns its length in frames. */
import type { Clock, SeedWriter } from './seed-writer.ts';
import { DUE, held, ONE_FRAME_BACK, ONE_FRAME_ON, ordered, seen } from './seed-writer.ts';

export interface Kind {
  readonly write: (seed: SeedWriter, size: number) => number;
  readonly small: number;
  readonly usual: number;
  /** How many times faster than OpenAERA the usual size should be. */
  readonly speedUp: number;
  /** How many times as much ten times the size may cost. Where it is over 100, the task itself is quadratic. */
  readonly growth: number;
}

export const KINDS = {
  programs: { write: programs, small: 12, usual: 4000, speedUp: 5, growth: 15 },
  models: { write: models, small: 2, usual: 120, speedUp: 10, growth: 15 },
  entities: { write: entities, small: 5, usual: 50, speedUp: 10, growth: 15 },
  plan: { write: plan, small: 3, usual: 27, speedUp: 10, growth: 120 },
  learn: { write: learn, small: 4, usual: 35, speedUp: 10, growth: 120 },
  soak: { write: soak, small: 1, usual: 100, speedUp: 2, growth: 15 },
  compile: { write: compile, small: 2000, usual: 120_000, speedUp: 2, growth: 15 },
} satisfies Record<string, Kind>;

export type KindName = keyof typeof KINDS;

export function range(count: number): number[] {
  return Array.from({ length: count }, (_, i) => i);
}

/** Up to `count` indices below `size`, evenly apart and ending with the last. */
function spread(count: number, size: number): number[] {
  return [...new Set(range(count).map((i) => Math.floor(((i + 1) * size - 1) / count)))];
}

/** Dispatch: of `size` programs, only four fire in each frame. */
function programs(seed: SeedWriter, size: number): number {
  const frames = 3 * Math.min(size, 100);
  const [shop, token, ticket] = [seed.group('shop'), seed.entity('token'), seed.attribute('ticket')];
  const shares = range(3).map(() => seed.attribute('share'));
  const keys = Math.max(1, Math.floor(size / 3));
  const stride = seed.between(1, keys);
  const weights = range(keys).map((key) =>
    shares.map((share) => {
      const weight = seed.between(1, 99);
      const part = seed.inject(shop, `mk.val ${token} ${share} [${weight} ${(key + stride) % keys} Sum N]`);
      seed.rule(shop, [seen(`${token} ${ticket} [${key} Sum: N:]`)], [], [part]);
      return weight;
    }),
  );
  const parts = shares.map((share, i) =>
    seen(`${token} ${share} [Weight${i}: Key${i}: Sum${i}: N${i}:]`, `${i || ''}`),
  );
  const next = seed.nextFrame(shop, `${token} ${ticket} [Key0 (+ Sum0 (+ Weight0 (+ Weight1 Weight2))) (+ N0 1)]`);
  seed.rule(shop, parts, ['(= N0 N1)', '(= N0 N2)'], [next]);
  seed.initially(shop, `${token} ${ticket} [0 0 0]`);
  for (const frame of [frames / 3, (2 * frames) / 3, frames]) {
    const sum = range(frame)
      .flatMap((i) => weights[(i * stride) % keys] ?? [])
      .reduce((a, b) => a + b);
    seed.once(shop, [seen(`${token} ${ticket} [: ${sum} ${frame}]`)], [], [seed.say(`sum ${sum} in frame ${frame}`)]);
  }
  return frames + 1;
}

/** The command `adjust` changes the attribute by D, in the way `result` says. */
function adjusting(seed: SeedWriter, level: string, condition: string, result: string): void {
  seed.skill({
    condition,
    template: 'X: V0:',
    command: `adjust [X: ${level} D:]`,
    effect: `X: ${level} V1:`,
    exposed: 'D: V1: ',
    forward: [`V1:${result}`],
    backward: ['D:(- V1 V0)'],
  });
}

/** Large knowledge: of `size` command models, 30 frames of prediction use only ten. */
function models(seed: SeedWriter, size: number): number {
  return gauges(seed, seed.clockedWorld(), size, 30);
}

/** `size` command models, each with a state and a requirement. Ten are used in each frame, and `watched` more enabled. */
export function gauges(seed: SeedWriter, { world, tick }: Clock, size: number, frames: number, watched = 0): number {
  const [kind, gauge] = [seed.attribute('kind'), seed.attribute('gauge')];
  const levels = range(size).map(() => seed.attribute('level'));
  for (const level of levels) {
    const state = seed.state([`X: ${kind} ${gauge}`, `X: ${level} V0:`]);
    adjusting(seed, level, `icst ${state} [] [X: V0:] :`, '(+ V0 D)');
  }
  // OpenAERA crashes at load if a program listening in stdin comes before a model.
  for (const [n, i] of spread(10, size).entries()) {
    const [thing, level, base, step] = [seed.entity('gauge'), levels[i], 1000 * (n + 1), seed.between(2, 20)];
    seed.axiom(`${thing} ${kind} ${gauge}`);
    const reading = seed.sense(`${thing} ${level} (+ ${base} (* N ${step}))`);
    seed.rule(world, [tick], [], [reading, seed.perform(`adjust [${thing} ${level} ${step}]`)]);
    const frame = frames - 2 * n;
    seed.sayWhenPredicted(`${thing} ${level}`, base + frame * step, `model ${i} predicted frame ${frame}`);
  }
  for (const [i, level] of levels.slice(0, watched).entries()) {
    const thing = seed.entity('gauge');
    seed.axiom(`${thing} ${kind} ${gauge}`);
    seed.rule(world, [tick], [], [seed.sense(`${thing} ${level} ${i}`)]);
  }
  return frames + 1;
}

/** Joins and monitors: one state of three members and one model, over `size` entities. */
function entities(seed: SeedWriter, size: number): number {
  return ponds(seed, seed.clockedWorld(), size, 10);
}

/** `size` entities with two readings in each frame, of which one is predicted. */
export function ponds(seed: SeedWriter, { world, tick }: Clock, size: number, frames: number): number {
  const [kind, depth, inflow, pond] = ['kind', 'depth', 'inflow', 'pond'].map((stem) => seed.attribute(stem));
  const joined = seed.state([`X: ${kind} ${pond}`, `X: ${depth} V0:`, `X: ${inflow} R:`]);
  const sides = [held(`icst ${joined} [] [X: V0: R:] :`), held(`mk.val X: ${depth} V1:`, 'T2: T3:')];
  seed.model('', sides, ['V1:(+ V0 R)', ...ONE_FRAME_ON], ['V0:(- V1 R)', ...ONE_FRAME_BACK]);
  const sampled = spread(5, size);
  for (const i of range(size)) {
    const [thing, base, rate] = [seed.entity('pond'), 100 * (i + 1), seed.between(2, 9)];
    seed.axiom(`${thing} ${kind} ${pond}`);
    const readings = [`${thing} ${depth} (+ ${base} (* N ${rate}))`, `${thing} ${inflow} ${rate}`];
    seed.rule(
      world,
      [tick],
      [],
      readings.map((triple) => seed.sense(triple)),
    );
    if (!sampled.includes(i)) continue;
    const frame = frames - sampled.indexOf(i);
    seed.sayWhenPredicted(`${thing} ${depth}`, base + frame * rate, `entity ${i} predicted in frame ${frame}`);
  }
  return frames + 1;
}

/** Simulation: a route of `size` steps, with two dead ends and two useless doors at each, planned again every frame. */
function plan(seed: SeedWriter, size: number): number {
  const [world, walker] = [seed.group('world'), seed.entity('walker')];
  const [place, truth] = [seed.attribute('place'), seed.attribute('truth')];
  const route = range(size + 1).map(() => seed.attribute('room'));
  const room = (i: number): string => `${route[i]}`;
  const passage = (from: string, to: string): void => {
    const door = seed.attribute('door');
    const crossing = `cross [${walker} ${door}]`;
    seed.skill({
      condition: `mk.val X: ${place} ${from}`,
      template: 'X:',
      command: `cross [X: ${door}]`,
      effect: `X: ${place} ${to}`,
    });
    const results = [seed.perform(crossing), seed.nextFrame(world, `${walker} ${truth} [${to} (+ Steps 1)]`)];
    seed.rule(world, [ordered(crossing), seen(`${walker} ${truth} [${from} Steps:]`)], DUE, results);
  };
  for (const i of range(size)) {
    for (const deadEnd of [seed.attribute('pit'), seed.attribute('pit')]) passage(room(i), deadEnd);
    for (const unreachable of [seed.attribute('loft'), seed.attribute('loft')]) passage(unreachable, room(i + 1));
    passage(room(i), room(i + 1));
  }
  const here = seen(`${walker} ${truth} [Room: Steps:]`);
  seed.initially(world, `${walker} ${truth} [${room(0)} 0]`);
  seed.rule(world, [here], [], [seed.sense(`${walker} ${place} Room`)]);
  const drive = seed.drive(`${walker} ${place} ${room(size)}`, `(+ Before (* 100ms (- ${size} Steps)))`);
  seed.rule(world, [here], [`(< Steps ${size})`], [drive]);
  seed.relayCommands(world);
  for (const steps of spread(3, size).map((i) => i + 1)) {
    const arrival = seen(`${walker} ${truth} [${room(steps)} ${steps}]`);
    seed.once(world, [arrival], [], [seed.say(`room ${steps} after ${steps} steps`)]);
  }
  return size + 1;
}

/** Learning: each of `size` quantities is changed once by a command, and its next change must be predicted. */
function learn(seed: SeedWriter, size: number): number {
  const { world, tick } = seed.clockedWorld();
  const kind = seed.attribute('kind');
  for (const i of range(size)) {
    const [thing, level, base] = [seed.entity('dial'), seed.attribute('level'), 1000 * (i + 1)];
    const trial = { frame: i + 1, step: seed.between(2, 40) };
    const test = { frame: size + i + 2, step: seed.between(41, 90) };
    seed.axiom(`${thing} ${kind} ${seed.attribute('make')}`);
    const amounts = [trial, test].map(({ frame, step }) => `(* ${step} (min 1 (max 0 (- N ${frame}))))`);
    seed.rule(world, [tick], [], [seed.sense(`${thing} ${level} (+ ${base} (+ ${amounts.join(' ')}))`)]);
    for (const { frame, step } of [trial, test]) {
      seed.once(world, [tick], [`(= N ${frame})`], [seed.perform(`turn [${thing} ${step}]`)]);
    }
    if (!spread(5, size).includes(i)) continue;
    seed.sayWhenPredicted(`${thing} ${level}`, base + trial.step + test.step, `quantity ${i} learned`);
  }
  return 2 * size + 3;
}

/** A long life: one learned model, then a goal and a command in every frame. */
function soak(seed: SeedWriter, seconds: number): number {
  const frames = 10 * seconds;
  const [world, thing] = [seed.group('world'), seed.entity('dial')];
  const [level, truth] = [seed.attribute('level'), seed.attribute('truth')];
  const [low, high, trial] = [seed.between(100, 199), seed.between(300, 399), seed.between(2, 40)];
  const now = seen(`${thing} ${truth} [V: Moves:]`);
  const turning = (by: string | number, next: string): string[][] => [
    seed.perform(`turn [${thing} ${by}]`),
    seed.nextFrame(world, `${thing} ${truth} [${next}]`),
  ];
  seed.axiom(`${thing} ${seed.attribute('kind')} ${seed.attribute('make')}`);
  seed.initially(world, `${thing} ${truth} [${low - trial} 0]`);
  seed.rule(world, [now], [], [seed.sense(`${thing} ${level} V`)]);
  seed.rule(world, [now], ['(= Moves 0)'], turning(trial, `${low} 1`));
  seed.rule(world, [ordered(`turn [${thing} D:]`), now], DUE, turning('D', '(+ V D) (+ Moves 1)'));
  for (const [from, to] of [
    [low, high],
    [high, low],
  ]) {
    seed.rule(world, [now], [`(= V ${from})`], [seed.drive(`${thing} ${level} ${to}`, '(+ Before 100ms)')]);
  }
  seed.relayCommands(world);
  for (const i of spread(4, frames)) {
    seed.once(world, [seen(`${thing} ${truth} [${i % 2 ? high : low} ${i + 1}]`)], [], [seed.say(`${i + 1} moves`)]);
  }
  return frames + 1;
}

/** Loading: about `lines` lines of macros, states, models and programs, then one frame. */
function compile(seed: SeedWriter, lines: number): number {
  const shelf = seed.group('shelf');
  const units = Math.max(1, Math.round(lines / 42));
  const sampled = spread(5, units);
  for (const i of range(units)) {
    const [thing, level] = [seed.entity('item'), seed.attribute('level')];
    const [limit, value] = [seed.fresh('LIMIT'), seed.between(100, 999)];
    seed.source.push(`; Unit ${i}.`, `!def ${limit} ${value}`);
    const state = seed.state([`X: ${level} V0:`, `Y: ${level} X:`]);
    adjusting(seed, level, `icst ${state} [] [X: V0: Y:] :`, `(min ${limit} (+ V0 D))`);
    const runs = sampled.includes(i);
    const production = runs ? seed.say(`unit ${i} holds ${value}`) : seed.sense(`${thing} ${level} (+ V 1)`);
    const code = seed.program([seen(`${thing} ${level} V:`)], [`(= V ${limit})`], [production]);
    if (!runs) continue;
    seed.start(code, shelf);
    seed.initially(shelf, `${thing} ${level} ${value}`);
  }
  return 1;
}
