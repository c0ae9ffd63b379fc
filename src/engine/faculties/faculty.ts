/** The port between the executive and a faculty. */
import type { Descriptor } from '../language/faculties/descriptor.ts';
import type { Model } from '../reasoning/model.ts';
import type { Claim } from '../terms/claim.ts';
import type { Tolerance } from '../terms/matching.ts';
import type { Expression, ObjectId, ObjectValue, Value } from '../terms/value.ts';
import type { Picture } from '../trace/picture.ts';

/** A fact, or the target of a prediction or goal. Give it as a cause of whatever rests on it. */
export interface Heard extends Claim {
  readonly id: ObjectId;
}

/** An outcome is heard as the prediction or goal that it settles. */
export interface Outcome extends Heard {
  readonly of: 'prediction' | 'goal';
  readonly success: boolean;
}

/** One raising of a drive. */
export interface Drive extends Heard {
  /** The activation of the program that raised it, or what the user has put in its place. */
  readonly priority: number;
  /** Gives it its one outcome, unless it has a top-level model, which then does so. */
  settle(success: boolean, causes: readonly Heard[]): void;
}

export interface Foreseen extends Claim {
  readonly model: Model;
  /** The model would say it only in silence, as one that is phased out does. */
  readonly isSilent: boolean;
}

/**
 * What the executive offers a faculty. A pattern is a payload with `Wildcard`s in it, and a faculty never hears what is
 * simulated, nor what it has produced itself.
 */
export interface FacultyPort {
  readonly nowUs: number;
  readonly frameUs: number;
  readonly tolerance: Tolerance;
  /** From 0 up to 1. The stream is this faculty's own. */
  readonly random: () => number;
  /** Counts work of its own, in the units of `WORK_COSTS`. */
  spend(units: number): void;
  /** Given once for each `code`, at the faculty's definition. */
  warn(code: string, message: string): void;
  labelled(label: string): ObjectValue | undefined;
  /** An object of any class, without its `psln_thr`: `make('mk.val', hand, position, Wildcard.ONE)`. */
  make(className: string, ...members: Value[]): Expression;

  /** Of either sign, in the faculty's group. */
  on(what: 'fact' | 'prediction' | 'goal', pattern: Value, hear: (heard: Heard) => void): void;
  /** Those that states and models report to the faculty's group or to `stdin`. A drive is a goal on an `ent`. */
  onOutcome(pattern: Value, hear: (outcome: Outcome) => void): void;
  /** For a faculty that pursues the drive, and says so with `isPursued`. One that is muted is not heard. */
  onDrive(drive: ObjectValue, take: (drive: Drive) => void): void;

  /** The active models whose L, or R, could match. Each has its `successRate` and `isStrong`. Change nothing in them. */
  models(side: 'causes' | 'effects', payload: Value): readonly Model[];
  /**
   * What the models would predict, as things stand, if this held for the rest of the frame. It leaves no mark.
   * `asks` picks the models, from the phased-out ones too. Without it, all that are active are asked.
   */
  foresee(payload: Value, asks?: (model: Model) => boolean): readonly Foreseen[];

  assert(claim: Claim, causes: readonly Heard[]): Heard;
  /** It is monitored, and `settled` hears how it ends. */
  predict(claim: Claim, causes: readonly Heard[], settled?: (success: boolean) => void): Heard;
  /** The models take it up. It is monitored likewise. */
  want(claim: Claim, causes: readonly Heard[], settled?: (success: boolean) => void): Heard;
  /** A goal on the command for the rest of the frame, which the Masterplan sends as it does those of a plan. */
  command(command: Expression, causes: readonly Heard[]): Heard;
}

export interface Faculty<State extends Value = Value> {
  /** Once in every frame, when its readings are in and a command is in time. */
  frame?(): void;
  /** What it has learned. Of objects, it may name those with a label. Neither this nor `picture` may change anything. */
  save(): State;
  /** Asked for only while somebody listens. Keep it to a few kilobytes. */
  picture(): Picture;
  /** What it is doing about its drives, in sentences, for why not. It changes nothing either. */
  stance?(): string;
}

/** A faculty's code, as `run/parts.ts` loads it. `saved` is absent unless the Masterplan loads a state. */
export interface FacultyPart<Settings = unknown, State = unknown> {
  readonly descriptor: Descriptor<Settings, State>;
  start(port: FacultyPort, settings: Settings, saved: State | undefined): Faculty<State & Value>;
}
