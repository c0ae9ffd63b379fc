/** What the components of a network share. */
import type { ComponentPlan } from '../../language/faculties/timelines/components.ts';
import { makeClaim, type Claim } from '../../terms/claim.ts';
import type { Value } from '../../terms/value.ts';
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

/** That the payload holds in the frame so many ahead. */
export function claimIn({ nowUs, frameUs }: FacultyPort, ahead: number, payload: Value, confidence = 1): Claim {
  const afterUs = nowUs - (nowUs % frameUs) + ahead * frameUs;
  return makeClaim(false, payload, afterUs, afterUs + frameUs, confidence);
}

export function report(port: FacultyPort, { plan, grounds }: Component, value: () => Value): Heard[] {
  return plan.reports.map((place) => port.assert(claimIn(port, 0, port.make('mk.val', ...place, value())), grounds));
}
