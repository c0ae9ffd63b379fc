/** Builds the network that the settings describe, and takes it through each frame. */
import fnv1a from '@sindresorhus/fnv1a';
import { TIMELINES, type SavedComponent, type TimelinesSettings } from '../../language/faculties/timelines.ts';
import type { ComponentPlan } from '../../language/faculties/timelines/components.ts';
import { counted } from '../../language/wording.ts';
import type { Faculty, FacultyPart, FacultyPort } from '../faculty.ts';
import type { Component } from './component.ts';
import { Drives } from './drives.ts';
import { Inputs } from './inputs.ts';
import { Metaplanner } from './metaplanner.ts';
import type { TimelinesPicture } from './picture.ts';
import { Planner } from './planner.ts';
import { Reducer } from './reducer.ts';
import { Senses } from './senses.ts';

export const timelines: FacultyPart<TimelinesSettings, readonly SavedComponent[]> = {
  descriptor: TIMELINES,
  start: (port, settings, saved) => new Timelines(port, settings, saved ?? []),
};

class Timelines implements Faculty<readonly SavedComponent[]> {
  private readonly components: Component[] = [];
  private readonly senses: Senses;
  private readonly drives: Drives;

  constructor(
    private readonly port: FacultyPort,
    { network }: TimelinesSettings,
    saved: readonly SavedComponent[],
  ) {
    this.senses = new Senses(port);
    for (const plan of network) this.components.push(this.build(plan));
    const planners = this.components.filter((each) => each instanceof Planner);
    for (const { steered, plan } of planners) steered.push(...this.planners(plan.steers));
    this.drives = new Drives(port, planners);
    for (const each of saved) this.restore(each);
  }

  frame(): void {
    this.drives.review();
    for (const component of this.components) component.perceive();
    for (const component of this.components) component.respond();
  }

  save(): SavedComponent[] {
    return this.components.map((each) => [each.plan.name, fingerprintOf(each), ...each.save()]);
  }

  picture(): TimelinesPicture {
    return this.components.map((each) => each.picture());
  }

  stance(): string {
    const takers = this.components
      .filter((each) => each instanceof Planner)
      .filter(({ plan }) => plan.pursues.length > 0);
    return takers
      .map(({ plan, basis, state }) => `${plan.name} has learned ${counted(basis.count, 'timeline')}. ${state}`)
      .join(' ');
  }

  private build(plan: ComponentPlan): Component {
    const { port, senses } = this;
    if (plan.kind === 'metaplanner') return new Metaplanner(port, plan, this.planners(plan.manages));
    const channels = plan.kind === 'planner' ? [...plan.observes, ...plan.acts] : plan.observes;
    const inputs = new Inputs(senses, channels, this.named(plan.buses), port.tolerance);
    return plan.kind === 'planner' ? new Planner(port, plan, inputs, senses) : new Reducer(port, plan, inputs);
  }

  private named(names: readonly string[]): Component[] {
    return names.flatMap((name) => this.components.find(({ plan }) => plan.name === name) ?? []);
  }

  private planners(names: readonly string[]): Planner[] {
    return this.named(names).filter((each) => each instanceof Planner);
  }

  private restore([name, wiring, ...learned]: SavedComponent): void {
    const [component] = this.named([name]);
    if (component && fingerprintOf(component) === wiring && component.load(learned)) return;
    const reason = component ? 'its wiring has changed. It starts afresh' : 'the network has no such component now';
    this.port.warn(`state-left-out-${name}`, `What ${name} had learned is left out, since ${reason}.`);
  }
}

function fingerprintOf({ plan, wiring }: Component): number {
  return Number(fnv1a(`${plan.kind}\n${wiring}`, { size: 32 }));
}
