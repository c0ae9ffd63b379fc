import type { Executive } from '../executive/executive.ts';
import { Group } from '../executive/group.ts';
import { Sync } from '../executive/view.ts';
import { claimOf } from '../terms/claim.ts';
import type { Tolerance } from '../terms/matching.ts';
import { PatternIndex } from '../terms/pattern-index.ts';
import { membersOf, type Value } from '../terms/value.ts';
import type { Overrule } from './drives.ts';
import type { Model } from './model.ts';
import { toleranceFor } from './noise.ts';
import { Reasoner, type Axiom } from './reasoner.ts';
import type { Schema } from './schema.ts';

/** Makes the states and models of a run act. Each group that holds any has a reasoner of its own. */
export class Reasoning {
  readonly tolerance: Tolerance;
  /** What the user has said of drives, by their entities. */
  readonly overrules = new Map<Value, Overrule>();
  /** Told of each reasoner before it has any state or model. */
  readonly onReasoner: ((reasoner: Reasoner) => void)[] = [];
  private readonly reasoners = new Map<Group, Reasoner>();
  private readonly axioms = new PatternIndex<Axiom>('tolerant');

  constructor(private readonly executive: Executive) {
    this.tolerance = toleranceFor(executive);
    executive.memory.controllers.set('cst', (view) => this.reasonerOf(view.host).addSchema(view));
    executive.memory.controllers.set('mdl', (view) =>
      membersOf(view.object.members[1]).length === 2 ? this.reasonerOf(view.host).addSchema(view) : undefined,
    );
    executive.onLoaded.push(() => this.collectAxioms());
  }

  reasonerOf(host: Group): Reasoner {
    const known = this.reasoners.get(host);
    if (known) return known;
    const { executive, tolerance, axioms, overrules } = this;
    const reasoner = new Reasoner(executive, host, this.secondaryOf(host), tolerance, axioms, overrules);
    this.reasoners.set(host, reasoner);
    for (const listener of this.onReasoner) listener(reasoner);
    return reasoner;
  }

  overrule(entity: Value, overrule: Overrule): void {
    this.overrules.set(entity, overrule);
    if (overrule.muted) for (const { drives } of this.reasoners.values()) drives.abandon(entity);
  }

  /** As it runs in the first group that has it. */
  schemaOf(object: Value | undefined): Schema | undefined {
    return [...this.reasoners.values()].flatMap(({ base }) => base.schemaOf(object) ?? [])[0];
  }

  modelOf(object: Value | undefined): Model | undefined {
    return this.schemaOf(object)?.reasoner.base.modelOf(object);
  }

  private secondaryOf(host: Group): Group | undefined {
    const { objects } = this.executive;
    const candidates = objects.definitions[host.id] === host ? objects.definitions : objects.markers.of(host);
    const pair = candidates.find(({ cls, members }) => cls.role === 'mk.grp_pair' && members[0] === host);
    return pair?.members[1] instanceof Group ? pair.members[1] : undefined;
  }

  private collectAxioms(): void {
    const stdin = this.executive.objects.labelled('stdin');
    for (const { sync, object, order } of stdin instanceof Group ? stdin.hosted : []) {
      const claim = sync === Sync.AXIOM ? claimOf(object) : undefined;
      if (claim) this.axioms.add(claim.payload, { order, payload: claim.payload });
    }
  }
}
