/** Why the programs, states and models that could have supplied an input did not. */
import { payloadOf } from '../../reasoning/fact-pattern.ts';
import { instantiated } from '../../reasoning/schema.ts';
import { Expression, hasRole, partsOf } from '../../terms/value.ts';
import { filled, mayMatch } from './difference.ts';
import { whyNotFired } from './forward.ts';
import { WHOLE_RUN } from './history.ts';
import { patternsOf } from './inactivity.ts';
import type { Need } from './missing-input.ts';
import { isDelayed, type Production, spanOfFiring, wishesFor } from './producers.ts';
import { whyNotProgram } from './programs.ts';
import type { Replay } from './replay.ts';
import { ending, via, Weight, type Trail } from './trail.ts';
import { refused } from './unsent.ts';
import { sayClaim, sayCode, time } from './words.ts';

const MOST_PRODUCERS = 24;

export function fromPrograms(
  replay: Replay,
  { wanted, span }: Need,
  able: readonly Production[],
): (Trail | undefined)[] {
  return able.slice(0, MOST_PRODUCERS).map((production) => {
    const { program, code, product } = production;
    const trail = whyNotProgram(
      replay,
      program,
      spanOfFiring(production, span, replay.frameUs),
      wishesFor(product, wanted),
    );
    return via(
      { text: `${program.name} could produce it.`, location: replay.places.of(code) },
      trail ?? refused(replay, production) ?? postponed(replay, production),
    );
  });
}

/** The program can fire, and yet nothing from this production has entered a group. */
function postponed(replay: Replay, production: Production): Trail | undefined {
  const { program, code, product, view } = production;
  const isSeen = replay.history.sightings.some(
    ({ object }) => product instanceof Expression && object.site === product.site,
  );
  const hasFired = replay.instancesOf(program).some((each) => replay.chronicle.actedUs(each, WHOLE_RUN) !== undefined);
  if (isSeen || !hasFired || !isDelayed(production)) return undefined;
  return ending(
    {
      reason: 'deadline',
      text: `${program.name} injects it for the time ${sayCode(view[1] ?? null)}, which had not come by ${time(replay.nowUs)}.`,
      location: replay.places.injectedView(code),
      related: [{ text: 'what it injects', location: replay.places.of(product) }],
      nextStep: 'Inject it earlier, or run for longer.',
    },
    Weight.NEAR,
  );
}

/** Instances, predictions, goals and outcomes come from states and models. */
export function fromReasoning(
  replay: Replay,
  { wanted, span, group, location, isProgram }: Need,
): (Trail | undefined)[] {
  const payload = payloadOf(wanted);
  const named = replay.executive.objects.definitions.find((object) => object === instantiated(payload));
  if (named) return [whyNotFired(replay, named, span, isProgram ? undefined : group, payload)];
  const target = payloadOf(partsOf(payload)[0]);
  if (hasRole(payload, 'pred')) {
    const models = replay.objectsOf('mdl').filter((model) => mayMatch(target, filled(payloadOf(patternsOf(model)[1]))));
    return models.map((model) => whyNotFired(replay, model, span));
  }
  const isRaised = hasRole(payload, 'goal') && !hasRole(target, 'ent');
  if (!isRaised && !hasRole(payload, 'success')) return [];
  const text = isRaised
    ? `No plan called for ${sayClaim({ negated: false, payload: target })}.`
    : 'No drive, goal or prediction had such an outcome.';
  const nextStep = 'Raise a drive or goal whose plan calls for it.';
  return [{ ...ending({ reason: 'no-input', text, location, nextStep }), awaitsGoal: true, awaited: target }];
}
