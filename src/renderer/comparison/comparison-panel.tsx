import '../styles/agent-panel.css';
import './comparison.css';
import { clamp } from 'es-toolkit';
import { Check, Play, Scale, Square } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { RULE } from '../../engine/run/comparison/best.ts';
import { describePlan, type Table } from '../../engine/run/comparison/comparison.ts';
import { READING } from '../../engine/run/comparison/report.ts';
import { MOST_SEEDS } from '../../protocol/comparison.ts';
import { CommandButton } from '../commands/command-button.tsx';
import { Empty } from '../shell/empty.tsx';
import { countOf } from '../shell/words.ts';
import { useWorkspace } from '../workspace/workspace.ts';
import { chosenRow, isComplete, useComparison, type Compared } from './comparison.ts';
import { FiguresTable } from './figures-table.tsx';
import { TradeOff } from './trade-off.tsx';

export function ComparisonPanel(): ReactNode {
  const compared = useComparison((state) => state.compared);
  return (
    <div className="panel agent-panel comparison">
      <Tools />
      {compared ? (
        <Results compared={compared} />
      ) : (
        <Empty>
          Compare runs the Masterplan with no countermeasure, with each alone, and with the meta-controller, and shows
          what each saves and what it costs.
        </Empty>
      )}
    </div>
  );
}

function Tools(): ReactNode {
  const state = useComparison();
  const { isRunning, compared } = state;
  const row = chosenRow(state);
  return (
    <div className="line tools">
      <CommandButton
        command={isRunning ? 'cancelComparison' : 'compareCountermeasures'}
        icon={isRunning ? Square : Scale}
        className={compared ? 'outlined' : 'primary'}
      >
        {isRunning ? 'Cancel' : 'Compare'}
      </CommandButton>
      {isRunning && compared ? <Progress compared={compared} /> : <Seeds />}
      {row && (
        <div className="line choice">
          <CommandButton command="runPolicy" icon={Play} className="outlined">
            Try <span className="policy">{row.name}</span>
          </CommandButton>
          <CommandButton command="keepPolicy" icon={Check} className="primary">
            Keep <span className="policy">{row.name}</span>
          </CommandButton>
        </div>
      )}
    </div>
  );
}

function Seeds(): ReactNode {
  const seeds = useComparison((state) => state.seeds);
  return (
    <label className="line">
      <input
        type="number"
        min={1}
        max={MOST_SEEDS}
        defaultValue={seeds}
        onChange={({ target }) => useComparison.setState({ seeds: clamp(Math.round(+target.value), 1, MOST_SEEDS) })}
        onBlur={({ target }) => (target.value = String(seeds))}
      />
      seeds
    </label>
  );
}

function Progress({ compared: { plan, outcomes } }: { compared: Compared }): ReactNode {
  const runs = plan.variants.length * plan.seeds;
  return (
    <>
      <progress aria-label="Runs of the comparison" value={outcomes.size} max={runs} />
      <span className="muted figure">
        {outcomes.size} of {runs}
      </span>
    </>
  );
}

function Results({ compared }: { compared: Compared }): ReactNode {
  const { plan, comparison, isClockChanged } = compared;
  const { measures, failures } = comparison;
  // Only a panel that is too low for both goes by this.
  const [isPlotInFront, setPlotInFront] = useState(false);
  const whole = comparison.tables[0]!;
  // The best of some of the runs may not be the best.
  const table = isComplete(compared) ? whole : { ...whole, best: null };
  return (
    <div className="results" data-front={isPlotInFront ? 'plot' : 'table'}>
      <div className="line head">
        <Verdict compared={compared} table={table} />
        <button type="button" className="link" onClick={() => setPlotInFront(!isPlotInFront)}>
          Show {isPlotInFront ? 'table' : 'plot'}
        </button>
      </div>
      <FiguresTable table={table} measures={measures} seeds={plan.seeds} />
      <TradeOff table={table} measures={measures} />
      <div className="notes">
        {failures.length > 0 && (
          <ul aria-label="Runs that did not finish">
            {failures.map(({ run, reason }) => (
              <li key={run}>
                <b className="error">{run}:</b> {reason}
              </li>
            ))}
          </ul>
        )}
        <p>
          {describePlan(plan)}{' '}
          {isClockChanged &&
            'The Masterplan asks for another clock, but only this one gives the same load in every run.'}{' '}
          {READING}
        </p>
        <p>{RULE}</p>
      </div>
    </div>
  );
}

function Verdict({ compared, table: { best } }: { compared: Compared; table: Table }): ReactNode {
  const { isRunning, edits } = useComparison();
  const isStale = useWorkspace((workspace) => workspace.edits !== edits);
  const { length: failed } = compared.comparison.failures;
  return (
    <p role="status" aria-label="Verdict">
      {best && <b>Best: {best.name}. </b>}
      {best?.reason}
      {isRunning && 'Comparing…'}
      {!isRunning && !isComplete(compared) && 'Stopped before the end. Compare again to find the best.'}
      {failed > 0 && <span className="error"> {countOf(failed, 'run')} did not finish: see below.</span>}
      {compared.isClockChanged && <span className="muted"> These runs are on the budgeted clock.</span>}
      {isStale && <span className="warning"> The text has changed since.</span>}
    </p>
  );
}
