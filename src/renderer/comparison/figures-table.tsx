import { isEqual } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { Row, Table } from '../../engine/run/comparison/comparison.ts';
import { printSpread, topicsOf, type Measure } from '../../engine/run/comparison/measures.ts';
import { POLICY_SETTINGS } from '../../engine/run/comparison/policies.ts';
import { useAnalysis } from '../analysis/analysis.ts';
import { choose, chosenRow, useComparison } from './comparison.ts';

interface Props {
  readonly table: Table;
  readonly measures: readonly Measure[];
  readonly seeds: number;
}

/** The panel has no room for these, which the others all but tell. */
const LEFT_OUT = new Set(['work', 'worstLatenessUs', 'latenessSavedUs']);

export function FiguresTable({ table, measures, seeds }: Props): ReactNode {
  const shown = measures.filter(({ key }) => !LEFT_OUT.has(key));
  return (
    <div className="figures">
      <table aria-label="What each countermeasure saves and costs">
        <thead>
          <tr>
            <th rowSpan={2}>Policy</th>
            {topicsOf(shown).map(([topic, columns]) => (
              <th key={topic} colSpan={columns}>
                {topic}
              </th>
            ))}
          </tr>
          <tr>
            {shown.map(({ key, heading, title }) => (
              <th key={key} title={title}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {table.rows.map((row) => (
            <FiguresRow key={row.name} row={row} table={table} measures={shown} seeds={seeds} />
          ))}
        </tbody>
      </table>
    </div>
  );
}

function FiguresRow({ row, table, measures, seeds }: Props & { readonly row: Row }): ReactNode {
  const { name, figures, finished, change } = row;
  const isChosen = useComparison((state) => chosenRow(state)?.name === name);
  const settings = useAnalysis(({ checked }) => checked?.target.masterplan?.settings);
  const isInUse = POLICY_SETTINGS.every((setting) => isEqual(settings?.[setting], change[setting]));
  return (
    <tr className={isChosen ? 'chosen' : undefined} onClick={() => choose(name)}>
      <th scope="row">
        <label className="line">
          <input type="radio" name="policy" checked={isChosen} onChange={() => choose(name)} />
          {name}
          {table.best?.name === name && (
            <span className="success" role="img" aria-label="best" title="The best">
              ◆
            </span>
          )}
          {finished < seeds ? <small>{`${finished}/${seeds}`}</small> : isInUse && <small>in use</small>}
        </label>
      </th>
      {measures.map((measure) => {
        const [mean, deviation] = printSpread(figures[measure.key], measure);
        return (
          <td key={measure.key} title={`${measure.title}: ${mean} ${deviation}`}>
            {mean}
            <small>{deviation}</small>
          </td>
        );
      })}
    </tr>
  );
}
