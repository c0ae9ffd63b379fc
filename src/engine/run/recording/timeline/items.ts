/** Single items of the timeline in words: those under the pointer, the next in a lane, and those that a search finds. */
import type { Location } from '../../../language/diagnostic.ts';
import { clipped } from '../../../language/wording.ts';
import type { ObjectId } from '../../../terms/value.ts';
import type { Sliced } from '../../sliced.ts';
import type { Recording } from '../recording.ts';
import { sentenceOf } from '../sentence.ts';
import { boardOf, termsOf, type Outlook, type Section } from './board.ts';
import { whyNotOf, type WhyNot } from './console-line.ts';
import type { Lane, Layer, Look } from './lane.ts';
import { castOf } from './recorded-lines.ts';
import type { Item } from './track.ts';

/** Where an item stands in the order of time. */
export interface Place extends Pick<Item, 'startUs' | 'seq'> {
  readonly lane: string;
}

export interface Told extends Place, Pick<Item, 'endUs' | 'values'> {
  readonly look: Look;
  readonly isSimulated: boolean;
  readonly sentence: string;
  readonly actor: { readonly name: string; readonly location: Location | null } | null;
  readonly whyNot: WhyNot | null;
}

export interface Found {
  readonly item: Told | null;
  readonly section: Section | null;
  /** Of the item among all that were found, from 1. */
  readonly position: number;
  readonly total: number;
}

/** A search finds items by these words too. */
const LOOK_WORDS: Readonly<Partial<Record<Look, string>>> = {
  failure: 'failed failure',
  success: 'met success',
  prediction: 'predicted prediction',
  denied: 'fact',
  stalled: 'drive',
};
/** All the countermeasures may move in one instant, and no zoom would tell them apart. */
const MOST_TOLD = 5;
const LONGEST_SENTENCE = 400;
const MOST_TERMS = 30;
const ITEMS_PER_SLICE = 1 << 14;

/** The last few of a series that start in a stretch of time, both ends counting, and how many there are. */
export function timelineItems(
  recording: Recording,
  { lane: key, look, isSimulated }: Pick<Told, 'lane' | 'look' | 'isSimulated'>,
  fromUs: number,
  toUs: number,
): { items: Told[]; total: number } {
  const lane = boardOf(recording).lane(key);
  const found = { items: new Array<Told>(), total: 0 };
  for (const layer of lane?.layers.filter((each) => each.look === look && each.isSimulated === isSimulated) ?? []) {
    const [from, to] = [layer.track.countUpTo(fromUs - 1), layer.track.countUpTo(toUs)];
    found.total += to - from;
    for (let at = Math.max(from, to - MOST_TOLD); at < to; at++) found.items.push(tell(recording, lane!, layer, at));
  }
  return found;
}

/** The item after a place in its lane, or with a `direction` of −1 the one before. */
export function timelineStep(
  recording: Recording,
  from: Place,
  direction: 1 | -1,
  showsSimulated: boolean,
): Told | null {
  const lane = boardOf(recording).lane(from.lane);
  const candidates = (lane?.shown(showsSimulated) ?? []).flatMap((layer) => {
    const at =
      direction > 0 ? layer.track.countBefore({ ...from, seq: from.seq + 1 }) : layer.track.countBefore(from) - 1;
    const item = layer.track.item(at);
    return item ? { layer, at, item } : [];
  });
  const [next] = candidates.sort((a, b) => direction * (a.item.startUs - b.item.startUs || a.item.seq - b.item.seq));
  return lane && next ? tell(recording, lane, next.layer, next.at) : null;
}

interface Match extends Place {
  readonly section: Section;
  readonly source: readonly [Lane, Layer, number];
}

/** The next item that has every word of `text` in its lane's title, its look, its label or its actor's name. Wraps. */
export function* timelineSearch(
  recording: Recording,
  outlook: Outlook,
  text: string,
  from: Place,
  direction: 1 | -1,
): Sliced<Found> {
  const { lanes } = boardOf(recording).layout(outlook);
  const matcher = new Matcher(termsOf(text).slice(0, MOST_TERMS), recording);
  const order = (a: Place, b: Place): number =>
    direction * (a.startUs - b.startUs || a.seq - b.seq || Number(a.lane > b.lane) - Number(a.lane < b.lane));
  let [next, first]: (Match | undefined)[] = [];
  let [total, passed, work] = [0, 0, 0];
  for (const [index, { lane, section }] of lanes.entries()) {
    for (const layer of lane.shown(outlook.showsSimulated)) {
      const { track, look } = layer;
      const known = matcher.termsIn(`${lane.title} ${LOOK_WORDS[look] ?? look}`);
      for (let at = 0; at < track.length; at++) {
        if (++work % ITEMS_PER_SLICE === 0) yield index / lanes.length;
        if (!matcher.matches(known, track.textAt(at), track.actors[at]!)) continue;
        const place = { lane: lane.key, startUs: track.starts[at]!, seq: track.seqs[at]! };
        const match: Match = { ...place, section, source: [lane, layer, at] };
        total++;
        if (first === undefined || order(match, first) < 0) first = match;
        if (order(match, from) <= 0) passed++;
        else if (next === undefined || order(match, next) < 0) next = match;
      }
    }
  }
  const [found, rank] = next ? [next, passed] : [first, 0];
  if (found === undefined) return { item: null, section: null, position: 0, total };
  const position = direction > 0 ? rank + 1 : total - rank;
  return { item: tell(recording, ...found.source), section: found.section, position, total };
}

/** A set of terms is a bit for each. */
class Matcher {
  private readonly all: number;
  private readonly ofActors = new Map<ObjectId, number>();
  private last = { label: '', terms: 0 };

  constructor(
    private readonly terms: readonly string[],
    private readonly recording: Recording,
  ) {
    this.all = 2 ** terms.length - 1;
  }

  termsIn(text: string): number {
    const lower = text.toLowerCase();
    return this.terms.reduce((bits, term, index) => (lower.includes(term) ? bits | (1 << index) : bits), 0);
  }

  matches(known: number, label: string, actor: ObjectId): boolean {
    if (this.last.label !== label) this.last = { label, terms: this.termsIn(label) };
    if (!this.ofActors.has(actor)) this.ofActors.set(actor, this.termsIn(this.recording.names.nameOf(actor) ?? ''));
    return (known | this.last.terms | (this.ofActors.get(actor) ?? 0)) === this.all;
  }
}

function tell(recording: Recording, lane: Lane, { look, isSimulated, track }: Layer, at: number): Told {
  const { startUs, endUs, seq, values, label, actor: id } = track.item(at)!;
  const event = recording.store.event(seq);
  const actor = recording.names.describe(id, event?.atUs);
  const isState = look === 'drive' || look === 'stalled';
  const said =
    event && !isState ? sentenceOf(recording, event, actor?.name ?? '') : `The drive ${lane.title}: ${label}.`;
  const whyNot =
    look === 'stalled' ? { name: actor?.name, atUs: startUs } : event && whyNotOf(event, castOf(recording));
  return {
    lane: lane.key,
    startUs,
    endUs,
    seq,
    values,
    look,
    isSimulated,
    sentence: clipped(said, LONGEST_SENTENCE),
    actor: actor ? { name: actor.name, location: actor.location } : null,
    whyNot: whyNot ?? null,
  };
}
