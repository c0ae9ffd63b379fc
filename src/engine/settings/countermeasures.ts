/** The five answers to congestion of the AERA paper (8.2.9), and what each does at each level. Level 0 does nothing. */

/** By rising price, which is the order in which the meta-controller takes them. */
export const COUNTERMEASURES = ['learning', 'activation', 'saliency', 'horizon', 'drives'] as const;

export type Countermeasure = (typeof COUNTERMEASURES)[number];
export type Levels = Record<Countermeasure, number>;

export const TOP_LEVEL = 4;
export const NO_LEVELS: Readonly<Levels> = { learning: 0, activation: 0, saliency: 0, horizon: 0, drives: 0 };

const EFFECTS: Readonly<Record<Countermeasure, readonly number[]>> = {
  /** The share by which the success rate that counts as good enough is lowered. */
  learning: [0, 0.25, 0.5, 0.75, 1],
  /** The least `act_thr` of the groups that models live in. */
  activation: [0, 0.6, 0.75, 0.85, 0.95],
  /** Their least `sln_thr`. */
  saliency: [0, 0.3, 0.55, 0.8, 0.95],
  /** The share of its time and of its goals that a simulation keeps. */
  horizon: [1, 1 / 2, 1 / 4, 1 / 8, 1 / 16],
  /** The share of the highest priority up to which the other drives are switched off. */
  drives: [0, 0.25, 0.5, 0.75, 1],
};

/** Under a shortened horizon, a plan may take its share of this many frames. */
export const HORIZON_FRAMES = 32;

export function effectOf(name: Countermeasure, levels: Readonly<Levels>): number {
  return EFFECTS[name][levels[name]] ?? 0;
}
