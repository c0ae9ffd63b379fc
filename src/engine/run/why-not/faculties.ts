/** A faculty decides by itself what it produces, so the trail ends at it. */
import type { MemoryObject } from '../../executive/object.ts';
import { descriptorOf } from '../../language/faculties/descriptors.ts';
import { trafficOf, type Shaped } from '../../language/faculties/traffic.ts';
import type { Value } from '../../terms/value.ts';
import { mayMatch } from './difference.ts';
import { whyInactive } from './inactivity.ts';
import type { Replay } from './replay.ts';
import { ending, Weight, type Trail } from './trail.ts';

/** `deed` goes after "did not". */
export function whyNotFaculty(replay: Replay, faculty: MemoryObject, deed: string, stance = ''): Trail {
  const cause = {
    reason: 'no-input',
    text: `The faculty ${faculty.name} was running, but did not ${deed}.${stance}`,
    location: replay.places.of(faculty),
    nextStep: `Select ${faculty.name} to see in the Inspector how it stood at the time, and check its settings.`,
  } as const;
  return whyInactive(replay, faculty) ?? ending(cause, Weight.NEAR);
}

/** Those that could have produced it. */
export function fromFaculties(replay: Replay, wanted: Value): Trail[] {
  const able = facultiesThat(replay, 'produces', ({ shape }) => mayMatch(wanted, shape));
  return able.map((faculty) => whyNotFaculty(replay, faculty, 'choose to produce it'));
}

/** Those that take up such a drive, each with how it stands in the replay. */
export function fromTakers(replay: Replay, drive: Value): Trail[] {
  return takersOf(replay, drive).map((faculty) => {
    const stance = replay.faculties?.stanceOf(faculty.id);
    return whyNotFaculty(replay, faculty, 'meet it', stance && ` In the drive’s first frame: ${stance}`);
  });
}

/** The faculty that may state that the entity itself holds, as design does of a function. */
export function staterOf(replay: Replay, entity: Value): MemoryObject | undefined {
  return facultiesThat(replay, 'produces', ({ as, payload }) => as === 'fact' && payload === entity)[0];
}

export function fromStater(replay: Replay, entity: Value): Trail | undefined {
  const faculty = staterOf(replay, entity);
  const stance = faculty && replay.faculties?.stanceOf(faculty.id);
  return faculty && whyNotFaculty(replay, faculty, 'state it', stance && ` ${stance}`);
}

export function takersOf(replay: Replay, drive: Value): MemoryObject[] {
  return facultiesThat(replay, 'reads', ({ isPursued = false, payload }) => isPursued && mayMatch(payload, drive));
}

function facultiesThat(replay: Replay, way: 'reads' | 'produces', fits: (traffic: Shaped) => boolean): MemoryObject[] {
  const { classes } = replay.recipe.program;
  return replay.objectsOf('icpp_pgm').filter((each) => descriptorOf(each) && trafficOf(each, way, classes).some(fits));
}
