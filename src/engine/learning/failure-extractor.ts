/**
 * PTPX: a prediction has failed. Each circumstance that could be to blame becomes a strong requirement on the model.
 * The guesses that are too broad are proved wrong by the silent predictions that they block, and are deleted.
 */
import type { Prediction } from '../reasoning/prediction.ts';
import { makeClaim, opposite, type Claim } from '../terms/claim.ts';
import { Timestamp } from '../terms/time.ts';
import { hasRole, membersOf } from '../terms/value.ts';
import type { Observation } from './observation-log.ts';
import { draftSequence } from './simple-model.ts';
import { asCondition, contains, StateBuilder } from './state-builder.ts';
import { valuesOf } from './values.ts';
import type { Workshop } from './workshop.ts';

/** That the model should not have fired, over the interval of its template if that has one. */
export function blockOf({ instance }: Prediction): Claim {
  const interval = hasRole(instance.payload, 'imdl') ? membersOf(instance.payload.members[1]).at(-1) : undefined;
  const [after, before] = hasRole(interval, 'ti') ? interval.members : [];
  if (after instanceof Timestamp && before instanceof Timestamp)
    return makeClaim(true, instance.payload, after.us, before.us, 1);
  return opposite(instance, 1);
}

/** @returns whether there was any circumstance to blame */
export function explainFailure(workshop: Workshop, prediction: Prediction): boolean {
  const block = blockOf(prediction);
  const failed = prediction.firing.effect;
  const inputs = circumstancesOf(workshop, block);
  const states = new StateBuilder(workshop, inputs);
  const suspects = inputs.filter(({ isInstance, isAxiom }) => !isInstance && !isAxiom);
  for (const suspect of suspects) {
    if (states.used.has(suspect)) continue;
    const conditions = [...states.find(suspect), states.build(suspect) ?? []].flat();
    for (const { claim, states: needed } of conditions.length > 0 ? conditions : [asCondition(suspect.fact)]) {
      const model = workshop.candidate(draftSequence(workshop, workshop.abstraction(), claim, block, 0));
      workshop.repertoire.adopt([...needed, model], { extractor: 'PTPX', evidence: [claim, failed] });
    }
  }
  if (suspects.length === 0) workshop.journal.reject({ extractor: 'PTPX', evidence: [failed] }, 'no-cause');
  return suspects.length > 0;
}

/** What shares a value with the failed instance; then other objects that are like those, and their states. */
function circumstancesOf({ log, settings, reasoner }: Workshop, block: Claim): Observation[] {
  const fromUs = reasoner.nowUs - settings.tpx_time_horizon;
  const isEarlier = (input: Observation): boolean =>
    input.isAttended && !input.isAction && input.fact.afterUs <= block.afterUs;
  const direct = log.sharing(valuesOf(block.payload), fromUs).filter(isEarlier);
  const taken = new Set(direct);
  const isOther = (input: Observation): boolean => isEarlier(input) && !input.isAxiom && !taken.has(input);
  const readings = direct.filter(({ isAxiom }) => !isAxiom);
  const alike = log.alike(readings, fromUs).filter(isOther);
  const theirValues = alike.flatMap(({ values }) => values);
  const around = log.sharing(theirValues, fromUs).filter(isOther);
  const instances = around.filter(
    ({ fact, isInstance }) => isInstance && alike.some((other) => contains(fact, other.fact)),
  );
  return [...direct, ...alike, ...instances];
}
