/**
 * What lights up in the graph: how often each node has fired in this run, and which are firing now.
 * It holds one number for each node and a bounded stretch to replay, however long the run.
 */
import { create } from 'zustand';
import { commandKey, type Graph, type NodeKey } from '../../engine/analysis/graph/graph.ts';
import type { ObjectId } from '../../engine/terms/value.ts';
import type { Firing, FiringMode, RunBatch } from '../../protocol/run.ts';

interface Activity {
  /** Null until a run starts. */
  readonly counts: ReadonlyMap<NodeKey, number> | null;
  readonly lit: ReadonlyMap<NodeKey, FiringMode>;
  /** The last firing that the replay has shown, while one is under way. */
  readonly replayed: Firing | null;
}

const STEP_MS = 110;
const MAX_REPLAY_STEPS = 70;
/** A light stays on for this many steps, so that the eye can follow the path. */
const TRAIL_STEPS = 2;
const LIVE_GLOW_MS = 250;
const DARK: Pick<Activity, 'lit' | 'replayed'> = { lit: new Map(), replayed: null };

export const useActivity = create<Activity>(() => ({ counts: null, ...DARK }));

/** Ids are those of the text that was run. Keys stay right when it is edited. */
let keys: ReadonlyMap<ObjectId | null, NodeKey> = new Map();
let firings: Firing[] = [];
let timer: ReturnType<typeof setTimeout> | undefined;

export function resetActivity(graph: Graph | null): void {
  clearTimeout(timer);
  keys = new Map(
    graph?.nodes.flatMap((node) => [node, ...(node.instances ?? [])].map(({ id }) => [id, node.key] as const)),
  );
  firings = [];
  useActivity.setState({ counts: graph && new Map(), ...DARK });
}

export function recordActivity(batch: RunBatch): void {
  firings.push(...batch.firings);
  const counts = new Map(useActivity.getState().counts);
  const lit = new Map<NodeKey, FiringMode>();
  const commands = batch.lines.filter(({ kind }) => kind === 'command').map(({ text }) => text.split(' ')[0]!);
  const fired = [
    ...batch.counts.map(([id, count]) => [keys.get(id), count] as const),
    ...commands.map((name) => [commandKey(name), 1] as const),
  ];
  for (const [key, count] of fired) {
    if (key === undefined) continue;
    counts.set(key, (counts.get(key) ?? 0) + count);
    lit.set(key, 'real');
  }
  useActivity.setState({ counts, lit, replayed: null });
  schedule(() => useActivity.setState(DARK), LIVE_GLOW_MS);
}

/** Shows the firings again in their order, at a pace that can be followed. */
export function replay(): void {
  const perStep = Math.ceil(firings.length / MAX_REPLAY_STEPS);
  const step = (start: number): void => {
    if (start >= firings.length) return useActivity.setState(DARK);
    const shown = firings.slice(Math.max(0, start - (TRAIL_STEPS - 1) * perStep), start + perStep);
    const lit = new Map(shown.map(({ id, mode }) => [keys.get(id) ?? '', mode]));
    useActivity.setState({ lit, replayed: shown.at(-1) });
    schedule(() => step(start + perStep), STEP_MS);
  };
  step(0);
}

function schedule(action: () => void, delayMs: number): void {
  clearTimeout(timer);
  timer = setTimeout(action, delayMs);
}
