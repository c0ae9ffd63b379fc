/** The plot of one saving against one cost. The table beside it does for the keyboard what a click on a mark does. */
import { camelCase, mapKeys } from 'es-toolkit';
import { createElement, useRef, useState, type ReactNode } from 'react';
import type { Table } from '../../engine/run/comparison/comparison.ts';
import type { Markup } from '../../engine/run/comparison/markup.ts';
import type { Measure } from '../../engine/run/comparison/measures.ts';
import { plot } from '../../engine/run/comparison/plot.ts';
import { useSize } from '../shell/use-size.ts';
import { choose, chosenRow, useComparison } from './comparison.ts';

export function TradeOff({ table, measures }: { table: Table; measures: readonly Measure[] }): ReactNode {
  const chosen = useComparison((state) => chosenRow(state)?.name);
  const [saves, savesPicker] = useAxis(measures, 'saves', 'What is saved');
  const [costs, costsPicker] = useAxis(measures, 'costs', 'What it costs');
  const frame = useRef<HTMLDivElement>(null);
  const size = useSize(frame);
  return (
    <div className="trade-off">
      <div className="line">
        {costsPicker} against {savesPicker}
      </div>
      <div className="plot" ref={frame}>
        {size.width > 0 && render(plot(table, { saves, costs, chosen, ...size, isBare: true }))}
      </div>
    </div>
  );
}

function render(node: Markup | string): ReactNode {
  if (typeof node === 'string') return node;
  const props = mapKeys(node.attributes, (_, name) => (/^(aria|data)-/.test(name) ? name : camelCase(name)));
  const row = node.attributes['data-row'];
  return createElement(node.tag, { ...props, onClick: row && (() => choose(row)) }, ...node.children.map(render));
}

function useAxis(measures: readonly Measure[], side: Measure['side'], label: string): [Measure, ReactNode] {
  const [key, setKey] = useState<string>();
  const choices = measures.filter((measure) => measure.side === side);
  const current = choices.find((measure) => measure.key === key) ?? choices[0]!;
  const picker = (
    <select aria-label={label} value={current.key} onChange={({ target }) => setKey(target.value)}>
      {choices.map((measure) => (
        <option key={measure.key} value={measure.key}>
          {measure.title}
        </option>
      ))}
    </select>
  );
  return [current, picker];
}
