import './tests.css';
import { CircleCheck, FlaskConical, OctagonX, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Diagnostic, Location } from '../../engine/language/diagnostic.ts';
import type { Verdict } from '../../engine/analysis/expectations/expectation.ts';
import { timeWords } from '../../engine/trace/fact-words.ts';
import { CommandButton } from '../commands/command-button.tsx';
import { reveal } from '../editor/editor.ts';
import { placeName } from '../editor/place-link.tsx';
import { Empty } from '../shell/empty.tsx';
import { countOf } from '../shell/words.ts';
import { useWorkspace } from '../workspace/workspace.ts';
import { useTests } from './tests.ts';

export function TestsPanel(): ReactNode {
  const state = useTests((tests) => tests.state);
  switch (state.status) {
    case 'idle':
      return <HowTo>Tests check a run against the expectations in its comments.</HowTo>;
    case 'running':
      return (
        <Empty actions={<StopTests />}>
          Testing: {timeWords(state.nowUs)} of {timeWords(state.lengthUs)}
          {state.waiting !== null && `. Waiting for ${state.waiting}. ${state.note ?? ''}`}
        </Empty>
      );
    case 'stopped':
      return <Empty actions={<RunTests />}>The tests were stopped.</Empty>;
    case 'crashed':
      return <Empty actions={<RunTests />}>The tests broke off. {state.reason}</Empty>;
    case 'checked':
      if (state.verdicts.length + state.errors.length === 0) return <HowTo>This Masterplan has no expectations.</HowTo>;
      return <Results verdicts={state.verdicts} errors={state.errors} />;
  }
}

function RunTests(): ReactNode {
  return (
    <CommandButton command="runTests" icon={FlaskConical} className="outlined">
      Run tests
    </CommandButton>
  );
}

function StopTests(): ReactNode {
  return (
    <CommandButton command="stopTests" icon={Square} className="outlined">
      Stop tests
    </CommandButton>
  );
}

function HowTo({ children }: { children: string }): ReactNode {
  return (
    <Empty actions={<RunTests />}>
      {children} Write one like these:
      <code className="test-examples">
        {'; expect (cmd move [h 15]) by 800ms\n; expect drive met\n; expect never probe "aground"'}
      </code>
    </Empty>
  );
}

function Results({ verdicts, errors }: { verdicts: readonly Verdict[]; errors: readonly Diagnostic[] }): ReactNode {
  const isOutdated = useWorkspace((workspace) => workspace.edits) !== useTests((tests) => tests.edits);
  const failed = verdicts.filter(({ passed }) => !passed);
  const passed = verdicts.filter((verdict) => verdict.passed);
  const summary = [
    errors.length > 0 && countOf(errors.length, 'error'),
    verdicts.length > 0 && `${passed.length} passed, ${failed.length} failed`,
    isOutdated && 'the text has changed since',
  ];
  return (
    <div className="panel">
      <p className="panel-note" role="status" aria-label="Tests">
        {summary.filter(Boolean).join(' · ')}
      </p>
      <ul className="tests">
        {errors.map((error, index) => (
          <Row key={`error ${index}`} result="error" place={error}>
            {error.message}
          </Row>
        ))}
        {[...failed, ...passed].map((verdict, index) => (
          <Row key={index} result={verdict.passed ? 'passed' : 'failed'} place={verdict.location}>
            <code>{verdict.text}</code>{' '}
            {verdict.passed ? <small>{verdict.detail}</small> : <span className="detail">{verdict.detail}</span>}
          </Row>
        ))}
      </ul>
    </div>
  );
}

interface RowProps {
  readonly result: 'passed' | 'failed' | 'error';
  readonly place: Location;
  readonly children: ReactNode;
}

function Row({ result, place, children }: RowProps): ReactNode {
  const Icon = result === 'passed' ? CircleCheck : OctagonX;
  return (
    <li data-result={result}>
      <button type="button" className="problem" onClick={() => void reveal(place)}>
        <Icon className={result === 'passed' ? 'success' : 'error'} role="img" aria-label={result} />
        <span>{children}</span>
        <small>{placeName(place)}</small>
      </button>
    </li>
  );
}
