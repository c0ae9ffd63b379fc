/** How saliency carries over from one group to another, and how a change spreads through markers. */
import { clamp } from '../terms/control.ts';
import type { Executive } from './executive.ts';
import { namedBy } from './markers.ts';
import type { MemoryObject } from './object.ts';
import { AT_ONCE } from './scheduler.ts';
import type { View } from './view.ts';

/** Keeps a saliency on the same side of the threshold. */
export function scaleSaliency(sln: number, sourceThr: number, targetThr: number): number {
  if (sln === 0) return targetThr;
  return clamp(sourceThr === 0 ? targetThr + sln : scaleChange(sln, sourceThr, targetThr), 0, 1);
}

function scaleChange(change: number, sourceThr: number, targetThr: number): number {
  return sourceThr === 0 || targetThr === 0 ? change : (change * targetThr) / sourceThr;
}

function passesOn(object: MemoryObject, change: number): boolean {
  const threshold = object.members.at(-1);
  return typeof threshold === 'number' && Math.abs(change) > threshold;
}

/**
 * The change reaches an object's markers, and a marker's objects, if it exceeds its `psln_thr`. It spreads from those
 * when their own hosts apply it. One without a view has no host to do that, so it passes the change on at once.
 */
export function propagateSaliency(executive: Executive, source: View, change: number): void {
  if (!passesOn(source.object, change)) return;
  const sourceThr = source.host.slnThr;
  const reached = new Set([source.object]);
  for (const object of reached) {
    const spreadsNow = object === source.object || (object.views.length === 0 && passesOn(object, change));
    if (!spreadsNow) continue;
    const neighbours = [...(object.cls.isMarker ? namedBy(object) : []), ...executive.objects.markers.of(object)];
    for (const neighbour of neighbours) if (neighbour !== executive.root && !neighbour.dead) reached.add(neighbour);
  }
  reached.delete(source.object);
  executive.scheduler.schedule(AT_ONCE, () => {
    for (const view of [...reached].flatMap(({ views }) => views)) {
      view.mod('sln', scaleChange(change, sourceThr, view.host.slnThr));
    }
  });
}
