/**
 * Which states and models a fact is handed to.
 *
 * Many states may share a member, such as "X is a gauge", and each such fact would then cost as much as they are many.
 * So a state in such a crowd is set aside while no fact at all fits one of its other members, until one arrives.
 *
 * Invariant: no instance is missed or found later for it. Guarded by takers.test.ts.
 */
import { PatternIndex, type IndexNode } from '../terms/pattern-index.ts';
import type { Value } from '../terms/value.ts';
import type { Belief } from './belief.ts';
import type { Reasoner } from './reasoner.ts';
import type { SchemaController } from './schema-controller.ts';
import type { Schema } from './schema.ts';
import { State } from './state.ts';

/** More takers of one fact than this are a crowd. */
export const CROWD = 32;

interface Filing {
  readonly routes: readonly IndexNode<SchemaController>[];
  /** Only for a state that is set aside. */
  readonly awaited: IndexNode<SchemaController> | undefined;
  /** A state that stays is not looked at again before this. */
  reviewUs: number;
}

export class Takers {
  /** Takes over from `Reasoner.causes` at the first crowd. It has a state that is set aside under one member only. */
  private routes: PatternIndex<SchemaController> | undefined = undefined;
  /** The states that are set aside, by that member. */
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
    if (this.routes === undefined) return this.takeOver(new Set(takers)).find(payload);
    for (const taker of takers) this.review(taker);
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

  private takeOver(crowd: ReadonlySet<SchemaController>): PatternIndex<SchemaController> {
    this.routes = new PatternIndex('tolerant');
    for (const controller of this.reasoner.controllers.values()) {
      this.file(controller, crowd.has(controller) ? this.lackOf(controller) : undefined);
    }
    return this.routes;
  }

  private review(controller: SchemaController): void {
    const { nowUs, frameUs } = this.reasoner.executive.scheduler;
    const filing = this.filings.get(controller);
    if (filing === undefined || filing.awaited || nowUs < filing.reviewUs) return;
    filing.reviewUs = nowUs + frameUs;
    const lack = this.lackOf(controller);
    if (lack !== undefined) this.file(controller, lack);
  }

  /** A member of a state that no fact fits. */
  private lackOf({ schema }: SchemaController): Value | undefined {
    const { knowledge } = this.reasoner;
    return schema instanceof State
      ? schema.payloads.findLast((payload) => knowledge.facts(payload).length === 0)
      : undefined;
  }

  private file(controller: SchemaController, lack: Value | undefined): void {
    const { routes } = this;
    if (routes === undefined) return;
    this.remove(controller);
    this.filings.set(controller, {
      routes: (lack === undefined ? controller.inputs : [lack]).map((payload) => routes.add(payload, controller)),
      awaited: lack === undefined ? undefined : this.awaited.add(lack, controller),
      reviewUs: 0,
    });
  }
}
