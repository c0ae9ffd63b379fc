/** How far readings may be off, and how far a prediction may then be off without being wrong. */
import type { Executive } from '../executive/executive.ts';
import { toleranceOf, type Tolerance } from '../terms/matching.ts';
import { hasRole, type Value } from '../terms/value.ts';
import type { Belief } from './belief.ts';
import type { Firing } from './firing.ts';

interface Measurement {
  readonly value: number;
  /** The most by which it can differ from the truth. */
  readonly error: number;
}

/**
 * The tolerance of a run. An attribute whose sensor is noisy gets a wider one: a prediction starts from one reading and
 * is checked against another, so their errors can add up to twice the noise.
 */
export function toleranceFor({ settings, objects, reporter }: Executive): Tolerance {
  const usual = { absolute: settings.float_tolerance, relative: 0, timeUs: settings.time_tolerance };
  const byAttribute = new Map<Value | undefined, Tolerance>();
  for (const [label, noise] of Object.entries(settings.noise)) {
    const attribute = objects.labelled(label);
    const [amount, share] = typeof noise === 'number' ? [noise, 0] : [0, Number.parseFloat(noise) / 100];
    // A share is of the true value, which can be larger than both readings.
    const widened = { ...usual, absolute: usual.absolute + 2 * amount, relative: (2 * share) / (1 - share) };
    if (attribute?.cls.role === 'ont') byAttribute.set(attribute, widened);
    else
      reporter.warn(
        'unknown-attribute',
        0,
        () => `The setting noise names "${label}", which is not the label of an attribute (an ont).`,
      );
  }
  return byAttribute.size > 0 ? { ...usual, byAttribute } : usual;
}

/** The most by which one reading errs, given the tolerance of its attribute. */
export function errorOf(reading: number, { absolute, relative }: Tolerance): number {
  return (absolute + relative * Math.abs(reading)) / 2;
}

/**
 * Whether noise accounts for the gap between a prediction and a reading. The tolerance alone does not always: 1% of 200
 * is a lot once a command has taken 190 away. So each reading that the prediction rests on is moved by its error, to
 * see how far that moves the result.
 */
export function isWithinNoise(firing: Firing, evidence: Belief): boolean {
  const { tolerance } = firing.model.reasoner;
  if (tolerance.byAttribute === undefined || firing.effect.negated || evidence.negated) return false;
  const predicted = measurementIn(firing.effect.payload, tolerance);
  const observed = measurementIn(evidence.payload, tolerance);
  if (predicted === undefined || observed === undefined) return false;
  let margin = observed.error;
  for (const reading of measurementsUnder(firing.effect, tolerance)) {
    margin += Math.abs((resultIfOff(firing, reading) ?? predicted.value) - predicted.value);
  }
  return Math.abs(observed.value - predicted.value) <= margin;
}

function measurementIn(payload: Value, tolerance: Tolerance): Measurement | undefined {
  const [, attribute, value] = hasRole(payload, 'mk.val') ? payload.members : [];
  return typeof value === 'number' ? { value, error: errorOf(value, toleranceOf(attribute, tolerance)) } : undefined;
}

function measurementsUnder({ from }: Belief, tolerance: Tolerance): Measurement[] {
  return from.flatMap((ground) => measurementIn(ground.payload, tolerance) ?? measurementsUnder(ground, tolerance));
}

function resultIfOff({ model, grant }: Firing, { value, error }: Measurement): number | undefined {
  const { executive, tolerance } = model.reasoner;
  const bindings = grant.bindings.map((bound) => (bound === value ? value + error : bound));
  if (!model.code.forward.run(bindings, executive)) return undefined;
  return measurementIn(model.right.buildPayload(bindings), tolerance)?.value;
}
