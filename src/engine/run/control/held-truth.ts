/**
 * Disturbs a world that is made of programs. Such a world keeps a truth as a bare `mk.val` with a `SYNC_HOLD` view,
 * and changes it by ending that view and injecting a successor for the next frame. A disturbance does the same.
 */
import type { Executive } from '../../executive/executive.ts';
import { Sync, View } from '../../executive/view.ts';
import { printValue } from '../../terms/print.ts';
import type { Change } from '../../trace/change.ts';
import { possessive } from '../../trace/fact-words.ts';
import { shownWords } from '../../trace/shown.ts';
import { fromShown } from '../../worlds/file/shown.ts';
import { Refusal, type Prepared } from './refusal.ts';

export function prepareSuccessor(
  executive: Executive,
  { thing, attribute, value }: Change & { kind: 'disturb' },
): Prepared {
  const { objects, memory, scheduler, deviceLink } = executive;
  const isAbout = ({ object: { cls, members }, sync }: View): boolean =>
    sync === Sync.HOLD &&
    cls.role === 'mk.val' &&
    members[0] === objects.labelled(thing) &&
    members[1] === objects.labelled(attribute);
  const living = (): View[] => [...objects.groups].flatMap(({ hosted }) => [...hosted].filter(isAbout));
  const [old] = living();
  const name = `${possessive(thing)} ${attribute}`;
  if (old === undefined) {
    throw new Refusal(
      `No device or held marker has ${name}. Give a command instead, or inject a fact as if it were sensed.`,
    );
  }
  const [subject = null, property = null, was = null] = old.object.members;
  const next = value === null ? undefined : fromShown(value, was, (label) => objects.labelled(label));
  if (next === undefined || (typeof next !== typeof was && was !== null)) {
    throw new Refusal(`${shownWords(value)} cannot take the place of ${printValue(was)} as ${name}.`);
  }
  const dueUs = deviceLink.frameEndUs;
  const succeed = (): void => {
    for (const view of living()) memory.end(view);
    for (const view of memory.comingHeld) if (isAbout(view)) memory.kill(view.object);
    const marker = objects.make('mk.val', subject, property, next);
    memory.inject(new View(marker, old.host, Sync.HOLD, dueUs, old.sln, old.res, null));
  };
  // In the frame's last instant, so that it overrules whatever the programs have decided by then.
  return { carryOut: () => scheduler.schedule(dueUs - 1, succeed) };
}
