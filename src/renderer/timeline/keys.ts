/** The keys that hold while the lanes have the keyboard. */
import type { KeyboardEvent } from 'react';
import type { TimelineCommand } from '../../protocol/timeline-commands.ts';
import { COMMAND_IDS, type CommandId } from '../../protocol/commands.ts';
import { execute } from '../commands/commands.ts';
import { askWhyNotLearned, findNext, openFocused, stepItem, stepRow } from './gestures.ts';
import { pan, useView } from './view.ts';

export const TIMELINE_KEYS: Readonly<Partial<Record<CommandId, string>>> = {
  findEvent: '/',
  filterLanes: 'F',
  zoomTimelineIn: '+',
  zoomTimelineOut: '-',
  fitTimeline: '0',
  toggleSimulated: 'I',
  previousEvent: ',',
  nextEvent: '.',
  previousFrame: '[',
  nextFrame: ']',
  seekStart: 'B',
  followEnd: 'E',
} satisfies Partial<Record<TimelineCommand, string>>;

const PAN_STEP = 0.2;
const PAGE_ROWS = 10;
/** W, A, S and D do what they do in Perfetto. */
const SPELLINGS: Readonly<Record<string, string>> = { '=': '+', W: '+', S: '-', ' ': 'ENTER' };
const MOVES: Readonly<Record<string, (hasShift: boolean) => void>> = {
  ARROWUP: () => stepRow(-1),
  ARROWDOWN: () => stepRow(1),
  PAGEUP: () => stepRow(-PAGE_ROWS),
  PAGEDOWN: () => stepRow(PAGE_ROWS),
  HOME: () => stepRow(Number.MIN_SAFE_INTEGER),
  END: () => stepRow(Number.MAX_SAFE_INTEGER),
  ARROWLEFT: (hasShift) => (hasShift ? pan(-PAN_STEP) : stepItem(-1)),
  ARROWRIGHT: (hasShift) => (hasShift ? pan(PAN_STEP) : stepItem(1)),
  A: () => pan(-PAN_STEP),
  D: () => pan(PAN_STEP),
  N: (hasShift) => findNext(hasShift ? -1 : 1),
  L: askWhyNotLearned,
  ENTER: openFocused,
  ESCAPE: () => useView.setState({ row: null, item: null }),
};

export function onTimelineKey(event: KeyboardEvent): void {
  const action = event.target === event.currentTarget ? actionOf(event) : undefined;
  if (action === undefined) return;
  event.preventDefault();
  action();
}

function actionOf({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): (() => void) | undefined {
  if (ctrlKey !== altKey || metaKey) return key === 'f' && !altKey ? () => execute('findEvent') : undefined;
  const name = SPELLINGS[key.toUpperCase()] ?? key.toUpperCase();
  const move = MOVES[name];
  if (move) return () => move(shiftKey);
  const command = COMMAND_IDS.find((id) => TIMELINE_KEYS[id] === name);
  return command && (() => execute(command));
}
