/** The colours, shapes and lettering of the timeline's canvas. */
import type { Look } from '../../engine/run/recording/timeline/lane.ts';

const COLOURS = [
  'fact',
  'state',
  'drive',
  'goal',
  'prediction',
  'model',
  'command',
  'program',
  'requirement',
  'accent',
  'success',
  'warning',
  'error',
  'muted',
  'text',
  'border',
] as const;
export type Colour = (typeof COLOURS)[number];
export type Palette = ReadonlyMap<Colour, string>;

interface Mark {
  readonly colour: Colour;
  /** About its centre. Each look has a shape of its own, so none is told by colour alone. */
  readonly shape: Path2D;
  readonly isFilled: boolean;
}

const mark = (colour: Colour, path: string, isFilled: boolean): Mark => ({ colour, shape: new Path2D(path), isFilled });
const RING = 'M-3 0a3 3 0 1 0 6 0a3 3 0 1 0 -6 0';

export const MARKS: Readonly<Record<Look, Mark>> = {
  fact: mark('fact', RING, true),
  state: mark('state', RING, true),
  denied: mark('muted', RING, false),
  drive: mark('drive', RING, true),
  stalled: mark('warning', RING, false),
  prediction: mark('prediction', RING, false),
  goal: mark('goal', 'M-2 5V-5L4 -2.5L-2 0', false),
  decision: mark('model', 'M0 -4.5L4.5 0L0 4.5L-4.5 0Z', true),
  command: mark('command', 'M1.5 -6L-4 1H-0.5L-1.5 6L4 -1H0.5Z', true),
  probe: mark('muted', 'M-2 -2H2V2H-2Z', true),
  change: mark('accent', 'M-3.5 -3.5H3.5V3.5H-3.5Z', false),
  learned: mark('accent', 'M0 -6L1.7 -1.7L6 0L1.7 1.7L0 6L-1.7 1.7L-6 0L-1.7 -1.7Z', true),
  phased: mark('muted', 'M-4 -3H4L0 4Z', false),
  compacted: mark('model', 'M-5 -4L-1 0L-5 4M5 -4L1 0L5 4', false),
  restored: mark('muted', 'M-1.5 -4L-5.5 0L-1.5 4M1.5 -4L5.5 0L1.5 4', false),
  shed: mark('warning', 'M0 -5V0M-2.5 -3A4 4 0 1 0 2.5 -3', false),
  lowered: mark('success', 'M0 -5V5M-3.5 1.5L0 5L3.5 1.5', false),
  raised: mark('warning', 'M0 5V-5M-3.5 -1.5L0 -5L3.5 -1.5', false),
  success: mark('success', 'M-4 0L-1 3.5L4.5 -3.5', false),
  deleted: mark('muted', `${RING}M-4.5 4.5L4.5 -4.5`, false),
  warning: mark('warning', 'M0 -4.5L5 4H-5Z', true),
  failure: mark('error', 'M-3.5 -3.5L3.5 3.5M3.5 -3.5L-3.5 3.5', false),
};

/** For x, y, z and w. */
export const COMPONENT_COLOURS: readonly Colour[] = ['fact', 'state', 'requirement', 'program'];

/** A canvas does not understand `light-dark()`, so the page works each colour out. */
export function paletteOf(element: HTMLElement): Palette {
  return new Map(
    COLOURS.map((colour) => {
      element.style.color = `var(--${colour})`;
      return [colour, getComputedStyle(element).color];
    }),
  );
}

const DASHES = [3, 2];
const LEAST_TEXT_PX = 12;
/** No letter is narrower. */
const LETTER_PX = 3;

export class Pen {
  constructor(
    readonly context: CanvasRenderingContext2D,
    private readonly palette: Palette,
  ) {
    context.font = '11px "Inter Variable", system-ui, sans-serif';
    context.textBaseline = 'middle';
  }

  use(colour: Colour, alpha: number = 1, lineWidth: number = 1.5, isDashed: boolean = false): CanvasRenderingContext2D {
    const { context } = this;
    context.fillStyle = context.strokeStyle = this.palette.get(colour) ?? '';
    context.globalAlpha = alpha;
    context.lineWidth = lineWidth;
    context.setLineDash(isDashed ? DASHES : []);
    return context;
  }

  marks(look: Look, isSimulated: boolean, points: readonly (readonly [x: number, y: number])[]): void {
    const { colour, shape, isFilled } = MARKS[look];
    const context = this.use(colour, 1, isSimulated ? 1 : 1.75, isSimulated);
    for (const [x, y] of points) {
      context.translate(x, y);
      if (isFilled && !isSimulated) context.fill(shape);
      else context.stroke(shape);
      context.translate(-x, -y);
    }
  }

  /** Writes the first of `texts` that fits, or else the start of the last. Gives the width that it took. */
  write(texts: readonly string[], x: number, y: number, room: number, colour: Colour): number {
    if (room < LEAST_TEXT_PX || !texts[0]) return 0;
    const context = this.use(colour);
    const fits = (text: string): boolean => text.length * LETTER_PX <= room && context.measureText(text).width <= room;
    let text = texts.find(fits);
    const last = texts.at(-1) ?? '';
    for (let length = Math.min(last.length, Math.floor(room / 5)); text === undefined && length > 2; length--) {
      if (fits(`${last.slice(0, length)}…`)) text = `${last.slice(0, length)}…`;
    }
    if (text === undefined) return 0;
    context.fillText(text, x, y + 0.5);
    return context.measureText(text).width;
  }
}
