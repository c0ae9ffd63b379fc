/** Agents that run for long enough to time single frames. Each returns its length in frames. */
import { gauges, ponds, range } from './kinds.ts';
import type { Clock, SeedWriter } from './seed-writer.ts';

/** A model comes with a requirement, which is a model too. */
const MODELS_OF_A_SKILL = 2;
const USED_SKILLS = 10;
export const HELD = 'held';

/** The frame at whose start a probe was printed, if that is what it tells. */
export function frameOf(probe: string): number | undefined {
  return probe.startsWith('frame ') ? Number(probe.slice('frame '.length)) : undefined;
}

function sayFrames(seed: SeedWriter, { world, tick }: Clock, frames: readonly number[]): void {
  for (const frame of frames) seed.once(world, [tick], [`(= N ${frame})`], [seed.say(`frame ${frame}`)]);
}

/** The `models` workload with `irrelevant` models beside those that it uses. It tells when `from` and `to` begin. */
export function learned(seed: SeedWriter, irrelevant: number, from: number, to: number): number {
  const clock = seed.clockedWorld();
  const frames = gauges(seed, clock, USED_SKILLS + irrelevant / MODELS_OF_A_SKILL, to);
  sayFrames(seed, clock, [from, to]);
  return frames;
}

/**
 * Half of the readings each complete a state and enable a model of their own. The others are joined in pairs, and
 * one of each pair is predicted. It tells when each second begins, and of each prediction that holds in a sample.
 */
export function busy(seed: SeedWriter, models: number, readings: number, seconds: number): number {
  // On the real clock `now` is past 0 by the first job, and the world would be out of step with the frames.
  const [clock, frames] = [seed.clockedWorld('0s:0ms:0us'), 10 * seconds];
  ponds(seed, clock, readings / 4, frames);
  gauges(seed, clock, models / MODELS_OF_A_SKILL, frames, readings / 2 - USED_SKILLS);
  seed.sayEachTime(HELD, frames);
  sayFrames(
    seed,
    clock,
    range(seconds + 1).map((second) => 10 * second),
  );
  return frames + 1;
}
