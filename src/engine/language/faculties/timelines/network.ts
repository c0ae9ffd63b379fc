/**
 * Checks how the components are wired.
 *
 * Invariant: buses, convergence and goals all run from a component to one written below it. So a network has no
 * cycle, and one pass down it is a frame's work. Guarded by network.test.ts.
 */
import { sumBy } from 'es-toolkit';
import { FACULTY_LIMITS } from '../../../settings/faculty-limits.ts';
import { equalValues } from '../../../terms/equality.ts';
import { keyOf } from '../../../terms/matching.ts';
import { membersOf, type Value } from '../../../terms/value.ts';
import { didYouMean } from '../../spelling.ts';
import { quote } from '../../wording.ts';
import { listOf, misfit, Misfit, type Kind } from '../kinds.ts';
import { lineCountOf, nameOf, patternOf } from './channel.ts';
import {
  COMPONENT,
  type ComponentPlan,
  type MetaplannerPlan,
  type PlannerPlan,
  type ReducerPlan,
} from './components.ts';

export type Network = readonly ComponentPlan[];

/** Of one component. */
const MOST_WEIGHTS = FACULTY_LIMITS.weights;

/** How many lines its output has. */
export function busWidthOf(plan: ComponentPlan): number {
  return plan.kind === 'metaplanner' ? 2 * plan.manages.length : plan.components;
}

export const NETWORK: Kind<Network> = {
  expected: 'a set of reducers, planners and metaplanners',
  read(value) {
    if (membersOf(value).length === 0) return misfit(this.expected, value);
    const network = listOf(COMPONENT).read(value);
    for (const [at, written] of membersOf(value).entries()) new Wiring(network, at, written).check();
    return network;
  },
};

class Wiring {
  private readonly plan: ComponentPlan;

  constructor(
    private readonly network: Network,
    private readonly at: number,
    private readonly written: Value,
  ) {
    this.plan = network[at]!;
  }

  check(): void {
    const { plan } = this;
    if (this.indexOf(plan.name) < this.at) this.fail(`There is a component named ${quote(plan.name)} already.`, 1);
    if (plan.kind === 'metaplanner') return this.checkMetaplanner(plan);
    this.checkInputs(plan);
    if (plan.kind === 'planner') this.checkPlanner(plan);
  }

  private checkInputs(plan: ReducerPlan | PlannerPlan): void {
    const acts = plan.kind === 'planner' ? plan.acts : [];
    const channels = [...plan.observes, ...acts];
    const keys = channels.map((channel) => keyOf(patternOf(channel)));
    const twice = keys.findIndex((key, at) => keys.indexOf(key) < at);
    if (twice >= 0) {
      const message = `${plan.name} has ${quote(channels[twice]!.name)} already. Give all its values in one place.`;
      const isAct = twice >= plan.observes.length;
      this.failAt(isAct ? 'acts' : 'observes', isAct ? twice - plan.observes.length : twice, message);
    }
    const sources = this.linked('buses', plan.buses, 'above');
    if (plan.observes.length + sources.length === 0)
      this.fail(`${plan.name} has no input. Give it "observes" or "buses".`, 1);
    const frames = plan.kind === 'planner' ? plan.past + 3 : 1;
    if ((sumBy(channels, lineCountOf) + sumBy(sources, busWidthOf)) * frames * plan.components <= MOST_WEIGHTS) return;
    this.fail(`${plan.name} would have over two million weights. Give it fewer components or observables.`, 1);
  }

  private checkPlanner(plan: PlannerPlan): void {
    const readings = plan.observes.filter(({ isCommand }) => !isCommand).map(({ name }) => name);
    this.checkDrives(plan, readings);
    for (const setting of ['pursues', 'predicts', 'wants', 'checks'] as const) {
      for (const [at, name] of namesOf(plan[setting]).entries()) {
        if (readings.includes(name)) continue;
        this.failAt(setting, at, unobserved(plan, name, readings));
      }
    }
    for (const setting of ['acts', 'wants'] as const) {
      if (plan[setting].length === 0 || plan.pursues.length > 0) continue;
      this.failAt(setting, 0, `${plan.name} plans only for a goal. Give it "drives", or readings that it "pursues".`);
    }
    const wanted = namesOf(plan.wants);
    for (const [at, other] of this.planners('steers', plan.steers, 'below').entries()) {
      if (namesOf(other.pursues).some((name) => wanted.includes(name))) continue;
      this.failAt('steers', at, `${other.name} "pursues" none of the readings that ${plan.name} "wants".`);
    }
  }

  private checkDrives(plan: PlannerPlan, readings: readonly string[]): void {
    const all = this.network.flatMap((each) => (each.kind === 'planner' ? each.drives : []));
    for (const [at, [drive, reading]] of plan.drives.entries()) {
      const fail = (message: string): never => this.failAt('drives', at, message);
      const [name, value] = [nameOf(...reading.slice(0, 2)), reading[2]];
      const arg = plan.observes.find((each) => each.name === name)?.args[0];
      if (!arg) return fail(unobserved(plan, name, readings));
      const fits = 'choices' in arg ? arg.choices.some((each) => equalValues(each, value)) : typeof value === 'number';
      if (!fits) fail(`${nameOf(value)} is not among the values of ${quote(name)} that ${plan.name} observes.`);
      const [, first = null] = all.find(([other]) => other === drive) ?? [];
      if (!equalValues(first, reading)) fail(`${nameOf(drive)} is met by ${nameOf(first)} already.`);
    }
  }

  private checkMetaplanner(plan: MetaplannerPlan): void {
    const planners = this.planners('manages', plan.manages, 'above');
    const [first] = planners;
    if (!first || planners.length < 2) this.failAt('manages', 0, 'A metaplanner chooses among two planners or more.');
    for (const [at, planner] of planners.entries()) {
      const { name } = planner;
      const manager = this.network.find((each) => each.kind === 'metaplanner' && each.manages.includes(name));
      if (manager !== plan) this.failAt('manages', at, `${name} is managed by ${manager?.name} already.`);
      if (checkedBy(planner) === '') this.failAt('manages', at, `${name} observes no reading to converge on.`);
      if (checkedBy(planner) === checkedBy(first)) continue;
      const message = `The convergence of ${name} cannot be compared with that of ${first.name}.`;
      this.failAt('manages', at, `${message} Give them the same "checks".`);
    }
  }

  private planners(setting: string, names: readonly string[], side: 'above' | 'below'): PlannerPlan[] {
    return this.linked(setting, names, side).map((other, at) =>
      other.kind === 'planner' ? other : this.failAt(setting, at, `${other.name} is a ${other.kind}, not a planner.`),
    );
  }

  private linked(setting: string, names: readonly string[], side: 'above' | 'below'): ComponentPlan[] {
    return names.map((name, at) => {
      const index = this.indexOf(name);
      const fail = (message: string): never => this.failAt(setting, at, message);
      const all = this.network.map((each) => each.name);
      if (index < 0) fail(`The network has no component named ${quote(name)}.${didYouMean(name, all)}`);
      if (index === this.at) fail(`${name} cannot be wired to itself.`);
      if (names.indexOf(name) < at) fail(`${name} is named twice.`);
      if (index < this.at === (side === 'above')) return this.network[index]!;
      return fail(`A network runs from top to bottom, so ${name} must be written ${side} ${this.plan.name}.`);
    });
  }

  private indexOf(name: string): number {
    return this.network.findIndex((each) => each.name === name);
  }

  private failAt(setting: string, element: number, message: string): never {
    const pair = membersOf(this.written).findIndex((each) => membersOf(each)[0] === setting);
    return this.fail(message, pair, 1, element);
  }

  private fail(message: string, ...path: readonly number[]): never {
    const fault = new Misfit(message);
    fault.path.push(this.at, ...path);
    throw fault;
  }
}

function unobserved(plan: PlannerPlan, name: string, readings: readonly string[]): string {
  return `${plan.name} does not observe ${quote(name)}.${didYouMean(name, readings)}`;
}

export function namesOf(places: readonly (readonly Value[])[]): string[] {
  return places.map((place) => nameOf(...place));
}

/** The readings on which its convergence is measured. */
export function checksOf({ checks, observes }: PlannerPlan): string[] {
  return checks.length > 0 ? namesOf(checks) : observes.filter(({ isCommand }) => !isCommand).map(({ name }) => name);
}

function checkedBy(plan: PlannerPlan): string {
  return checksOf(plan).toSorted().join('\n');
}
