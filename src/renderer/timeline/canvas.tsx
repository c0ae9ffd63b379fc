import { useEffect, useLayoutEffect, useRef, useState, type ReactNode, type RefObject } from 'react';
import type { Sheet } from '../../engine/run/recording/timeline/rows.ts';
import { useTheme } from '../shell/theme.ts';
import { outline, paint, type Spot } from './paint.ts';
import { paletteOf, Pen, type Palette } from './pen.ts';
import { UNIT_PX, type Scale } from './scale.ts';
import { useView } from './view.ts';

interface Props {
  readonly sheet: Sheet;
  readonly scale: Scale;
  /** Is told what was painted where. */
  readonly onPaint: (spots: readonly Spot[]) => void;
}

/** It covers only the rows that were fetched, and scrolls with their titles. */
export function Canvas({ sheet, scale, onPaint }: Props): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const palette = usePalette(canvas);
  const item = useView((view) => view.item);
  const [first, last] = [sheet.rows[0], sheet.rows.at(-1)];
  const top = (first?.top ?? 0) * UNIT_PX;
  const height = last ? (last.top + last.height) * UNIT_PX - top : 0;
  const ratio = devicePixelRatio;
  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context || palette === undefined) return;
    context.reset();
    context.setTransform(ratio, 0, 0, ratio, 0, -top * ratio);
    const pen = new Pen(context, palette);
    const spots = paint(pen, sheet, scale);
    const isFocused = ({ row, series, fromUs, toUs }: Spot): boolean =>
      row.key === item?.lane &&
      series.look === item.look &&
      series.isSimulated === item.isSimulated &&
      item.startUs >= fromUs &&
      item.startUs <= toUs;
    const highlighted = spots.filter((spot) => spot.isHighlighted);
    outline(pen, highlighted, 1);
    outline(pen, spots.filter(isFocused), 2);
    onPaint(spots);
  }, [sheet, scale, palette, item, top, ratio, onPaint]);
  return (
    <canvas
      ref={canvas}
      aria-hidden
      width={Math.round(scale.width * ratio)}
      height={Math.round(height * ratio)}
      style={{ top, width: scale.width, height }}
    />
  );
}

function usePalette(element: RefObject<HTMLElement | null>): Palette | undefined {
  const [palette, setPalette] = useState<Palette>();
  useEffect(() => {
    const read = (): void => setPalette(element.current ? paletteOf(element.current) : undefined);
    read();
    return useTheme.subscribe(read);
  }, [element]);
  return palette;
}
