/** What the user can do in the timeline, by pointer, key or palette. */
import { xor } from 'es-toolkit';
import type { Section } from '../../engine/run/recording/timeline/board.ts';
import type { Place, Told } from '../../engine/run/recording/timeline/items.ts';
import type { Answer, Arguments, Query } from '../../protocol/recordings.ts';
import { explain } from '../explain/question.ts';
import { choose } from '../graph/gestures.ts';
import { ask } from '../recording/asker.ts';
import { seek, useCursor } from '../recording/cursor.ts';
import { useRecordings } from '../recording/recording.ts';
import { isMaximized } from '../shell/layout.ts';
import { attempt, notify } from '../shell/notices.ts';
import type { Spot } from './paint.ts';
import { bringIntoSight, changeOutlook, useView } from './view.ts';

type Asking = <Q extends Query>(query: Q, ...given: Arguments<Q>) => Promise<Answer<Q>>;

let turn: Promise<unknown> = Promise.resolve();

/** Each step starts from where the one before it ended, however fast the keys come. */
function inTurn(step: (ask: Asking) => Promise<unknown>): void {
  const open = useRecordings.getState().current?.open;
  if (!open?.isReady) return notify('info', 'Run a Masterplan first, or open a recording.');
  const asking: Asking = (query, ...given) => ask({ handle: open.handle, query, given });
  turn = turn.then(() => attempt('Cannot read the recording', step(asking)));
}

export function stepEvent(direction: 1 | -1): void {
  inTurn(async (asking) => {
    const { earlierUs, laterUs } = await asking('neighbours', useCursor.getState().atUs);
    const atUs = direction > 0 ? laterUs : earlierUs;
    if (atUs !== null) seek(atUs);
  });
}

export function stepFrame(direction: 1 | -1): void {
  inTurn(async () => {
    const period = useRecordings.getState().current?.open?.about?.settings.base_period;
    if (period === undefined) return;
    const frames = useCursor.getState().atUs / (2 * period);
    seek((direction > 0 ? Math.floor(frames) + 1 : Math.ceil(frames) - 1) * 2 * period);
  });
}

/** To the next time at which a lane has anything. */
export function stepInLane(lane: string, direction: 1 | -1, ifNone: string): void {
  inTurn(async (asking) => {
    const from = { lane, startUs: useCursor.getState().atUs, seq: direction > 0 ? Number.MAX_SAFE_INTEGER : -1 };
    const item = await asking('timelineStep', from, direction, false);
    if (item === null) notify('info', ifNone);
    else seek(item.startUs);
  });
}

export function stepRow(steps: number): void {
  inTurn(async (asking) => {
    const { outlook, row } = useView.getState();
    const next = await asking('timelineRow', outlook, row?.key ?? null, steps);
    useView.setState({ row: next, item: null });
  });
}

/** On a heading, it folds or unfolds. */
export function stepItem(direction: 1 | -1): void {
  inTurn(async (asking) => {
    const { outlook, row } = useView.getState();
    if (row === null) return stepRow(0);
    if (row.kind === 'section') return fold(row.section, direction < 0);
    const item = await asking('timelineStep', placeIn(row.key, direction), direction, outlook.showsSimulated);
    if (item !== null) focus(item);
  });
}

export function findNext(direction: 1 | -1): void {
  inTurn(async (asking) => {
    const { outlook, query, item: from, found: before } = useView.getState();
    if (query.trim() === '') return;
    const place = placeIn(before && from ? from.lane : '', direction);
    const { item, section, ...found } = await asking('timelineSearch', outlook, query, place, direction);
    if (useView.getState().query !== query) return;
    if (item !== null && section !== null) {
      fold(section, false);
      useView.setState({ row: await asking('timelineRow', useView.getState().outlook, item.lane, 0) });
      focus(item);
    }
    useView.setState({ found });
  });
}

/** One click: goes there, selects who acted, and asks why, unless the answer would end a maximised timeline. */
export function openSpot({ row, series, fromUs, toUs }: Spot): void {
  inTurn(async (asking) => {
    const { look, isSimulated } = series;
    const item = (await asking('timelineItems', { lane: row.key, look, isSimulated }, fromUs, toUs)).items.at(-1);
    if (item === undefined) return;
    const { series: _series, ...head } = row;
    useView.setState({ row: head, found: null });
    focus(item);
    if (!isMaximized('timeline')) askWhy(item);
    else if (item.actor !== null) choose(item.actor.name);
  });
}

/** For Enter. */
export function openFocused(asksWhyNot: boolean): void {
  inTurn(async () => {
    const { row, item } = useView.getState();
    if (row?.kind === 'section') fold(row.section);
    else if (item?.whyNot && asksWhyNot) explain({ kind: 'why-not', ...item.whyNot });
    else if (item) askWhy(item);
  });
}

export function askWhy({ seq, actor }: Told): void {
  if (actor !== null) choose(actor.name);
  explain({ kind: 'why', seq });
}

export function askWhyNotLearned(): void {
  explain({ kind: 'not-learned', atUs: useCursor.getState().atUs, ...useView.getState().row?.topic });
}

/** Without `isFolded`, it toggles. */
export function fold(section: Section, isFolded?: boolean): void {
  const { folded } = useView.getState().outlook;
  if (isFolded !== folded.includes(section)) changeOutlook({ folded: xor(folded, [section]) });
}

function focus(item: Told): void {
  seek(item.startUs);
  bringIntoSight(item.startUs);
  useView.setState({ item });
}

/** That of the focused item, or else just short of the cursor, so that a step finds what lies under it. */
function placeIn(lane: string, direction: 1 | -1): Place {
  const { item } = useView.getState();
  if (item?.lane === lane) return { lane, startUs: item.startUs, seq: item.seq };
  return { lane, startUs: useCursor.getState().atUs, seq: direction > 0 ? -1 : Number.MAX_SAFE_INTEGER };
}

// An item stays in focus only while the cursor is on it.
useCursor.subscribe(() => useView.getState().item && useView.setState({ item: null }));
