import { countBelow } from '../../../terms/ascending.ts';
import type { ObjectId } from '../../../terms/value.ts';
import { Column } from '../../../trace/columns.ts';
import type { TraceEvent } from '../../../trace/event.ts';
import type { Picture } from '../../../trace/picture.ts';
import type { IndexClass, TraceIndex } from '../../../trace/store.ts';
import type { Recording } from '../recording.ts';

class PictureIndex implements TraceIndex {
  readonly seqsByFaculty = new Map<ObjectId, Column>();

  add(event: TraceEvent): void {
    if (event.kind !== 'pictured') return;
    const seqs = this.seqsByFaculty.get(event.by) ?? new Column();
    this.seqsByFaculty.set(event.by, seqs);
    seqs.push(event.seq);
  }
}

/** The latest that the faculty with this label had shown by then. */
function pictureAt(
  { store, names }: Recording,
  label: string,
  atUs: number,
): { readonly faculty: string; readonly picture: Picture } | null {
  const [, seqs] = [...store.index(PictureIndex).seqsByFaculty].find(([id]) => names.nameOf(id) === label) ?? [];
  const event = seqs && store.event(seqs.at(countBelow(seqs.values, store.seqAfter(atUs)) - 1));
  return event?.kind === 'pictured' ? { faculty: event.faculty, picture: event.picture } : null;
}

export const FACULTY_QUERIES = { pictureAt };
export const FACULTY_INDEXES: readonly IndexClass[] = [PictureIndex];
