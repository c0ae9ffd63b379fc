/** Memories with very many nodes, and a context in which one of them fits. */
import { range } from 'es-toolkit';
import type { Context } from '../../src/engine/faculties/context-memory/memory.ts';
import { Nodes } from '../../src/engine/faculties/context-memory/nodes.ts';

export const CROWDS = {
  'given classes, in 10 worlds with 10 goals': { worlds: 10, goals: 10, isOwn: false },
  'own classes, in 10 worlds with 10 goals': { worlds: 10, goals: 10, isOwn: true },
  'own classes, all in one world with one goal': { worlds: 1, goals: 1, isOwn: true },
};

export function crowdOf(
  { worlds, goals, isOwn }: (typeof CROWDS)[keyof typeof CROWDS],
  count: number,
  visit: (nodes: number) => void = () => undefined,
): [Nodes, Context] {
  const rows = range(count).map((at) => {
    const situation = Math.floor(at / (worlds * goals));
    const corners = isOwn ? [0, 1].map((edge) => pointOf(situation).map((x) => x + edge)) : [];
    const [world, goal] = [`w${at % worlds}`, `g${Math.floor(at / worlds) % goals}`];
    return [world, goal, `s${isOwn ? 0 : situation}`, `p${at}`, 1, 0, corners, []] as const;
  });
  const context = {
    worlds: new Map(range(worlds).map((at) => [`w${at}`, 1 / worlds])),
    goals: new Map([['g0', 1]]),
    percept: { classes: ['s0'], point: isOwn ? pointOf(0) : undefined },
  };
  return [new Nodes({ reach: 1, patience: 3 }, rows, visit), context];
}

/** In four dimensions, well apart. */
function pointOf(situation: number): number[] {
  return [1, 10, 100, 1000].map((step) => 5 * (Math.floor(situation / step) % 10));
}
