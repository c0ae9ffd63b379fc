import type { Value } from '../../terms/value.ts';
import type { Descriptor, Traffic } from './descriptor.ts';
import { inMember, listOf, misfit, real, TEXT, tuple, whole, type Kind } from './kinds.ts';
import { patternOf } from './timelines/channel.ts';
import { COMPONENT_KINDS, type ComponentPlan, type PlannerPlan } from './timelines/components.ts';
import { namesOf, NETWORK, type Network } from './timelines/network.ts';

export interface TimelinesSettings {
  readonly network: Network;
}

/**
 * `wiring` tells whether the component is still as it was. For a reducer or planner, `count` is of the timelines that
 * it has learned, `levels` are running averages, and the rows are the mean and then the components. For a
 * metaplanner, `count` says which planner is enabled.
 */
export type SavedComponent = readonly [
  name: string,
  wiring: number,
  count: number,
  levels: readonly number[],
  rows: readonly (readonly number[])[],
];

const LARGEST = 1e9;
const NUMBERS = listOf(real(-LARGEST, LARGEST));

const ROWS: Kind<readonly (readonly number[])[]> = {
  expected: 'a set of rows of numbers',
  read(value) {
    const rows = listOf(NUMBERS).read(value);
    const width = rows[0]?.length;
    const odd = rows.findIndex(({ length }) => length !== width);
    return odd < 0 ? rows : inMember(odd, () => misfit(`${width} numbers, as in the first row`, rows[odd]!));
  },
};

function on(plan: PlannerPlan, as: Traffic['as'], places: readonly (readonly Value[])[]): Traffic[] {
  const names = namesOf(places);
  return plan.observes.filter(({ name }) => names.includes(name)).map((each) => ({ as, payload: patternOf(each) }));
}

function reads(plan: ComponentPlan): Traffic[] {
  if (plan.kind === 'metaplanner') return [];
  const channels = plan.kind === 'planner' ? [...plan.observes, ...plan.acts] : plan.observes;
  const goals = plan.kind === 'planner' ? on(plan, 'goal', plan.pursues) : [];
  if (plan.kind === 'planner') goals.push(...plan.drives.map(([drive]): Traffic => ({ as: 'goal', payload: drive })));
  return [
    ...channels.map((channel): Traffic => ({ as: 'fact', payload: patternOf(channel) })),
    ...goals.map((goal): Traffic => ({ ...goal, isPursued: true })),
  ];
}

function produces(plan: ComponentPlan): Traffic[] {
  const reports = plan.reports.map((place): Traffic => ({ as: 'fact', payload: 'mk.val', about: place }));
  if (plan.kind !== 'planner') return reports;
  const commands = plan.acts.map((channel): Traffic => ({ as: 'goal', payload: patternOf(channel) }));
  return [...reports, ...commands, ...on(plan, 'prediction', plan.predicts), ...on(plan, 'goal', plan.wants)];
}

export const TIMELINES: Descriptor<TimelinesSettings, readonly SavedComponent[]> = {
  name: 'timelines',
  summary: 'Learns typical courses of events, and completes the present one to predict or to choose commands.',
  settings: {
    network: {
      kind: NETWORK,
      note: 'Its components, from top to bottom. Each is a set of its kind, its name and its own settings.',
    },
  },
  parts: COMPONENT_KINDS,
  state: listOf(tuple(TEXT, whole(0), whole(0), listOf(real(0, LARGEST)), ROWS)),
  reads: ({ network }) => network.flatMap(reads),
  produces: ({ network }) => network.flatMap(produces),
};
