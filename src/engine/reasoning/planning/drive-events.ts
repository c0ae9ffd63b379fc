/** Tells the trace of each drive that reaches a top-level model, whether or not anything comes of it. */
import { factData } from '../../executive/reporter.ts';
import { evidenceOn } from '../../terms/evidence.ts';
import { ObjectValue } from '../../terms/value.ts';
import { NO_ID } from '../../trace/event.ts';
import { idsOf } from '../belief.ts';
import type { Goal } from '../goal.ts';
import type { Model } from '../model.ts';
import type { Pursuit } from './pursuit.ts';

export function traceRaising(model: Model, drive: Goal, priority: number): void {
  const { reasoner, object, payloads, successRate } = model;
  reasoner.executive.reporter.trace?.({
    kind: 'drive-raised',
    by: object.id,
    from: [drive.object.id],
    entity: payloads[1] instanceof ObjectValue ? payloads[1].id : NO_ID,
    drive: factData(drive.object.id, drive.target),
    priority,
    confidence: drive.target.confidence * successRate,
    threshold: reasoner.host.slnThr,
  });
}

export function traceAssessment({ model, target, priority }: Pursuit): void {
  const { executive, goals, knowledge, tolerance } = model.reasoner;
  const { trace } = executive.reporter;
  // A pursuit that is abandoned is renewed with the lowest priority, and no drive.
  if (trace === undefined || priority === -Infinity) return;
  const evidence = goals.evidence(model, model.left, target);
  const known = evidence === undefined ? [] : knowledge.about(target.payload, 'real');
  const from = idsOf(known.filter((fact) => evidenceOn(target, fact, tolerance) === evidence).slice(-1));
  trace({ kind: 'drive-assessed', by: model.object.id, from, target: factData(NO_ID, target), priority });
}
