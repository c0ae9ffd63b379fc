/** What the trace says of one simulation: each way to begin a plan, and what became of it. */
import type { ObjectId } from '../terms/value.ts';
import type { FactData } from './event.ts';

/** Why one plan is preferred to another, in the order in which the rules apply. */
export type PlanRule =
  | 'confidence'
  /** Applies only once the most direct plans have stopped getting shorter. */
  | 'fewer-turns'
  /** Applies only in haste, when commands share the first frame. */
  | 'fewer-commands'
  /** A command for something missing, before waiting, before one for a spare goal. */
  | 'need'
  /** The fewest backward steps from the root goal. */
  | 'directness'
  | 'order'
  /** The search was too large to be thorough, and kept the plan that it had. */
  | 'found-first';

/** Why one drive comes before another, in the order in which the rules apply. */
export type DriveRule = 'priority' | 'secured' | 'importance' | 'order';

/** A drive that came first, and whose target or plan had to be left alone. */
export interface Precedence {
  /** Its top-level model. */
  readonly model: ObjectId;
  readonly rule: DriveRule;
  readonly priority: number;
}

/** A strong requirement, and the instance that it ruled out. */
export interface Block {
  readonly requirement: ObjectId;
  /** Its id is that of a `required` event, or −1 if the trace has none. */
  readonly entry: FactData;
}

/** One way in which lines of a branch ended without a plan: how many did, and the details of the first. */
export type DeadEnd = Readonly<
  { count: number } & (
    | { reason: 'circle' | 'deadline' | 'stuck' }
    /** The branch at `branch` reached the same situation as early. */
    | { reason: 'overtaken'; branch: number }
    /** `effect` contradicts `claim`. With no `drive`, the claim is a program's goal that a model is serving. */
    | { reason: 'forbidden' | 'reserved'; effect: FactData; claim: FactData; drive?: Precedence }
    | ({ reason: 'blocked' } & Block)
    /** The search ended first: it had no budget left, no patience for better plans, or no hope of one. */
    | { reason: 'budget' | 'patience' | 'no-better'; bestConfidence: number }
  )
>;

export interface PlanData {
  /** The facts of its `step` events, in order. */
  readonly steps: readonly ObjectId[];
  /** How many frames it takes. */
  readonly turns: number;
  readonly confidence: number;
}

export interface Branch {
  /** The facts of its `branch-opened` events. With none, the agent would wait. */
  readonly first: readonly FactData[];
  /** Its best. */
  readonly plan?: PlanData;
  /** The rule by which the winner beat its plan, or any that it could still have had. */
  readonly lostBy?: PlanRule;
  /** Empty if it has a plan. */
  readonly deadEnds: readonly DeadEnd[];
}

export type DecisionResult =
  | 'plan'
  | 'no-plan'
  /** The target is predicted already. */
  | 'predicted'
  /** The target is to avoid something that is not going to happen. */
  | 'needless'
  /** The goal ended before it was time to plan. */
  | 'lapsed';

export interface Decision {
  readonly root: ObjectId;
  /** The top-level model, if a drive is behind the goal. */
  readonly by?: ObjectId;
  readonly goal: FactData;
  readonly result: DecisionResult;
  /** Most direct first. */
  readonly branches: readonly Branch[];
  /** The position of the branch that was committed. */
  readonly winner?: number;
  /** What was ruled out as a first command, and so opened no branch. */
  readonly blocks: readonly Block[];
  /** The drives that came first, whether or not they were in the way. */
  readonly yieldsTo: readonly Precedence[];
}

/** The first drive that was in the way of a branch that found no plan. */
export function holderOf({ branches }: Decision): Precedence | undefined {
  const holders = branches.flatMap(({ deadEnds }) => deadEnds.map((end) => ('drive' in end ? end.drive : undefined)));
  return holders.find((drive) => drive !== undefined);
}
