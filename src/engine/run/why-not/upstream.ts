/** Inputs may come with the wrong values, or cease, because a program that should keep them up to date has stalled. */
import type { Group } from '../../executive/group.ts';
import type { MemoryObject } from '../../executive/object.ts';
import { membersOf, partsOf, type Value } from '../../terms/value.ts';
import { filled, mayMatch } from './difference.ts';
import { WHOLE_RUN } from './history.ts';
import { notSalient } from './missing-input.ts';
import { feedersOf, isUnread, productionsIn, viewOf } from './producers.ts';
import { whyNotProgram } from './programs.ts';
import type { Replay } from './replay.ts';
import { alsoSee, ending, likeliest, via, Weight, type Trail } from './trail.ts';
import { sayInput } from './words.ts';

export interface Supply {
  readonly wanted: Value;
  readonly group: Group;
}

const MOST_SUPPLIERS = 16;

/** A defect upstream takes the place of the cause. Any other stall is only pointed out. */
export function withUpstream(replay: Replay, trail: Trail, supplies: readonly Supply[]): Trail {
  const stall = replay.inquire('upstream', () => stallBehind(replay, supplies));
  if (stall === undefined) return trail;
  const { text, location } = trail.cause;
  if (stall.weight >= Weight.DEFECT) return { ...stall, chain: [...trail.chain, { text, location }, ...stall.chain] };
  return alsoSee(trail, [{ text: `further up: ${stall.cause.text}`, location: stall.cause.location }]);
}

function stallBehind(replay: Replay, first: readonly Supply[]): Trail | undefined {
  const supplies = [...first];
  const programs = new Set<MemoryObject>();
  const trails: (Trail | undefined)[] = [];
  for (const { wanted, group } of supplies) {
    const feeders = feedersOf(replay, group);
    trails.push(lostOnTheWay(replay, wanted, feeders));
    for (const { program, host, outline, code } of productionsIn(replay)) {
      if (
        programs.has(program) ||
        programs.size === MOST_SUPPLIERS ||
        (host && !feeders.has(host)) ||
        !mayMatch(wanted, outline)
      )
        continue;
      programs.add(program);
      trails.push(
        via(
          { text: `${program.name} should supply new values.`, location: replay.places.of(code) },
          whyStalled(replay, program),
        ),
      );
      const home = replay
        .instancesOf(program)
        .flatMap((instance) => replay.history.actors.get(instance) ?? [])[0]?.host;
      if (home)
        supplies.push(
          ...membersOf(program.members[1]).map((pattern) => ({
            wanted: filled(partsOf(pattern)[0] ?? null),
            group: home,
          })),
        );
    }
  }
  return likeliest(trails.filter((trail) => trail && trail.weight >= Weight.NEAR && trail.awaitsGoal !== true));
}

function whyStalled(replay: Replay, program: MemoryObject): Trail | undefined {
  const fired = replay
    .instancesOf(program)
    .filter((instance) => replay.chronicle.actedUs(instance, WHOLE_RUN) !== undefined);
  const [once] = fired;
  if (once === undefined) return whyNotProgram(replay, program, WHOLE_RUN);
  if (fired.some(({ members }) => members[2] === true)) return undefined;
  const text = `${program.name} has RUN_ONCE, and so supplied only one.`;
  return ending(
    { reason: 'spent', text, location: replay.places.member(once, 2), nextStep: 'Give it RUN_ALWAYS.' },
    Weight.NEAR,
  );
}

/** Something that would do was made, and either is not salient or went where nothing reads it. */
function lostOnTheWay(replay: Replay, wanted: Value, feeders: ReadonlySet<Group>): Trail | undefined {
  const made = replay.history.sightings.filter(({ object }) => mayMatch(wanted, object));
  const arrived = new Set(made.filter((each) => each.isOffered && feeders.has(each.group)).map(({ object }) => object));
  const lost = made.find(({ object }) => !arrived.has(object));
  if (lost === undefined || lost.view.injector === undefined) return undefined;
  if (feeders.has(lost.group)) return { ...notSalient(replay, lost), weight: Weight.CONDITION };
  if (!isUnread(lost)) return undefined;
  const text = `${sayInput(lost.object)} went to ${lost.group.name}, where nothing reads it.`;
  return ending(
    { reason: 'other-group', text, location: viewOf(replay, lost).location, nextStep: 'Inject it where it is needed.' },
    Weight.CONDITION,
  );
}
