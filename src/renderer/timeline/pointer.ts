/** The pointer and the wheel over the ruler and the lanes. */
import { clamp } from 'es-toolkit';
import { create } from 'zustand';
import { seek } from '../recording/cursor.ts';
import type { Spot } from './paint.ts';
import { timeAt } from './scale.ts';
import { pan, shownRange, zoom } from './view.ts';

interface Hover {
  readonly surface: HTMLElement;
  readonly spot: Spot;
  readonly x: number;
  readonly y: number;
}

interface Painted {
  /** Finds what was painted at a point. */
  readonly spotAt: (x: number, y: number) => Spot | undefined;
  readonly onOpen: (spot: Spot) => void;
}

export const useHover = create<{ hover: Hover | null }>(() => ({ hover: null }));

const DRAG_PX = 3;
const MIDDLE_BUTTON = 1;
/** A notch of a wheel is about 100 px. */
const PX_PER_DOUBLING = 240;

/** `surface` spans the time that is shown. Over one with nothing painted on it, the wheel zooms. */
export function listen(surface: HTMLElement, painted?: Painted): () => void {
  const done = new AbortController();
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    handle: (event: HTMLElementEventMap[Type]) => void,
  ): void => surface.addEventListener(type, handle, { signal: done.signal, passive: false });
  const timeOf = ({ clientX }: MouseEvent): number => {
    const { left, width } = surface.getBoundingClientRect();
    return timeAt({ ...shownRange(), width }, clamp(clientX - left, 1, width - 1));
  };
  const spotOf = ({ clientX, clientY }: MouseEvent): Spot | undefined => {
    const { left, top } = surface.getBoundingClientRect();
    return painted?.spotAt(clientX - left, clientY - top);
  };
  const hover = (event?: MouseEvent): void => {
    const spot = event && spotOf(event);
    surface.toggleAttribute('data-over-item', spot !== undefined);
    useHover.setState({ hover: event && spot ? { surface, spot, x: event.clientX, y: event.clientY } : null });
  };
  let press: { x: number; readonly isPan: boolean; isDrag: boolean } | undefined;
  on('pointerdown', (event) => {
    if (event.button > MIDDLE_BUTTON) return;
    surface.setPointerCapture(event.pointerId);
    press = { x: event.clientX, isPan: event.shiftKey || event.button === MIDDLE_BUTTON, isDrag: false };
    hover();
  });
  on('pointermove', (event) => {
    if (press === undefined) return hover(event);
    press.isDrag ||= Math.abs(event.clientX - press.x) > DRAG_PX;
    if (!press.isDrag) return;
    if (press.isPan) pan((press.x - event.clientX) / surface.clientWidth);
    else seek(timeOf(event));
    press.x = event.clientX;
  });
  on('pointerup', (event) => {
    if (press === undefined || press.isDrag || press.isPan) return;
    const spot = spotOf(event);
    if (spot) painted?.onOpen(spot);
    else seek(timeOf(event));
  });
  on('lostpointercapture', () => (press = undefined));
  on('pointerleave', () => hover());
  on('wheel', (event) => {
    const { deltaX, deltaY, shiftKey, ctrlKey, metaKey } = event;
    hover();
    if (shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) pan((deltaX || deltaY) / surface.clientWidth);
    else if (painted === undefined || ctrlKey || metaKey) zoom(2 ** (-deltaY / PX_PER_DOUBLING), timeOf(event));
    else return;
    event.preventDefault();
  });
  return () => (done.abort(), hover());
}
