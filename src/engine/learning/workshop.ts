import type { Group } from '../executive/group.ts';
import type { ObjectStore } from '../executive/object-store.ts';
import { payloadOf } from '../reasoning/fact-pattern.ts';
import { Ranges } from '../reasoning/ranges.ts';
import type { Reasoner } from '../reasoning/reasoner.ts';
import { exposedVariables } from '../reasoning/schema.ts';
import type { Settings } from '../settings/settings.ts';
import type { Tolerance } from '../terms/matching.ts';
import { Variable, type Value } from '../terms/value.ts';
import { rewrite, variablesOf } from '../terms/variables.ts';
import { Abstraction } from './abstraction.ts';
import { canonicalForm } from './canonical-form.ts';
import { draftOf, GuardWriter, type Draft } from './draft.ts';
import { frameOf } from './frame.ts';
import type { Journal } from './journal.ts';
import type { ObservationLog } from './observation-log.ts';
import type { Candidate, Repertoire } from './repertoire.ts';

/** What the extractors of one auto-focus work with. */
export class Workshop {
  readonly objects: ObjectStore;
  readonly settings: Settings;
  readonly tolerance: Tolerance;
  readonly guards: GuardWriter;

  constructor(
    readonly reasoner: Reasoner,
    readonly log: ObservationLog,
    readonly repertoire: Repertoire,
    readonly journal: Journal,
    /** The auto-focus's group. What is learned reports there, so that it can be learned from in turn. */
    readonly outputGroup: Group,
  ) {
    this.objects = reasoner.executive.objects;
    this.settings = reasoner.executive.settings;
    this.tolerance = reasoner.tolerance;
    this.guards = new GuardWriter(this.objects);
  }

  /** One update of the primary group. */
  get frameUs(): number {
    return frameOf(this.reasoner.executive, this.reasoner.host);
  }

  abstraction(keeps?: (value: Value) => boolean): Abstraction {
    return new Abstraction(this.objects, this.tolerance, keeps);
  }

  candidate(draft: Draft): Candidate {
    return this.repertoire.candidate(draft, this.outputGroup);
  }

  /** With `model_ranges`, a new model holds only for the values that it was learned from. */
  rangedCandidate(draft: Draft, abstraction: Abstraction): Candidate {
    const candidate = this.candidate(draft);
    if (!this.settings.model_ranges) return candidate;
    const inputs = variablesOf([draft.template, payloadOf(draft.patterns[0])]);
    return { ...candidate, ranges: Ranges.around(inputs.map((variable) => [variable, abstraction.valueOf(variable)])) };
  }

  /** For a state. An equal one that exists may list its members, and so its arguments, in another order than the draft. */
  instanceAsDrafted(state: Candidate, draft: Draft, valueOf: (variable: Variable) => Value): Value {
    if (state.status === 'new') return this.instance(state, valueOf);
    const [ours, its] = [canonicalForm(draft).variables, canonicalForm(draftOf(state.object)).variables];
    return this.instance(state, (variable) => valueOf(ours[its.indexOf(variable)] ?? variable));
  }

  /** The payload of an `icst` or `imdl` of a candidate. `draft` names its variables, if not as the object does. */
  instance({ object }: Candidate, valueOf: (variable: Variable) => Value, draft: Draft = draftOf(object)): Value {
    const { role, template, patterns } = draft;
    const fill = (code: Value): Value =>
      rewrite(code, (node) => (node instanceof Variable ? valueOf(node) : undefined));
    return this.objects.inline(
      role === 'cst' ? 'icst' : 'imdl',
      object,
      fill(template),
      fill(exposedVariables(template, patterns)),
      false,
    );
  }
}
