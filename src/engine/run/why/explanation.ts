/** The answer to "why?". All of it is plain data that survives JSON and structured cloning. */
import type { Location } from '../../language/diagnostic.ts';
import type { Program } from '../../language/program.ts';
import type { ObjectId } from '../../terms/value.ts';
import type { DeadEnd, DecisionResult, DriveRule, PlanRule } from '../../trace/decision.ts';
import type { Footing } from '../../trace/event.ts';
import type { Named } from '../../trace/names.ts';
import type { TraceSource } from '../../trace/source.ts';
import type { Directory } from '../recording/directory.ts';

/** A run as it can be looked back on. */
export interface Past {
  readonly program: Program;
  readonly trace: TraceSource;
  /** Knows what was edited during the run, and what was learned before the trace begins. */
  readonly names?: Pick<Directory, 'describe'>;
}

/** An event, or the object that an event or a definition introduced. */
export type Subject = Readonly<{ seq: number } | { id: ObjectId }>;

export type StepKind =
  | 'fact'
  | 'prediction'
  | 'goal'
  | 'drive'
  | 'state'
  | 'model'
  | 'requirement'
  | 'program'
  | 'command'
  | 'decision'
  | 'outcome';

/** Where a derivation ends. `forgotten`: the trace does not reach back that far. */
export type Origin = 'definition' | 'device' | 'hand' | 'executive' | 'forgotten';

/** A step happened `because` of another, `for` the sake of a goal, or `using` a model that was learned. */
export type Relation = 'because' | 'for' | 'using';

export interface Edge {
  /** The `key` of an earlier step. */
  readonly to: string;
  readonly relation: Relation;
}

export interface Step {
  /** The same in every explanation of one run, so that a later answer can be merged into an earlier one. */
  readonly key: string;
  readonly subject: Subject;
  readonly kind: StepKind;
  readonly footing: Footing;
  /** A definition has no time. */
  readonly atUs?: number;
  readonly sentence: string;
  readonly replicode?: string;
  readonly actor?: Named;
  /** The actor's, or that of the definition. */
  readonly location?: Location;
  readonly hasFailed?: true;
  readonly origin?: Origin;
  readonly decision?: DecisionAccount;
  readonly causes: readonly Edge[];
  /** How many causes were left out. Ask why of `subject` to get them. */
  readonly more: number;
}

export interface Explanation {
  /** The `key` of the step that was asked about, which is the last. */
  readonly subject: string;
  /** In the order they happened, so each comes after its causes. */
  readonly steps: readonly Step[];
}

/** A sentence about something in a decision, and the text that it is about. */
export interface Remark<Reason extends string> {
  readonly reason: Reason;
  readonly sentence: string;
  readonly location?: Location;
}

export interface PlanStep {
  readonly subject: Subject;
  readonly command: string;
  readonly afterUs: number;
  readonly actor: Named;
}

/** One way to begin, with its best plan. */
export interface Candidate {
  /** Its first commands, or "waiting". */
  readonly title: string;
  readonly fate: 'won' | 'lost' | 'no-plan';
  /** That of the model that offered its first command. */
  readonly location?: Location;
  readonly plan?: { readonly steps: readonly PlanStep[]; readonly turns: number; readonly confidence: number };
  /** Why it won, lost or had no plan. `only`: no other had one. */
  readonly remarks: readonly Remark<PlanRule | DeadEnd['reason'] | 'only'>[];
}

export interface DecisionAccount {
  readonly result: DecisionResult;
  /** The winner, then the others with a plan, then those without. */
  readonly candidates: readonly Candidate[];
  /** How many more candidates there were. */
  readonly more: number;
  /** The first commands that were ruled out, and the drives that came first. */
  readonly constraints: readonly Remark<'blocked' | DriveRule>[];
}
