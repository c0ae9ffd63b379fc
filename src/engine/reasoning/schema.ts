import { Group } from '../executive/group.ts';
import type { MemoryObject } from '../executive/object.ts';
import type { View } from '../executive/view.ts';
import type { Sighting } from '../executive/witness.ts';
import type { Claim } from '../terms/claim.ts';
import type { Bindings } from '../terms/evaluate.ts';
import { Guards } from '../terms/guards.ts';
import { compileBuilder, compileMatcher, type Builder, type Matcher } from '../terms/matching.ts';
import { Expression, hasRole, membersOf, Wildcard, type Value, type Variable } from '../terms/value.ts';
import { variablesOf } from '../terms/variables.ts';
import { FactPattern, payloadOf } from './fact-pattern.ts';
import type { Reasoner } from './reasoner.ts';

/** A state or model as closures. */
interface SchemaCode {
  readonly patterns: readonly FactPattern[];
  readonly forward: Guards;
  readonly backward: Guards;
  /** For the payload of its `icst` or `imdl`. */
  readonly matchInstance: Matcher;
  readonly buildInstance: Builder;
  readonly unbound: Bindings;
}

/** The state or model that a payload instantiates. */
export function instantiated(payload: Value): Value | undefined {
  return hasRole(payload, 'icst') || hasRole(payload, 'imdl') ? payload.members[0] : undefined;
}

/**
 * The second set of arguments of an `icst` or `imdl`: all variables but the template's, by first appearance.
 * The first pattern's timings are left out, since they are the interval of the fact that wraps the instance.
 */
export function exposedVariables(template: readonly Value[], patterns: readonly Value[]): Variable[] {
  const inTemplate = variablesOf(template);
  const timings: Value[] = patterns[0] instanceof Expression ? patterns[0].members.slice(1, 3) : [];
  const all = variablesOf(patterns, [...inTemplate]);
  return all.slice(inTemplate.length).filter((variable) => !timings.includes(variable));
}

/** What states and models have in common: one of them, as it runs in one group. */
export abstract class Schema {
  readonly object: MemoryObject;
  readonly order: number;
  /** The payloads of its patterns, as written. */
  readonly payloads: readonly Value[];
  lastMatchUs: number;
  isDeleted = false;
  private compiled: SchemaCode | undefined = undefined;
  private openInstance: Value | undefined = undefined;
  private outputs: readonly Group[] | undefined = undefined;

  constructor(
    readonly reasoner: Reasoner,
    readonly view: View,
  ) {
    this.object = view.object;
    this.order = view.order;
    this.payloads = membersOf(this.object.members[1]).map(payloadOf);
    this.lastMatchUs = reasoner.nowUs;
  }

  get isActive(): boolean {
    return this.view.running && !this.isDeleted;
  }

  get template(): readonly Value[] {
    return membersOf(this.object.members[0]);
  }

  get outputGroups(): readonly Group[] {
    return (this.outputs ??= membersOf(this.object.members[4]).filter((group) => group instanceof Group));
  }

  /** Compiled on first use: in a large Masterplan most knowledge is never relevant. */
  get code(): SchemaCode {
    return (this.compiled ??= this.compile());
  }

  /** The payload of its `icst` or `imdl`, with every value open. */
  get anyInstance(): Value {
    return (this.openInstance ??= this.code.buildInstance(this.code.unbound));
  }

  newBindings(): Bindings {
    return this.code.unbound.slice();
  }

  /** What a witness is shown of it. */
  sighting(what: Sighting['what'], bindings: Bindings, inputs: readonly Claim[], product: Claim): Sighting {
    const { objects } = this.reasoner.executive;
    const facts = inputs.map((input) => objects.inlineFact(input));
    return { what, subject: this.object, bindings, inputs: facts, products: [objects.inlineFact(product)] };
  }

  /** The bindings with what a fact of one of its patterns says besides. No guard runs, as that could draw on `rnd`. */
  bindingsWith(bindings: Bindings, pattern: FactPattern | undefined, fact: Claim): Bindings {
    const fuller = bindings.slice();
    return pattern?.match(fact, fuller, this.reasoner.tolerance) ? fuller : bindings;
  }

  private compile(): SchemaCode {
    const { object, template } = this;
    const [, written = [], forward, backward] = object.members;
    const templateVariables = variablesOf(template);
    let slotCount = 1 + Math.max(-1, ...variablesOf(object.members).map(({ index }) => index));
    const patterns = membersOf(written).map((pattern) => new FactPattern(pattern, () => slotCount++));
    const exposed = exposedVariables(template, membersOf(written));
    const cls = this.reasoner.executive.objects.classNamed(object.cls.role === 'cst' ? 'icst' : 'imdl');
    const instance = new Expression(cls, [object, template, exposed, Wildcard.ONE, Wildcard.ONE]);
    return {
      patterns,
      forward: new Guards(membersOf(forward), templateVariables),
      backward: new Guards(membersOf(backward), templateVariables),
      matchInstance: compileMatcher(instance),
      buildInstance: compileBuilder(instance),
      unbound: Array.from({ length: slotCount }, () => undefined),
    };
  }
}
