/** In each step it judges the last policy, learns from that, and recalls or chooses the next. */
import { partition } from 'es-toolkit';
import {
  CONTEXT_MEMORY,
  type Condition,
  type ContextMemorySettings,
  type ContextMemoryState,
  type Place,
} from '../../language/faculties/context-memory.ts';
import { counted } from '../../language/wording.ts';
import { hasRole, type Expression, type Value } from '../../terms/value.ts';
import { claimIn } from '../claim-in.ts';
import type { Drive, Faculty, FacultyPart, FacultyPort, Heard } from '../faculty.ts';
import { say } from '../say.ts';
import { Explorer, type Reason } from './explorer.ts';
import { Links } from './links.ts';
import { strongest, type Context, type Memory, type Percept } from './memory.ts';
import { Nodes } from './nodes.ts';
import { networkOf, REASONS, UNSURE, type ContextMemoryPicture } from './picture.ts';
import { Senses } from './senses.ts';
import { traitsOf } from './traits.ts';
import { Worlds } from './worlds.ts';

/** A policy whose reward is awaited. */
interface Step {
  readonly goal: string;
  readonly percept: Percept;
  readonly policy: string;
  readonly reason: Reason;
  readonly readings: readonly Heard[];
  /** The raisings that it answers. */
  drives: readonly Drive[];
  readonly deed: Heard;
  framesLeft: number;
}

export const contextMemory: FacultyPart<ContextMemorySettings, ContextMemoryState> = {
  descriptor: CONTEXT_MEMORY,
  start: (port, settings, saved) => new ContextMemory(port, settings, saved ?? [[], []]),
};

class ContextMemory implements Faculty<ContextMemoryState> {
  private readonly senses: Senses;
  private readonly worlds: Worlds;
  private readonly nodes: Nodes;
  /** Saved nodes that name what the settings now lack. They are saved again, so that an edit can be undone. */
  private readonly dormant: ContextMemoryState[0];
  private readonly links: Links;
  private readonly memory: Memory;
  private readonly explorer: Explorer;
  private readonly rewards: ReadonlyMap<string, Condition>;
  private readonly policies: ReadonlyMap<string, Expression>;
  /** The raisings that have no outcome yet, with their goals. */
  private readonly raised = new Map<Drive, string>();
  private step: Step | undefined;
  private readonly counts = { steps: 0, rewards: 0 };
  private statedNodes = 0;

  constructor(
    private readonly port: FacultyPort,
    private readonly settings: ContextMemorySettings,
    [nodes, links]: ContextMemoryState,
  ) {
    this.rewards = new Map(settings.goals.map(([drive, reward]) => [say(drive), reward]));
    this.policies = new Map(settings.policies);
    const policies = [...this.policies.keys()];
    this.senses = new Senses(port, settings);
    this.worlds = new Worlds(port, settings, this.senses);
    const [usable, dormant] = partition(
      nodes,
      ([world, goal, , policy]) =>
        this.worlds.activations.has(world) && this.rewards.has(goal) && this.policies.has(policy),
    );
    this.nodes = new Nodes(settings, usable, (visited) => port.spend(1 + visited));
    this.dormant = dormant;
    if (dormant.length > 0) {
      const lack = 'whose world, goal or policy is not in its settings';
      port.warn('nodes-set-aside', `The context memory sets aside ${counted(dormant.length, 'node')} ${lack}.`);
    }
    this.links = new Links(policies, settings.reach, links);
    this.memory = this[settings.memory];
    this.explorer = new Explorer(policies, settings.reach, port.random);
    for (const [entity] of settings.goals) {
      const goal = say(entity);
      port.onDrive(entity, (drive) => this.raised.set(drive, goal));
    }
  }

  frame(): void {
    this.worlds.update();
    if (this.step) this.follow(this.step);
    for (const drive of this.raised.keys()) {
      if (drive.beforeUs <= this.port.nowUs) this.settle(drive, false, []);
    }
    const belief = this.stateWorld();
    if (this.step === undefined && this.raised.size > 0) this.act(belief);
  }

  save(): ContextMemoryState {
    return [[...this.nodes.save(), ...this.dormant], this.links.save()];
  }

  picture(): ContextMemoryPicture {
    const { settings, step, worlds } = this;
    const nodes = settings.memory === 'nodes' ? this.nodes : undefined;
    const context = this.contextOf(step?.percept ?? this.senses.look()[0]);
    const names = {
      worlds: [...worlds.activations.keys()],
      goals: [...this.rewards.keys()],
      classes: settings.classes.map(([name]) => name),
      policies: [...this.policies.keys()],
    };
    return {
      ...networkOf(names, context, nodes, this.memory.recall(context)),
      ...this.counts,
      nodeCount: nodes?.all.size ?? null,
      isSure: strongest(worlds.activations)[1] >= settings.certainty,
      doing: step ? { policy: step.policy, reason: step.reason } : null,
    };
  }

  stance(): string {
    const { step } = this;
    const { steps, rewards, isSure } = this.picture();
    const doing = step ? `For ${step.goal}, "${step.policy}" is ${REASONS[step.reason]}. ` : '';
    return `${doing}It has had ${counted(rewards, 'reward')} in ${counted(steps, 'step')}.${isSure ? '' : ` ${UNSURE}`}`;
  }

  private follow(step: Step): void {
    const { goal, percept, policy, reason, readings, drives, deed } = step;
    const reward = this.senses.meeting(this.rewards.get(goal)!);
    if (reward === undefined && --step.framesLeft > 0) {
      step.drives = this.raisingsOf(goal);
      return;
    }
    this.step = undefined;
    this.counts.steps++;
    const grounds = reward ? [reward, deed] : [deed];
    if (reward) this.counts.rewards++;
    for (const drive of drives) if (reward || drive.beforeUs <= this.port.nowUs) this.settle(drive, !!reward, grounds);
    // The world as it turned out, so that the step after a change is not put down to the world before.
    const [world, certainty] = strongest(this.worlds.activations);
    if (certainty < this.settings.certainty) return;
    const episode = { world, goal, percept, policy, isRewarded: reward !== undefined };
    this.memory.learn(episode);
    this.explorer.note(episode, reason, traitsOf(policy, this.policies.get(policy)!, readings));
    const { size } = this.nodes.all;
    if (size !== this.statedNodes) this.state(this.settings.nodes_as, size, grounds);
    this.statedNodes = size;
  }

  private raisingsOf(goal: string): Drive[] {
    return [...this.raised].flatMap(([drive, its]) => (its === goal ? drive : []));
  }

  private settle(drive: Drive, success: boolean, causes: readonly Heard[]): void {
    this.raised.delete(drive);
    drive.settle(success, causes);
  }

  /** Gives what its belief rests on. */
  private stateWorld(): readonly Heard[] {
    const { activations, evidence } = this.worlds;
    const [name, certainty] = strongest(activations);
    const world = certainty >= this.settings.certainty && evidence.length > 0 ? this.port.labelled(name) : undefined;
    const stated = world && this.state(this.settings.world_as, world, evidence);
    return stated ? [stated] : evidence;
  }

  private state(place: Place | null, value: Value, causes: readonly Heard[]): Heard | undefined {
    const { port } = this;
    return place ? port.assert(claimIn(port, 0, port.make('mk.val', ...place, value)), causes) : undefined;
  }

  private act(belief: readonly Heard[]): void {
    const { port, settings } = this;
    const [percept, readings] = this.senses.look();
    const context = this.contextOf(percept);
    const [goal] = strongest(context.goals);
    if (!this.rewards.has(goal)) return;
    const [policy, reason] = this.choose(context, goal, readings);
    const drives = this.raisingsOf(goal);
    const causes = [...drives.slice(-1), ...belief, ...readings];
    const payload = this.policies.get(policy)!;
    const deed = hasRole(payload, 'cmd')
      ? port.command(payload, causes)
      : port.want(claimIn(port, settings.wait, payload), causes);
    this.step = { goal, percept, policy, reason, readings, drives, deed, framesLeft: settings.wait };
    const { place, test } = this.rewards.get(goal)!;
    if (reason !== 'recalled' || !('value' in test) || settings.wait > 1) return;
    port.predict(claimIn(port, 1, port.make('mk.val', ...place, test.value)), [deed]);
  }

  /** What was rewarded in a less likely world is a guess, not a recollection. */
  private choose(context: Context, goal: string, readings: readonly Heard[]): [policy: string, Reason] {
    const [world] = strongest(context.worlds);
    const recalls = this.memory.recall(context).filter((recall) => recall.goal === goal);
    const own = recalls.find((recall) => recall.world === world);
    if (own) return [own.policy, 'recalled'];
    if (this.settings.exploration === 'random') return [this.explorer.draw(), 'drawn'];
    const reward = this.rewards.get(goal)!;
    const isPromising = (policy: string): boolean =>
      this.worlds
        .foresee(world, this.policies.get(policy)!)
        .some(({ negated, payload }) => !negated && this.senses.meets(reward, payload));
    const elsewhere = recalls.map(({ policy }) => policy);
    return this.explorer.choose({
      world,
      goal,
      percept: context.percept,
      isPromising,
      traitsOf: (policy) => traitsOf(policy, this.policies.get(policy)!, readings),
      elsewhere,
    });
  }

  private contextOf(percept: Percept): Context {
    const goals = new Map<string, number>();
    for (const [{ priority }, goal] of this.raised) {
      if (priority > (goals.get(goal) ?? 0)) goals.set(goal, priority);
    }
    return { worlds: this.worlds.activations, goals, percept };
  }
}
