import { Track, type Item } from './track.ts';

/** How an item is drawn. The tracks of a lane are drawn in this order, so what went wrong lies on top. */
export const LOOKS = [
  'fact',
  'state',
  'denied',
  'drive',
  'stalled',
  'goal',
  'prediction',
  'decision',
  'command',
  'probe',
  'change',
  'learned',
  'phased',
  'compacted',
  'restored',
  'shed',
  'lowered',
  'raised',
  'success',
  'deleted',
  'warning',
  'failure',
] as const;
export type Look = (typeof LOOKS)[number];

export interface Layer {
  readonly look: Look;
  readonly isSimulated: boolean;
  readonly track: Track;
}

/** What a fact is about. */
export interface Topic {
  readonly object: string;
  readonly attribute: string;
}

export type LaneKind = 'drive' | 'agent' | 'fact' | 'reasoning' | 'state' | 'load';

/** Past this many values at once, the rest are not compared. */
const MOST_AT_ONCE = 16;

export class Lane {
  readonly layers: Layer[] = [];
  /** It has had a value that it did not begin with. */
  varies = false;
  /** 2 if a drive asks for it, 1 if it is predicted or wanted, and else 0. */
  interest = 0;
  private first: { readonly startUs: number; readonly texts: string[] } | undefined;

  constructor(
    readonly key: string,
    readonly kind: LaneKind,
    readonly title: string,
    readonly topic?: Topic,
  ) {}

  get isPlot(): boolean {
    return this.layers.some(({ track, isSimulated }) => track.dimensions > 0 && !isSimulated);
  }

  shown(showsSimulated: boolean): Layer[] {
    return this.layers.filter(({ isSimulated }) => showsSimulated || !isSimulated);
  }

  trackOf(look: Look, isSimulated: boolean, dimensions: number): Track {
    for (const layer of this.layers) {
      const { track } = layer;
      if (layer.look === look && layer.isSimulated === isSimulated && track.dimensions === dimensions) return track;
    }
    const track = new Track(dimensions);
    this.layers.push({ look, isSimulated, track });
    this.layers.sort((a, b) => LOOKS.indexOf(a.look) - LOOKS.indexOf(b.look));
    return track;
  }

  /** A fact comes once for each group that it is passed on to, and counts once. */
  observe(look: Look, item: Item): void {
    const track = this.trackOf(look, false, item.values.length);
    const text = item.label || item.values.join(' ');
    for (let at = track.length - 1; track.starts[at] === item.startUs && at >= track.length - MOST_AT_ONCE; at--) {
      if (track.textAt(at) === text) return;
    }
    track.add(item);
    if (this.varies) return;
    const { startUs, texts } = (this.first ??= { startUs: item.startUs, texts: [] });
    if (item.startUs !== startUs) this.varies = !texts.includes(text);
    else if (texts.push(text) > MOST_AT_ONCE) this.varies = true;
  }
}
