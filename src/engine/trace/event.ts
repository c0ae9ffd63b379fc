/**
 * What a run tells the outside. All of it is plain data that survives structured cloning.
 *
 * Invariant: an id in `from` belongs to a definition or to the `fact` of an earlier event, so a derivation can be
 * followed back without the run.
 */
import type { ObjectId, Site } from '../terms/value.ts';
import type { Change } from './change.ts';
import type { CompactionEvent } from './compaction.ts';
import type { Decision } from './decision.ts';
import type { LoadEvent } from './load.ts';
import type { Picture } from './picture.ts';
import type { Shown } from './shown.ts';

/** The id of a claim that was never an object. */
export const NO_ID: ObjectId = -1;

/** A fact, or the target of a goal or prediction, as it stood when the event happened. */
export interface FactData {
  readonly id: ObjectId;
  /** A `|fact`. */
  readonly negated: boolean;
  /** The payload as Replicode, with the author's names and without `psln_thr`: `(cmd move [h -20])`. */
  readonly payload: string;
  readonly afterUs: number;
  readonly beforeUs: number;
  readonly confidence: number;
}

/** Whether a step rests on what was observed, on a prediction, or on a plan that is only being tried out. */
export type Footing = 'real' | 'predicted' | 'simulated';

/** Why a state or model was deleted. An orphan has a template but no requirement to fill it. */
export type DeletionReason = 'failed' | 'idle' | 'orphaned' | 'depends-on-deleted' | 'view-ended' | 'revised';

/** The pattern extractors: for a change, a failed prediction, a goal that was met, events with no value in common, and laws. */
export type Extractor = 'CTPX' | 'PTPX' | 'GTPX' | 'XPX' | 'LPX';

/** Where a learned state or model came from. */
export interface Provenance {
  readonly extractor: Extractor;
  /** What it was abstracted from. */
  readonly evidence: readonly FactData[];
}

export type RejectionReason =
  /** Nothing that came before shares a value with the effect. */
  | 'no-cause'
  /** No guard leads from the cause's numbers to the effect's. */
  | 'no-guard'
  /** A guard has been fitted, or a numeric event seen, but not yet confirmed. */
  | 'needs-more-samples'
  /** Nothing else was known of the object, so there is no state to require. */
  | 'no-state'
  /** The effect has a value that nothing before it supplies. */
  | 'unbound-effect'
  | 'already-known'
  | 'black-listed'
  /** Such goals or predictions succeed so steadily that their extractors have retired. */
  | 'retired'
  /** The agent was behind its clock, and may have missed a reading or its own prediction. */
  | 'behind'
  | 'limit';

/** A candidate that was not learned. */
export interface Rejection {
  readonly extractor: Extractor;
  readonly reason: RejectionReason;
  /** The cause that was tried, if there was one, and last what was to be explained. */
  readonly evidence: readonly FactData[];
}

/** `by` is the program instance, state or model that acted; `from` is what it acted on. */
interface Cause {
  readonly by: ObjectId;
  readonly from: readonly ObjectId[];
}

interface Derivation extends Cause {
  readonly fact: FactData;
  readonly footing: Footing;
}

export type TraceEventBody = Readonly<
  /** An object that no state or model derived got its first view. `by` is absent for the device and the executive. */
  | ({ kind: 'injected'; object: ObjectId; text: string; group: ObjectId; fact?: FactData } & Partial<Cause>)
  /** A command was carried out: its fact came in, from the device or from a program. Follows that `injected`. */
  | { kind: 'command'; fact: FactData }
  | ({ kind: 'command-refused'; command: string } & Cause)
  | ({ kind: 'program-fired' } & Cause)
  | ({ kind: 'program-failed'; reason: string } & Cause)
  | ({ kind: 'state-matched' } & Derivation)
  /** A silent prediction is monitored but not injected. */
  | ({ kind: 'predicted'; silent: boolean } & Derivation)
  /** The instance of a model that fired, which reuse models match. */
  | ({ kind: 'model-fired' } & Derivation)
  | ({ kind: 'assumed' } & Derivation)
  /** A requirement model enabled `model`, or blocked it if the fact is negated. */
  | ({ kind: 'required'; model: ObjectId } & Derivation)
  /**
   * A drive reached a top-level model of `entity`. `from` holds the goal, and `drive` is its target. It is
   * ignored unless `confidence`, which allows for the model's success rate, is above `threshold`.
   */
  | ({
      kind: 'drive-raised';
      entity: ObjectId;
      drive: FactData;
      priority: number;
      confidence: number;
      threshold: number;
      /** `by` is a faculty, which pursues it with no plan, and may pursue other drives too. */
      byFaculty?: true;
    } & Cause)
  /**
   * The model worked out what the drive just raised asks for: `target`, which has no id yet. `priority` is the one in
   * force, and `from` holds a fact that already speaks for or against the target, if there is one.
   */
  | ({ kind: 'drive-assessed'; target: FactData; priority: number } & Cause)
  /** A top-level model took a drive. The fact is the root goal. */
  | ({ kind: 'drive-taken' } & Derivation)
  | ({ kind: 'subgoal' } & Derivation)
  /** A simulation tries the fact, a command, as the first step of a plan for the root goal `root`. */
  | ({ kind: 'branch-opened'; root: ObjectId } & Derivation)
  /** A command within a simulated plan. Facts that the plan leaves unchanged keep their ids in later frames. */
  | ({ kind: 'step' } & Derivation)
  /** `branch` is the winning first command, and `steps` are the facts of the plan's `step` events, in order. */
  | {
      kind: 'committed';
      root: ObjectId;
      by: ObjectId;
      branch: FactData;
      steps: readonly ObjectId[];
      confidence: number;
    }
  | { kind: 'no-plan'; root: ObjectId; by: ObjectId; goal: FactData }
  /** Ends every simulation. The real goals on the winner's first commands follow it in the same instant. */
  | ({ kind: 'decided' } & Decision)
  /** `fact` is what was predicted or wanted, and `from` holds the evidence, if there was any. */
  | ({ kind: 'outcome'; of: 'prediction' | 'goal' | 'drive'; success: boolean; fact: FactData } & Cause)
  | { kind: 'rated'; model: ObjectId; strength: number; cnt: number; sr: number }
  | { kind: 'phased-out' | 'phased-in'; model: ObjectId }
  | { kind: 'deleted'; model: ObjectId; reason: DeletionReason }
  /** `text` is the new state or model as Replicode, on one line. */
  | ({ kind: 'learned'; model: ObjectId; name: string; text: string } & Provenance)
  | ({ kind: 'rejected' } & Rejection)
  /** An entry of the input log took effect. `object` is what it injected, if anything. */
  | { kind: 'changed'; job: number; change: Change; object?: ObjectId }
  /** The true state of the world has changed. Nothing in the agent follows from this event. */
  | { kind: 'world'; thing: string; attribute: string; value: Shown }
  /** How a faculty stands, for the Inspector. Nothing follows from this event either. */
  | { kind: 'pictured'; by: ObjectId; faculty: string; picture: Picture }
  | CompactionEvent
  | LoadEvent
  | Report
>;

export type EventOf<Kind extends TraceEvent['kind']> = TraceEvent & { readonly kind: Kind };

export type TraceEvent = Readonly<{ seq: number; atUs: number }> & TraceEventBody;

/** What a user sees even with no trace. An `error` ends the run. */
export type Report = Readonly<
  | { kind: 'probe'; text: string; objects: readonly string[] }
  /** How things stand with an outside device, when nothing is wrong. */
  | { kind: 'device'; code: string; message: string }
  | { kind: 'problem'; severity: 'warning' | 'error'; code: string; message: string; site: Site }
>;

/** Who acted, or else the state or model that the event is about. */
export function actorIdOf(event: TraceEvent): ObjectId | undefined {
  if ('by' in event) return event.by;
  return 'model' in event ? event.model : undefined;
}
