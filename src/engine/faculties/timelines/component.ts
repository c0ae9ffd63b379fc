/** What the components of a network share. */
import type { ComponentPlan } from '../../language/faculties/timelines/components.ts';
import type { Value } from '../../terms/value.ts';
import { claimIn } from '../claim-in.ts';
import type { FacultyPort, Heard } from '../faculty.ts';
import type { ComponentPicture } from './picture.ts';

export type Learned = readonly [count: number, levels: readonly number[], rows: readonly (readonly number[])[]];

export interface Component {
  readonly plan: ComponentPlan;
  /** All that gives a meaning to what it has learned. */
  readonly wiring: string;
  /** The facts on which its output rests in this frame. */
  readonly grounds: readonly Heard[];
  /** Takes in the frame. Those above it have done so. */
  perceive(): void;
  /** Its bus, once it has perceived. */
  output(): readonly number[];
  /** Learns and produces, once all have perceived. */
  respond(): void;
  save(): Learned;
  /** Says whether it fitted. */
  load(learned: Learned): boolean;
  picture(): ComponentPicture;
}

export function report(port: FacultyPort, { plan, grounds }: Component, value: () => Value): Heard[] {
  return plan.reports.map((place) => port.assert(claimIn(port, 0, port.make('mk.val', ...place, value())), grounds));
}
