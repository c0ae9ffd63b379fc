import {
  ArrowDownToDot,
  FileUp,
  Pause,
  Play,
  RedoDot,
  RotateCcw,
  SkipForward,
  Square,
  Syringe,
  Timer,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { useAnalysis } from '../analysis/analysis.ts';
import { CommandButton } from '../commands/command-button.tsx';
import { shortPath } from '../workspace/workspace.ts';
import { PaceMenu } from './pace-menu.tsx';
import { parseLength, printLength } from './run-length.ts';
import { useRun, useRunLengths } from './run.ts';

export function RunControls(): ReactNode {
  const isRunning = useRun((run) => run.status === 'running');
  const isPaused = useRun((run) => run.pause !== null);
  const target = useAnalysis((analysis) => analysis.checked?.target);
  const masterplan = target?.masterplan;
  return (
    <div className="run-controls">
      {isRunning && !isPaused ? (
        <CommandButton command="pause" icon={Pause} className="primary">
          Pause
        </CommandButton>
      ) : (
        <CommandButton command="run" icon={Play} className="primary">
          {isPaused ? 'Continue' : 'Run'}
        </CommandButton>
      )}
      <div className="button-row">
        <CommandButton command="stepReduction" icon={ArrowDownToDot} />
        <CommandButton command="stepFrame" icon={RedoDot} />
        <CommandButton command="stepCommand" icon={SkipForward} />
        <CommandButton command="runUntil" icon={Timer} />
        <CommandButton command="restart" icon={RotateCcw} disabled={!isRunning} />
        <CommandButton command="stop" icon={Square} disabled={!isRunning} />
        <CommandButton command="inject" icon={Syringe} disabled={!isRunning} />
        <CommandButton command="applyEdits" icon={FileUp} disabled={!isRunning} />
      </div>
      <PaceMenu />
      {target && masterplan && (
        <>
          <span className="run-target" title={`The seed that Run starts: ${masterplan.seed}`}>
            {shortPath(masterplan.seed)}
          </span>
          <RunLength key={target.path} target={target.path} settingMs={masterplan.settings.run_time} />
        </>
      )}
    </div>
  );
}

/** Text that is no length is marked, and gives way to the last good one when the field is left. */
function RunLength({ target, settingMs }: { target: string; settingMs: number }): ReactNode {
  const lengthMs = useRunLengths((lengths) => lengths[target] ?? settingMs);
  const [typed, setTyped] = useState<string>();
  const change = (text: string): void => {
    setTyped(text);
    const parsed = parseLength(text);
    if (parsed !== undefined) useRunLengths.setState({ [target]: parsed });
  };
  return (
    <label className="run-length">
      for
      <input
        className="text-field"
        aria-label="Run for"
        title="The agent's time, such as 500 ms, 3 s or 2 min"
        aria-invalid={typed !== undefined && parseLength(typed) === undefined}
        value={typed ?? printLength(lengthMs)}
        spellCheck={false}
        onChange={(event) => change(event.target.value)}
        onBlur={() => setTyped(undefined)}
      />
    </label>
  );
}
