import type { Executive } from '../executive/executive.ts';
import type { Tolerance } from '../terms/matching.ts';
import type { Value } from '../terms/value.ts';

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
    if (attribute) byAttribute.set(attribute, widened);
    else
      reporter.warn('unknown-attribute', 0, () => `The setting noise names "${label}", but no object has that label.`);
  }
  return byAttribute.size > 0 ? { ...usual, byAttribute } : usual;
}
