/** What came closest to an input that never came, and whether the difference looks like a slip of the pen. */
import type { Group } from '../../executive/group.ts';
import { payloadOf } from '../../reasoning/fact-pattern.ts';
import { Expression, hasRole, Wildcard, type Value } from '../../terms/value.ts';
import { rewrite } from '../../terms/variables.ts';
import { byNearness, looksLikeSlip, mayMatch, nearest, sayDifferences } from './difference.ts';
import type { Need } from './missing-input.ts';
import { originsOf, productionsIn } from './producers.ts';
import type { Replay } from './replay.ts';
import { ending, Weight, type Trail } from './trail.ts';
import { neededBy, say, sayInput, time } from './words.ts';

/** Productions that are searched for a slip of the pen, which only adds a place to see. */
const MOST_COMPARED = 500;

export function nearestMiss(replay: Replay, need: Need, feeders: ReadonlySet<Group>): Trail {
  const { who, wanted, group, span, location } = need;
  const seen = replay.history.within(span).filter(({ object }) => !object.cls.hasActivation && !need.takes(object));
  const near = seen.filter((each) => feeders.has(each.group));
  const cause = {
    reason: 'no-input',
    text: `Nothing in ${group.name} matches ${say(wanted)}${neededBy(who)}.`,
    location,
  } as const;
  const wrapper = hasRole(wanted, 'fact')
    ? undefined
    : near.find(({ object }) => object.cls.isFact && mayMatch(wanted, payloadOf(object)));
  if (wrapper) {
    const miss = `${sayInput(wrapper.object)} came at ${time(wrapper.atUs)}. Only the fact is an input, not what it holds.`;
    return ending(
      {
        ...cause,
        nearestMiss: miss,
        related: originsOf(replay, wrapper),
        nextStep: 'Wrap the pattern in (fact … ::).',
      },
      Weight.DEFECT,
    );
  }
  if (replay.isGlancing) return ending({ ...cause, nextStep: 'Ask about it by name.' });
  const misses = byNearness(
    wanted,
    [...near, ...seen.filter((each) => !feeders.has(each.group))],
    ({ object }) => object,
  );
  const [closest] = misses;
  const slip = misses.find(({ object }) => looksLikeSlip(wanted, object));
  const slips = productionsIn(replay)
    .slice(0, MOST_COMPARED)
    .filter(({ outline }) => looksLikeSlip(wanted, outline));
  const written = nearest(wanted, slips, ({ outline }) => outline);
  const related = [
    ...[closest, slip].flatMap((miss) => (miss ? originsOf(replay, miss) : [])),
    ...(written
      ? [{ text: `${written.program.name} produces ${say(written.outline)}`, location: replay.places.of(written.code) }]
      : []),
  ];
  const miss =
    closest &&
    `${sayInput(closest.object)} in ${closest.group.name} at ${time(closest.atUs)}: ${sayDifferences(wanted, closest.object)}.`;
  const nextStep = closest
    ? 'Make the pattern and the input agree.'
    : `Inject such an input in ${group.name}, or change the pattern.`;
  const kind = kindOf(wanted);
  const isKnownSubject = (): boolean => replay.history.sightings.some(({ object }) => mayMatch(kind, object));
  const weight =
    slip === undefined
      ? Weight.DEAD_END
      : slip === closest || !isKnownSubject()
        ? Weight.NEAR + 0.25
        : Weight.DEAD_END + 0.5;
  return ending({ ...cause, nearestMiss: miss, related, nextStep }, weight);
}

/** Any reading of the same attribute, or else the very thing. */
function kindOf(wanted: Value): Value {
  return rewrite(wanted, (node) =>
    hasRole(node, 'mk.val')
      ? new Expression(node.cls, [Wildcard.ONE, node.members[1] ?? null, Wildcard.REST])
      : undefined,
  );
}
