/** How each learned state and model fared, so that its standing at any time is a binary search away. */
import type { ObjectId } from '../../../terms/value.ts';
import { countBelow } from '../../../terms/ascending.ts';
import { Column } from '../../../trace/columns.ts';
import type { DeletionReason, EventOf, TraceEvent } from '../../../trace/event.ts';
import { membersIn } from '../../../trace/fact-words.ts';
import type { TraceIndex } from '../../../trace/store.ts';
import { Rating } from '../../../reasoning/model.ts';

export interface RatingAt {
  readonly atUs: number;
  readonly strength: number;
  readonly cnt: number;
  readonly sr: number;
}

export class Career {
  readonly seq: number;
  readonly atUs: number;
  readonly name: string;
  readonly text: string;
  end: { readonly seq: number; readonly atUs: number; readonly reason: DeletionReason } | undefined;
  /** Those of a model start with the rating that it was learned with. */
  private readonly ratings = { atUs: new Column(), strength: new Column(), cnt: new Column(), sr: new Column() };
  private readonly phases: { readonly atUs: number; readonly isOut: boolean }[] = [];

  constructor({ seq, atUs, name, text }: EventOf<'learned'>) {
    [this.seq, this.atUs, this.name, this.text] = [seq, atUs, name, text];
    const [cls, ...members] = membersIn(text);
    const [strength = 0, cnt = 0, sr = 0] = members.slice(Rating.STRENGTH).map(Number);
    if (cls === 'mdl') this.rate({ atUs, strength, cnt, sr });
  }

  hear(event: TraceEvent): void {
    const { seq, atUs, kind } = event;
    if (kind === 'rated') this.rate(event);
    else if (kind === 'deleted') this.end ??= { seq, atUs, reason: event.reason };
    else if (kind === 'phased-in' || kind === 'phased-out') this.phases.push({ atUs, isOut: kind === 'phased-out' });
  }

  /** How many ratings it had had once the work of that instant was done. */
  ratingsBy(atUs: number): number {
    return countBelow(this.ratings.atUs.values, atUs + 1);
  }

  rating(index: number): RatingAt | undefined {
    if (index < 0 || index >= this.ratings.atUs.length) return undefined;
    const { atUs, strength, cnt, sr } = this.ratings;
    return { atUs: atUs.at(index)!, strength: strength.at(index)!, cnt: cnt.at(index)!, sr: sr.at(index)! };
  }

  isPhasedOutAt(atUs: number): boolean {
    return this.phases.findLast((phase) => phase.atUs <= atUs)?.isOut ?? false;
  }

  isDeletedAt(atUs: number): boolean {
    return this.end !== undefined && this.end.atUs <= atUs;
  }

  private rate({ atUs, strength, cnt, sr }: RatingAt): void {
    this.ratings.atUs.push(atUs);
    this.ratings.strength.push(strength);
    this.ratings.cnt.push(cnt);
    this.ratings.sr.push(sr);
  }
}

export class LearningHistory implements TraceIndex {
  /** In the order in which the names first came. What is deleted and learned again has several careers under one. */
  readonly byName = new Map<string, Career[]>();
  private readonly alive = new Map<ObjectId, Career>();

  add(event: TraceEvent): void {
    if (event.kind === 'learned') {
      const career = new Career(event);
      this.alive.set(event.model, career);
      const earlier = this.byName.get(event.name);
      if (earlier) earlier.push(career);
      else this.byName.set(event.name, [career]);
    } else if ('model' in event && event.model !== undefined) {
      this.alive.get(event.model)?.hear(event);
      if (event.kind === 'deleted') this.alive.delete(event.model);
    }
  }

  /** The latest that had begun by then, or else the first. */
  careerOf(name: string, atUs: number): Career | undefined {
    const careers = this.byName.get(name);
    return careers?.findLast((career) => career.atUs <= atUs) ?? careers?.[0];
  }
}
