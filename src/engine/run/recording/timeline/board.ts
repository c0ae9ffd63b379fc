/** The order of the lanes: what tells the story of a run comes first, and what never changes comes last. */
import { sortBy } from 'es-toolkit';
import { countBelow } from '../../../terms/ascending.ts';
import type { Recording } from '../recording.ts';
import { DriveLanes } from './drive-lanes.ts';
import type { Lane } from './lane.ts';
import { Lanes } from './lanes.ts';

/** The first has no heading, and is never folded. */
const SECTIONS = ['Agent', 'Facts', 'More drives', 'Reasoning', 'Self-monitoring', 'States', 'Constant facts'] as const;
export type Section = (typeof SECTIONS)[number];

export interface Outlook {
  /** Only lanes whose titles have all these words. While there are any, nothing is folded. */
  readonly filter: string;
  readonly folded: readonly Section[];
  readonly showsSimulated: boolean;
}

/** A lane, or with no `lane` the heading of a section. Rows are measured in units, of which a plot takes two. */
export interface Slot {
  readonly key: string;
  readonly section: Section;
  readonly lane: Lane | undefined;
  readonly top: number;
  readonly height: number;
  /** Of a heading: how many lanes it has, and whether they are hidden. */
  readonly count: number;
  readonly isFolded: boolean;
}

const LEADING_DRIVES = 3;

export class Layout {
  readonly slots: Slot[] = [];
  /** Those of folded sections too. */
  readonly lanes: { readonly lane: Lane; readonly section: Section }[] = [];
  height = 0;
  private readonly tops: number[] = [];

  constructor(all: readonly Lane[], { filter, folded, showsSimulated }: Outlook) {
    const terms = termsOf(filter);
    const sections = new Map<Section, Lane[]>(SECTIONS.map((section) => [section, []]));
    let drives = 0;
    for (const lane of all) {
      const title = lane.title.toLowerCase();
      if (lane.shown(showsSimulated).length === 0 || !terms.every((term) => title.includes(term))) continue;
      sections.get(lane.kind === 'drive' && drives++ >= LEADING_DRIVES ? 'More drives' : sectionOf(lane))?.push(lane);
    }
    for (const [section, lanes] of sections) {
      const isFolded = terms.length === 0 && folded.includes(section);
      if (lanes.length > 0 && section !== 'Agent') this.place(section, undefined, lanes.length, isFolded);
      for (const lane of sortBy(lanes, [({ interest }) => -interest, ({ varies }) => Number(!varies)])) {
        this.lanes.push({ lane, section });
        if (!isFolded) this.place(section, lane, 0, false);
      }
    }
  }

  /** Those that touch the units from `top` up to `bottom`, and the position of the first. */
  between(top: number, bottom: number): [first: number, slots: Slot[]] {
    const first = Math.max(0, countBelow(this.tops, top + 1) - 1);
    return [first, this.slots.slice(first, countBelow(this.tops, bottom))];
  }

  private place(section: Section, lane: Lane | undefined, count: number, isFolded: boolean): void {
    const height = lane?.isPlot && (section === 'Facts' || section === 'Self-monitoring') ? 2 : 1;
    this.slots.push({ key: lane?.key ?? section, section, lane, top: this.height, height, count, isFolded });
    this.tops.push(this.height);
    this.height += height;
  }
}

function sectionOf({ kind, varies, interest }: Lane): Section {
  if (kind === 'fact') return varies || interest > 0 ? 'Facts' : 'Constant facts';
  return (
    { drive: 'Agent', agent: 'Agent', reasoning: 'Reasoning', state: 'States', load: 'Self-monitoring' } as const
  )[kind];
}

export function termsOf(text: string): string[] {
  return text.toLowerCase().split(/\s+/).filter(Boolean);
}

/** The lanes of one recording. It keeps its last layout, since most questions only move in time. */
class Board {
  private readonly drives = new DriveLanes();
  private readonly lanes: Lanes;
  private laidOut: { readonly version: string; readonly layout: Layout } | undefined;
  private endSeq = -1;

  constructor(private readonly recording: Recording) {
    this.lanes = recording.store.index(Lanes);
  }

  catchUp(): this {
    if (this.endSeq !== this.recording.store.endSeq) this.drives.catchUp(this.recording);
    this.endSeq = this.recording.store.endSeq;
    return this;
  }

  lane(key: string): Lane | undefined {
    return this.lanes.byKey.get(key) ?? this.drives.byKey.get(key);
  }

  layout(outlook: Outlook): Layout {
    const version = JSON.stringify([outlook, this.lanes.version, this.drives.byKey.size]);
    if (this.laidOut?.version !== version) {
      const all = [...this.drives.byKey.values(), ...this.lanes.byKey.values()];
      this.laidOut = { version, layout: new Layout(all, outlook) };
    }
    return this.laidOut.layout;
  }
}

const boards = new WeakMap<Recording, Board>();

export function boardOf(recording: Recording): Board {
  const board = boards.get(recording) ?? new Board(recording);
  boards.set(recording, board);
  return board.catchUp();
}
