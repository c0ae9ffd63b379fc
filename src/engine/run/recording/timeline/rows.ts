/** What the timeline draws: the rows on the screen, each summed up at the screen's resolution. */
import { clamp } from 'es-toolkit';
import { printNumber } from '../../../terms/print.ts';
import { ObjectValue, type ObjectId } from '../../../terms/value.ts';
import { PLOTS } from '../load/lanes.ts';
import type { Recording } from '../recording.ts';
import { boardOf, type Outlook, type Slot } from './board.ts';
import type { Lane, LaneKind, Look, Topic } from './lane.ts';
import type { Bucket, Item, Resolution, Track } from './track.ts';

export interface RowHead extends Omit<Slot, 'lane'> {
  readonly title: string;
  readonly kind: LaneKind | 'section';
  readonly topic: Topic | null;
  /** Among all rows, from 0. */
  readonly position: number;
}

export interface Series {
  readonly look: Look;
  readonly isSimulated: boolean;
  readonly buckets: readonly Bucket[];
}

export interface Row extends RowHead {
  /** The least and greatest number of the whole run, so that panning never rescales a plot. */
  readonly scale: readonly [number, number] | null;
  readonly series: readonly Series[];
}

export interface Sheet {
  readonly rows: readonly Row[];
  readonly bucketUs: number;
  /** Of all rows. */
  readonly height: number;
  readonly count: number;
}

export interface Frame extends Resolution {
  readonly top: number;
  readonly bottom: number;
  /** The label of what is selected. */
  readonly selected: string | null;
}

const MOST_BUCKETS = 8192;
const MOST_UNITS = 400;
const READING_DIGITS = 4;

export function timelineRows(recording: Recording, outlook: Outlook, frame: Frame): Sheet {
  const layout = boardOf(recording).layout(outlook);
  const [first, slots] = layout.between(frame.top, Math.min(frame.bottom, frame.top + MOST_UNITS));
  const highlighted = frame.selected === null ? [] : idsOf(recording, frame.selected);
  const rows = rowsOf(slots, first, frame, { showsSimulated: outlook.showsSimulated, highlighted });
  return { rows, bucketUs: frame.bucketUs, height: layout.height, count: layout.slots.length };
}

/** `first` is the position of the first of the slots among all rows. */
export function rowsOf(
  slots: readonly Slot[],
  first: number,
  frame: Resolution,
  { showsSimulated, highlighted }: { showsSimulated: boolean; highlighted: readonly ObjectId[] },
): Row[] {
  if (!(frame.bucketUs >= 1 && (frame.toUs - frame.fromUs) / frame.bucketUs <= MOST_BUCKETS)) {
    throw new Error(`a timeline has at most ${MOST_BUCKETS} buckets, of 1 µs or more`);
  }
  return slots.map((slot, index): Row => {
    const layers = slot.lane?.shown(showsSimulated) ?? [];
    const extents = layers.flatMap(({ track }) => track.extent().flat());
    if (slot.lane?.kind === 'load') extents.push(0, PLOTS.find(({ title }) => title === slot.key)?.full ?? 0);
    return {
      ...headOf(slot, first + index),
      scale: extents.length > 0 ? [Math.min(...extents), Math.max(...extents)] : null,
      series: layers.map(({ track, ...layer }) => ({ ...layer, buckets: track.summarise(frame, highlighted) })),
    };
  });
}

/** The row that lies `steps` below that of `key`, or as far as there are rows. An unknown key gives the first. */
export function timelineRow(recording: Recording, outlook: Outlook, key: string | null, steps: number): RowHead | null {
  const { slots } = boardOf(recording).layout(outlook);
  const from = slots.findIndex((slot) => slot.key === key);
  const position = from < 0 ? 0 : clamp(from + steps, 0, slots.length - 1);
  return slots[position] ? headOf(slots[position], position) : null;
}

/** What was known in each lane at that time, by its key. A lane with no such fact is left out. */
export function timelineReadings(recording: Recording, keys: readonly string[], atUs: number): Record<string, string> {
  const board = boardOf(recording);
  return Object.fromEntries(
    keys.flatMap((key) => {
      const reading = readingOf(board.lane(key), atUs);
      return reading === undefined ? [] : [[key, reading]];
    }),
  );
}

function readingOf(lane: Lane | undefined, atUs: number): string | undefined {
  const known = lane?.layers.filter(({ look }) => look === 'fact' || look === 'denied') ?? [];
  const [item] = known
    .flatMap(({ track }) => (lane?.kind === 'load' ? sampleAt(track, atUs) : factAt(track, atUs)) ?? [])
    .sort((a, b) => b.startUs - a.startUs);
  return item && (item.values.map((value) => printNumber(value, READING_DIGITS)).join(', ') || item.label);
}

function factAt(track: Track, atUs: number): Item | undefined {
  const item = track.item(track.countUpTo(atUs) - 1);
  return item && item.endUs >= atUs ? item : undefined;
}

/** A sample is known once the time that it describes is over. */
function sampleAt(track: Track, atUs: number): Item | undefined {
  const count = track.countUpTo(atUs);
  return [track.item(count - 1), track.item(count - 2)].find((item) => item && item.endUs <= atUs);
}

function headOf({ lane, ...slot }: Slot, position: number): RowHead {
  return {
    ...slot,
    position,
    title: lane?.title ?? slot.section,
    kind: lane?.kind ?? 'section',
    topic: lane?.topic ?? null,
  };
}

/** A program acts through its instances. */
function idsOf({ names, program }: Recording, label: string): ObjectId[] {
  const id = names.idOf(label);
  if (id === undefined) return [];
  const { definitions = [] } = program ?? {};
  const isProgram = definitions[id]?.object.cls.role?.endsWith('pgm') === true;
  const runsIt = ({ cls, members: [code] }: ObjectValue): boolean =>
    cls.role === 'ipgm' && code instanceof ObjectValue && code.id === id;
  return [id, ...(isProgram ? definitions.flatMap(({ object }) => (runsIt(object) ? object.id : [])) : [])];
}
