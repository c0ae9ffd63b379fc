/** Keeps the pinned positions in step with their file. An example's are held in memory until it is copied. */
import { basename } from 'pathe';
import { create } from 'zustand';
import type { Point } from '../../engine/analysis/graph/drawing.ts';
import type { NodeKey } from '../../engine/analysis/graph/graph.ts';
import { NO_PINS, pinsFileOf, printPins, readPins, type Pins } from '../../engine/analysis/graph/pins.ts';
import type { View } from '../../engine/analysis/graph/views.ts';
import { useAnalysis } from '../analysis/analysis.ts';
import { exampleAt } from '../connection/environment.ts';
import { host } from '../connection/host.ts';
import { attempt } from '../shell/notices.ts';
import { inTurn } from '../workspace/turns.ts';
import { currentPath, useWorkspace } from '../workspace/workspace.ts';

export const usePins = create<{ readonly file: string; readonly pins: Pins }>(() => ({ file: '', pins: NO_PINS }));

/** Changes that are shown and not yet written, which what is read meanwhile must not undo. */
let unwritten = 0;

export function followPins(): void {
  useAnalysis.subscribe(({ seed }) => {
    const { file: previous, pins } = usePins.getState();
    if (seed === '' || pinsFileOf(seed) === previous) return;
    const file = pinsFileOf(seed);
    const isCopy = currentPath(previous) === file;
    usePins.setState({ file, pins: isCopy ? pins : NO_PINS });
    if (isCopy && printPins(pins) !== printPins(NO_PINS)) changePins(() => pins);
    else pinsChanged(file);
  });
}

/** Reads the file again, if `path` is that of the pins. */
export function pinsChanged(path: string): boolean {
  if (path !== usePins.getState().file) return false;
  const load = async (): Promise<void> => {
    const { pins } = readPins((await host().readFile(path))?.text ?? '');
    const shown = usePins.getState();
    if (shown.file === path && unwritten === 0 && printPins(pins) !== printPins(shown.pins)) usePins.setState({ pins });
  };
  void attempt(`Cannot read ${basename(path)}`, inTurn(load), usePins);
  return true;
}

/** Without a point, it unpins. */
export function pin(view: View, key: NodeKey, point?: Point): void {
  changePins((pins) => {
    const places = new Map(pins[view]);
    if (point === undefined) places.delete(key);
    else places.set(key, { x: Math.round(point.x), y: Math.round(point.y) });
    return { ...pins, [view]: places };
  });
}

/** The change is made to the file as it then stands, so that it undoes nobody else's. */
export function changePins(change: (pins: Pins) => Pins): void {
  const { file, pins } = usePins.getState();
  usePins.setState({ pins: change(pins) });
  if (exampleAt(useWorkspace.getState().folder) !== undefined) return;
  const save = async (): Promise<void> => {
    const { text: before = '', version = null } = (await host().readFile(file)) ?? {};
    const found = readPins(before);
    if (found.isDamaged) throw new Error('it is damaged. Mend or delete it, and positions will be kept again');
    const text = printPins(change(found.pins));
    if (text === printPins(found.pins)) return;
    if ((await host().saveFile({ path: file, text, version })) === null) throw new Error('it has just changed');
  };
  unwritten++;
  void attempt(`Cannot save to ${basename(file)}`, inTurn(save), usePins).then(() => unwritten--);
}
