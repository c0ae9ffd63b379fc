/** The structural level: the objects that have been seen, kept apart and known again, and the ties between them. */
import { minBy } from 'es-toolkit';
import type { Description } from '../../language/faculties/design.ts';
import { FACULTY_LIMITS } from '../../settings/faculty-limits.ts';
import { distance, lengthOf, vector, type Frame } from '../../terms/space.ts';
import type { Seen, Sensed } from '../body.ts';
import { Blur } from './blur.ts';
import { SLIGHT } from './changes.ts';
import { ahead, disc, flat, gapBetween, heading } from './footprint.ts';
import type { Layout } from './layout.ts';
import { Thing } from './thing.ts';

const MOST_THINGS = FACULTY_LIMITS.things;
/** Between colours: for one thing seen twice, and for a thing and its description. */
const [SAME_COLOUR, DESCRIBED_COLOUR] = [0.08, 0.25];
/** What is flatter is a mark on the floor. */
const LEAST_HEIGHT = 0.03;

export class Structure {
  things: Thing[] = [];
  private count = 0;
  private readonly blur = new Blur();
  /** Those that have been out of view while something was moved, and so could be anywhere. */
  private readonly unwatched = new Set<Thing>();

  /** All but the coils, which are ties. */
  get solids(): Thing[] {
    return this.things.filter(({ isCoil }) => !isCoil);
  }

  see({ things: inView, pose }: Sensed, isChanging: boolean): void {
    this.blur.see(inView);
    const tracks = new Set(inView.map(({ track }) => track));
    for (const thing of this.things) {
      if (tracks.has(thing.seen.track)) continue;
      thing.isLost ||= thing.isMoving;
      thing.isInView = false;
      if (isChanging) this.unwatched.add(thing);
    }
    for (const seen of inView) {
      if (seen.size.z < LEAST_HEIGHT) continue;
      const thing = this.things.find((each) => each.seen.track === seen.track) ?? this.recognise(seen, pose);
      thing?.follow(seen, pose, this.blur.marginOf(seen));
      if (thing) this.unwatched.delete(thing);
    }
  }

  forget(thing: Thing): void {
    this.things = this.things.filter((each) => each !== thing);
    for (const other of this.things) if (other.tiedTo === thing) other.tiedTo = undefined;
  }

  withId(id: number): Thing | undefined {
    return this.things.find((thing) => thing.id === id);
  }

  /** The nearest in colour, or else the first that was seen. */
  described({ shape, color }: Description): Thing | undefined {
    const offBy = ({ seen }: Thing): number =>
      color ? distance(seen.color, vector(color[0]!, color[1]!, color[2]!)) : 0;
    return minBy(
      this.things.filter((thing) => thing.seen.shape === shape && offBy(thing) < DESCRIBED_COLOUR),
      offBy,
    );
  }

  /** Two things that the ends of one coil touch, and that are not yet known to be tied. */
  freshTie(): [Thing, Thing] | undefined {
    const loose = this.solids.filter(({ tiedTo }) => tiedTo === undefined);
    for (const { place, facing, seen } of this.things.filter(({ isCoil }) => isCoil)) {
      const [one, other] = [0.5, -0.5].map((share) => {
        const end = disc(ahead(place, heading(facing), share * seen.size.x), 0);
        return loose.find((thing) => Math.abs(gapBetween(end, thing.piece())) < SLIGHT);
      });
      if (one && other && one !== other) return [one, other];
    }
    return undefined;
  }

  /** Until they are seen to swing, both are taken to be at rest. */
  tie([one, other]: readonly [Thing, Thing]): void {
    [one.tiedTo, other.tiedTo] = [other, one];
    for (const end of [one, other]) end.rest ??= flat(end.place);
  }

  layout(): Layout {
    return this.solids.map((thing) => thing.piece());
  }

  /** A thing that looks the same is another one, if that cannot have got here. */
  private recognise(seen: Seen, pose: Frame): Thing | undefined {
    const place = pose.worldPlace(seen.place);
    const margin = this.blur.marginOf(seen);
    const alike = this.things.filter(
      (thing) =>
        !thing.isInView &&
        thing.seen.shape === seen.shape &&
        distance(thing.seen.color, seen.color) < SAME_COLOUR + margin &&
        (thing.isCoil || Math.abs(lengthOf(thing.seen.size) - lengthOf(seen.size)) < 0.05 + margin) &&
        (thing.isLost || thing.isRestless || this.unwatched.has(thing) || distance(thing.place, place) < 0.3),
    );
    const known = minBy(alike, (thing) => distance(thing.place, place));
    if (known || this.things.length === MOST_THINGS) return known;
    this.things.push(new Thing(++this.count, seen));
    return this.things.at(-1);
  }
}
