import type { ReactNode } from 'react';
import { createPortal } from 'react-dom';

const WIDTH_PX = 380;
const GAP_PX = 12;

/** Beside a point of the window, on the side where there is room. */
export function Tooltip({ x, y, children }: { x: number; y: number; children: ReactNode }): ReactNode {
  const left = Math.max(0, Math.min(x + GAP_PX, innerWidth - WIDTH_PX));
  const place = y > innerHeight / 2 ? { bottom: innerHeight - y + GAP_PX } : { top: y + GAP_PX };
  return createPortal(
    <div className="tooltip" role="tooltip" style={{ left, maxWidth: WIDTH_PX, ...place }}>
      {children}
    </div>,
    document.body,
  );
}
