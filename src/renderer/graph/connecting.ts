/** A line that is being drawn from one card to another, with the pointer or with the keys. */
import { useEffect, type PointerEvent as ReactPointerEvent } from 'react';
import { create } from 'zustand';
import type { Connection } from '../../engine/analysis/authoring/gesture.ts';
import type { Point } from '../../engine/analysis/graph/drawing.ts';
import type { GraphNode, NodeKey } from '../../engine/analysis/graph/graph.ts';
import { askOfSeed } from '../analysis/ask.ts';
import { notify } from '../shell/notices.ts';
import { showConnectionForm } from './forms.tsx';
import { menuAt, placeOfCard } from './menu.tsx';
import { NO_MASTERPLAN, performOrSay, refOf, whyBlocked, whyFixed } from './perform.ts';
import { currentScene } from './scene.ts';

type Verdict = Readonly<{ ways: readonly Connection[] } | { refusal: string }>;

interface Line {
  readonly source: GraphNode | null;
  /** In the window, while the line is dragged. Otherwise it ends at the selection. */
  readonly pointer: Point | null;
  readonly over: NodeKey | null;
  readonly verdicts: ReadonlyMap<NodeKey, Verdict>;
}

export const WAYS: Readonly<Record<Connection, string>> = {
  requirement: 'Requirement: it works only then',
  'anti-requirement': 'Anti-requirement: it fails then',
  member: 'Member of the state',
  cause: 'Cause: replace its left side',
  effect: 'Effect: replace its right side',
  reuse: 'Reuse: fire when it fires',
  goal: 'Goal of the drive',
  group: 'Move to the group',
};

const NO_LINE: Line = { source: null, pointer: null, over: null, verdicts: new Map() };

export const useLine = create<Line>(() => NO_LINE);

/** False if it cannot start, which is then said. */
export function startLine(source: GraphNode): boolean {
  const refusal = whyFixed(source) ?? whyBlocked();
  if (refusal === undefined) useLine.setState({ ...NO_LINE, source });
  else notify('info', refusal);
  return refusal === undefined;
}

export function cancelLine(): void {
  useLine.setState(NO_LINE);
}

/** A click on the handle leaves the line open, for a click on its target. */
export function dragLine(source: GraphNode, { button }: ReactPointerEvent): void {
  if (button !== 0 || !startLine(source)) return;
  const drag = new AbortController();
  const cardUnder = ({ clientX, clientY }: PointerEvent): NodeKey | null =>
    document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>('.graph .react-flow__node')?.dataset.id ?? null;
  const move = (event: PointerEvent): void => {
    if (useLine.getState().source === null) return drag.abort();
    useLine.setState({ pointer: { x: event.clientX, y: event.clientY }, over: cardUnder(event) });
  };
  const drop = (event: PointerEvent): void => {
    drag.abort();
    const key = event.type === 'pointerup' ? cardUnder(event) : null;
    if (key === source.key) useLine.setState({ pointer: null, over: null });
    else if (key === null) cancelLine();
    else void endLine(key, { x: event.clientX, y: event.clientY });
  };
  addEventListener('pointermove', move, drag);
  addEventListener('pointerup', drop, drag);
  addEventListener('pointercancel', drop, drag);
}

/** Where the line can mean several things, a menu at `point` asks which. */
export async function endLine(key: NodeKey, point = placeOfCard(key)): Promise<void> {
  const { source } = useLine.getState();
  const target = currentScene().drawing.cards.get(key)?.node;
  cancelLine();
  if (source === null || target === undefined) return;
  const verdict = await judge(source, target);
  if ('refusal' in verdict) return notify('info', verdict.refusal);
  const connect = (as: Connection): void => {
    const gesture = { kind: 'connect', source: refOf(source), target: refOf(target), as } as const;
    if (source.kind === 'sense') showConnectionForm(gesture, source.name, target.name);
    else void performOrSay(gesture);
  };
  if (verdict.ways.length === 1) return connect(verdict.ways[0]!);
  const items = verdict.ways.map((way) => ({ title: WAYS[way], act: () => connect(way) }));
  menuAt(point, `${source.name} → ${target.name}`, [items]);
}

async function judge(source: GraphNode, target: GraphNode): Promise<Verdict> {
  const refusal = whyFixed(target);
  if (refusal !== undefined) return { refusal };
  return (await askOfSeed('canConnect', refOf(source), refOf(target))) ?? { refusal: NO_MASTERPLAN };
}

/** Each card asks for itself, so only those in sight cost anything. */
export function useRoleInLine(node: GraphNode): 'source' | 'possible' | 'impossible' | undefined {
  const source = useLine((line) => line.source);
  const verdict = useLine(({ verdicts }) => verdicts.get(node.key));
  useEffect(() => {
    if (source === null) return;
    void judge(source, node).then((found) =>
      useLine.setState((line) =>
        line.source === source ? { verdicts: new Map(line.verdicts).set(node.key, found) } : {},
      ),
    );
  }, [source, node]);
  if (source?.key === node.key) return 'source';
  return verdict && ('ways' in verdict ? 'possible' : 'impossible');
}
