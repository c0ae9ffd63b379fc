/**
 * Context nodes. Each is a product unit: world × goal × perceptual class activates a policy.
 *
 * Invariant: an episode changes only the nodes of its own world, goal and class, so nothing else is forgotten, and a
 * lookup visits only nodes whose three inputs can all be active. Guarded by nodes.test.ts.
 */
import type { ContextMemorySettings, ContextMemoryState } from '../../language/faculties/context-memory.ts';
import { keyOf, type Context, type Episode, type Memory, type Percept, type Recall } from './memory.ts';
import { Region } from './region.ts';

export interface ContextNode {
  readonly world: string;
  readonly goal: string;
  readonly perceptualClass: string;
  readonly policy: string;
  /** Absent if its class is a given one. */
  readonly region: Region | undefined;
  rewards: number;
  /** Since its last reward. */
  misses: number;
}

export interface NodeRecall extends Recall {
  readonly node: ContextNode;
}

export class Nodes implements Memory {
  /** Oldest first. */
  readonly all = new Set<ContextNode>();
  private readonly byInputs = new Map<string, ContextNode[]>();

  /** `visit` is told how many nodes have been looked at. */
  constructor(
    private readonly settings: Pick<ContextMemorySettings, 'reach' | 'patience'>,
    saved: ContextMemoryState[0],
    private readonly visit: (nodes: number) => void,
  ) {
    for (const [world, goal, perceptualClass, policy, rewards, misses, [low, high = low], failures] of saved) {
      const region = low && high && new Region(low, high, failures);
      this.add({ world, goal, perceptualClass, policy, region, rewards, misses });
    }
  }

  save(): ContextMemoryState[0] {
    return [...this.all].map(({ world, goal, perceptualClass, policy, rewards, misses, region }) => {
      const corners = region ? [region.low, region.high] : [];
      return [world, goal, perceptualClass, policy, rewards, misses, corners, region?.failures ?? []];
    });
  }

  recall({ worlds, goals, percept }: Context): NodeRecall[] {
    const recalls: NodeRecall[] = [];
    for (const [world, inWorld] of worlds) {
      for (const [goal, wanted] of goals) {
        for (const [node, fit] of this.fitting(world, goal, percept)) {
          recalls.push({ world, goal, policy: node.policy, node, activation: inWorld * wanted * fit });
        }
      }
    }
    return recalls.sort((a, b) => b.activation - a.activation);
  }

  learn({ world, goal, percept, policy, isRewarded }: Episode): void {
    const { classes, point } = percept;
    const fitting = this.fitting(world, goal, percept);
    const near = fitting.filter(([node]) => node.policy === policy);
    if (!isRewarded) return near.forEach(([node, fit]) => this.blame(node, fit < 1 ? point : undefined));
    near.sort(([, a], [, b]) => b - a);
    const [node] = near.find(([{ region }, fit]) => fit === 1 || (point && region?.widen(point))) ?? [];
    if (node) return void Object.assign(node, { rewards: node.rewards + 1, misses: 0 });
    // Another policy covers it already. This one was chosen for the world that it seemed to be.
    if (fitting.some(([, fit]) => fit === 1)) return;
    const region = point && new Region(point, point);
    this.add({ world, goal, perceptualClass: classes[0]!, policy, region, rewards: 1, misses: 0 });
  }

  /** Each with the activation of its class. */
  private fitting(world: string, goal: string, { classes, point }: Percept): [ContextNode, number][] {
    const found: [ContextNode, number][] = [];
    for (const name of classes) {
      const nodes = this.byInputs.get(keyOf(world, goal, name)) ?? [];
      this.visit(nodes.length);
      for (const node of nodes) {
        const fit = node.region?.activation(point ?? [], this.settings.reach) ?? 1;
        if (fit > 0) found.push([node, fit]);
      }
    }
    return found;
  }

  /** A failure `outside` its class only shows where that ends. */
  private blame(node: ContextNode, outside: Percept['point']): void {
    if (outside) return node.region?.fence(outside);
    if (++node.misses < this.settings.patience) return;
    this.all.delete(node);
    const siblings = this.siblingsOf(node);
    siblings.splice(siblings.indexOf(node), 1);
  }

  private add(node: ContextNode): void {
    this.all.add(node);
    this.siblingsOf(node).push(node);
  }

  private siblingsOf({ world, goal, perceptualClass }: ContextNode): ContextNode[] {
    const key = keyOf(world, goal, perceptualClass);
    const siblings = this.byInputs.get(key) ?? [];
    this.byInputs.set(key, siblings);
    return siblings;
  }
}
