import type { InputName } from './inputs.ts';

export interface Timing {
  readonly ms: number;
  /** In the window: the longest that it drew nothing meanwhile. */
  readonly stallMs?: number;
}

/** Times some features on the input in a folder, and gives each figure as it is taken. */
export type Scene = (folder: string, tell: (feature: string, timing: Timing) => void) => Promise<void> | void;

/** One way into the product. */
export type Part = Partial<Record<InputName, Scene>>;

export async function timed(work: () => unknown): Promise<Timing> {
  const startMs = performance.now();
  await work();
  return { ms: performance.now() - startMs };
}
