import { partsOf, type Value } from '../terms/value.ts';
import { MemoryObject } from './object.ts';

/** The objects that a marker names. */
export function namedBy(marker: MemoryObject): MemoryObject[] {
  const named = new Set<MemoryObject>();
  const visit = (value: Value): void => {
    if (value instanceof MemoryObject) named.add(value);
    else partsOf(value).forEach(visit);
  };
  marker.members.forEach(visit);
  return [...named];
}

/** Which markers name an object. Few Masterplans ever ask, so nothing is kept until one does. */
export class MarkerIndex {
  private markers: Map<MemoryObject, Set<MemoryObject>> | undefined;

  constructor(private readonly livingObjects: () => Iterable<MemoryObject>) {}

  of(object: MemoryObject): MemoryObject[] {
    if (this.markers === undefined) {
      this.markers = new Map();
      for (const living of this.livingObjects()) this.add(living);
    }
    return [...(this.markers.get(object) ?? [])];
  }

  add(object: MemoryObject): void {
    if (this.markers === undefined || !object.cls.isMarker) return;
    for (const named of namedBy(object)) this.markers.set(named, (this.markers.get(named) ?? new Set()).add(object));
  }

  remove(object: MemoryObject): void {
    if (this.markers === undefined || !object.cls.isMarker) return;
    for (const named of namedBy(object)) {
      const markers = this.markers.get(named);
      if (markers?.delete(object) === true && markers.size === 0) this.markers.delete(named);
    }
  }
}
