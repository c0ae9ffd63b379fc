/** Shows the line that is being drawn, and says what it would mean. */
import { useReactFlow } from '@xyflow/react';
import type { ReactNode } from 'react';
import { centreOf, type Drawing } from '../../engine/analysis/graph/drawing.ts';
import { useLine, WAYS } from './connecting.ts';
import { useSelection } from './selection.ts';

export function LineInProgress({ drawing: { cards } }: { drawing: Drawing }): ReactNode {
  const flow = useReactFlow();
  const { source, pointer } = useLine();
  const selected = useSelection(({ key }) => cards.get(key ?? ''));
  const from = source && cards.get(source.key);
  const end = pointer ? flow.screenToFlowPosition(pointer) : selected !== from && selected && centreOf(selected);
  if (!from || !end) return null;
  const [x, y] = [centreOf(from).x, from.y + from.height];
  return <path className="line" d={`M${x},${y}C${x},${y + 40} ${end.x},${end.y - 40} ${end.x},${end.y}`} />;
}

export function LineNote(): ReactNode {
  const { source, pointer, over, verdicts } = useLine();
  const selected = useSelection(({ key }) => key);
  if (source === null) return null;
  const key = pointer ? over : selected;
  const verdict = key === source.key ? undefined : verdicts.get(key ?? '');
  const how = pointer ? 'Drop it on a card that is lit.' : 'Click a card that is lit, or use the arrows and Enter.';
  const meanings = verdict && 'ways' in verdict && verdict.ways.map((way) => WAYS[way].split(':')[0]).join(' · ');
  return (
    <p className="line-note" role="status">
      <b>From {source.name}.</b>{' '}
      {verdict && 'refusal' in verdict ? (
        <span className="error">{verdict.refusal}</span>
      ) : (
        meanings || `${how} Escape cancels.`
      )}
    </p>
  );
}
