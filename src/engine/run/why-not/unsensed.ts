/** Why a reading that the world could have given never came. */
import { payloadOf } from '../../reasoning/fact-pattern.ts';
import { hasRole, ObjectValue } from '../../terms/value.ts';
import type { Need } from './missing-input.ts';
import type { Replay } from './replay.ts';
import { ending, Weight, type Trail } from './trail.ts';
import { neededBy } from './words.ts';

/** The world file has the attribute in its state, and no line that senses it. */
export function unsensed({ recipe, places }: Replay, { who, wanted, location }: Need): Trail | undefined {
  const { world } = recipe.program;
  const marker = payloadOf(wanted);
  if (world === undefined || !hasRole(marker, 'mk.val')) return undefined;
  const [thing, attribute] = marker.members.map((member) => (member instanceof ObjectValue ? member.label : undefined));
  const site = world.attributes.get(attribute ?? '');
  const isSensed = world.readings.some(
    (each) => each.attribute.label === attribute && (!thing || !each.thing || each.thing.label === thing),
  );
  if (site === undefined || isSensed) return undefined;
  const place = thing ? `${thing}.${attribute}` : attribute;
  return ending(
    {
      reason: 'no-input',
      text: `The world never senses ${place}${neededBy(who)}.`,
      location: places.at(world.senses.at(-1)?.site ?? site),
      related: [
        ...(who === undefined ? [] : [{ text: `the pattern of ${who}`, location }]),
        { text: `where the world has ${attribute}`, location: places.at(site) },
      ],
      nextStep: `Add "sense ${place}" to the world.`,
    },
    Weight.DEFECT,
  );
}
