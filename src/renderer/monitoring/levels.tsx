/** The five countermeasures: the level in force at the cursor, and the one that is set by hand. */
import { range } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { Standing } from '../../engine/run/recording/load/standing.ts';
import { COUNTERMEASURES, TOP_LEVEL, type Countermeasure } from '../../engine/settings/countermeasures.ts';
import { useAnalysis } from '../analysis/analysis.ts';
import { useIsLive } from '../run/live-note.tsx';
import { useTrials } from '../run/trials.ts';
import { setLevel, triedLevel, writtenLevel } from './by-hand.ts';

const MEANINGS: Readonly<Record<Countermeasure, string>> = {
  learning: 'Learns from fewer goals and predictions, so fewer models are learned.',
  activation: 'Raises the models’ activation threshold, so weaker models sleep.',
  saliency: 'Raises the saliency threshold, so chains end sooner and faint inputs go unseen.',
  horizon: 'Shortens the simulations, so a goal that needs a long plan gets none.',
  drives: 'Switches off the drives of low priority, which then fail.',
};

export function Levels({ standing }: { standing: Standing | undefined }): ReactNode {
  return (
    <ul className="levels" aria-label="Countermeasures">
      {COUNTERMEASURES.map((name) => (
        <Level key={name} name={name} standing={standing} />
      ))}
    </ul>
  );
}

function Level({ name, standing }: { name: Countermeasure; standing: Standing | undefined }): ReactNode {
  const tried = triedLevel(name, useTrials());
  const written = useAnalysis((analysis) => writtenLevel(name, analysis));
  const chosen = useIsLive() ? standing?.chosen[name] : undefined;
  const isControlled = useAnalysis(({ checked }) =>
    checked?.target.masterplan?.settings.meta_controller.includes(name),
  );
  const inForce = standing?.levels[name] ?? 0;
  return (
    <li title={MEANINGS[name]} data-moved={tried !== undefined}>
      <span>{name}</span>
      <span
        className="pips"
        role="meter"
        aria-label={`Level of ${name} in force`}
        aria-valuemin={0}
        aria-valuemax={TOP_LEVEL}
        aria-valuenow={inForce}
        title={`Level ${inForce} of ${TOP_LEVEL} is in force at the cursor`}
      >
        {range(TOP_LEVEL).map((at) => (
          <i key={at} data-on={at < inForce} />
        ))}
      </span>
      <select
        aria-label={`Set ${name} by hand`}
        aria-description={MEANINGS[name]}
        value={tried ?? chosen ?? written}
        onChange={({ target }) => setLevel(name, Number(target.value))}
      >
        {range(TOP_LEVEL + 1).map((level) => (
          <option key={level} value={level}>
            {level || (isControlled ? 'auto' : 'off')}
          </option>
        ))}
      </select>
    </li>
  );
}
