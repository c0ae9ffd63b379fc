/**
 * Which states and models a fact is handed to.
 *
 * Many states may share a member, such as "X is a gauge", and each such fact would then cost as much as they are many.
 * So a state in such a crowd is set aside while few facts fit one of its other members, until another arrives. Meanwhile
 * it gets only what could join those few, so it does not matter in which order the facts of a frame come.
 *
 * Invariant: no instance is missed or found later for it. Guarded by takers.test.ts.
 */
import { valuesMatch } from '../terms/matching.ts';
import { PatternIndex, type IndexNode } from '../terms/pattern-index.ts';
import type { Value } from '../terms/value.ts';
import type { Belief } from './belief.ts';
import type { Reasoner } from './reasoner.ts';
import type { SchemaController } from './schema-controller.ts';
import type { Schema } from './schema.ts';
import { State } from './state.ts';

/** More takers of one fact than this are a crowd. */
export const CROWD = 32;
/** A reading may be there for two frames, beside some predictions of it. */
const FEW_FACTS = 8;

/** A member that few facts fit, and what the other members must be to join one of those. */
interface Scarcity {
  readonly member: Value;
  readonly partners: readonly Value[];
}

interface Filing {
  readonly routes: readonly IndexNode<SchemaController>[];
  /** Only for a state that is set aside. */
  readonly awaited: IndexNode<SchemaController> | undefined;
  /** A state that stays is not looked at again before this. */
  reviewUs: number;
}

export class Takers {
  /** Takes over from `Reasoner.causes` at the first crowd. It has a state that is set aside under its `Scarcity`. */
  private routes: PatternIndex<SchemaController> | undefined = undefined;
  /** The states that are set aside, by their scarce member. */
  private readonly awaited = new PatternIndex<SchemaController>('tolerant');
  private readonly filings = new Map<SchemaController, Filing>();

  constructor(private readonly reasoner: Reasoner) {}

  /** It has begun to run. */
  add(controller: SchemaController): void {
    this.file(controller, undefined);
  }

  remove(controller: SchemaController): void {
    const filing = this.filings.get(controller);
    if (filing === undefined) return;
    this.filings.delete(controller);
    for (const route of filing.routes) this.routes?.remove(route, controller);
    if (filing.awaited) this.awaited.remove(filing.awaited, controller);
  }

  /** In their order. Some may not match. */
  of(payload: Value): SchemaController[] {
    const takers = (this.routes ?? this.reasoner.causes).find(payload);
    if (takers.length <= CROWD) return takers;
    if (this.routes === undefined) return this.takeOver(new Set(takers), payload).find(payload);
    for (const taker of takers) this.review(taker, payload);
    return takers;
  }

  /** Call for each belief that enters the knowledge, before it is handed to anything. */
  noteArrival({ payload }: Belief): void {
    if (this.awaited.size > 0) for (const controller of this.awaited.find(payload)) this.file(controller, undefined);
  }

  /** @returns whether it had been set aside, and so may have missed facts that fit one of its members */
  recall({ object }: Schema): boolean {
    const controller = this.reasoner.controllers.get(object);
    if (controller === undefined || this.filings.get(controller)?.awaited === undefined) return false;
    this.file(controller, undefined);
    return true;
  }

  private takeOver(crowd: ReadonlySet<SchemaController>, shared: Value): PatternIndex<SchemaController> {
    this.routes = new PatternIndex('tolerant');
    for (const controller of this.reasoner.controllers.values()) {
      this.file(controller, crowd.has(controller) ? this.scarcityOf(controller, shared) : undefined);
    }
    return this.routes;
  }

  private review(controller: SchemaController, shared: Value): void {
    const { nowUs, frameUs } = this.reasoner.executive.scheduler;
    const filing = this.filings.get(controller);
    if (filing === undefined || filing.awaited || nowUs < filing.reviewUs) return;
    filing.reviewUs = nowUs + frameUs;
    const scarcity = this.scarcityOf(controller, shared);
    if (scarcity) this.file(controller, scarcity);
  }

  /** Members that the `shared` fact fits are passed over: listing their facts for each state is the cost to be spared. */
  private scarcityOf({ schema }: SchemaController, shared: Value): Scarcity | undefined {
    if (!(schema instanceof State)) return undefined;
    const { payloads } = schema;
    const { knowledge, tolerance } = this.reasoner;
    for (let at = payloads.length - 1; at >= 0; at--) {
      const member = payloads[at]!;
      const facts = valuesMatch(member, shared, tolerance) ? undefined : knowledge.facts(member);
      if (facts && facts.length <= FEW_FACTS)
        return { member, partners: facts.flatMap(({ payload }) => schema.partnersOf(at, payload)) };
    }
    return undefined;
  }

  private file(controller: SchemaController, scarcity: Scarcity | undefined): void {
    const { routes } = this;
    if (routes === undefined) return;
    this.remove(controller);
    const inputs = scarcity ? [scarcity.member, ...scarcity.partners] : controller.inputs;
    this.filings.set(controller, {
      routes: inputs.map((payload) => routes.add(payload, controller)),
      awaited: scarcity && this.awaited.add(scarcity.member, controller),
      reviewUs: 0,
    });
  }
}
