import './problems.css';
import { CircleHelp, Lightbulb, OctagonX, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { memo, useDeferredValue } from 'react';
import { WINDOW_LIMITS } from '../../engine/settings/window-limits.ts';
import type { Problem as Listed } from '../analysis/analyse.ts';
import { diagnosticsOf, useAnalysis } from '../analysis/analysis.ts';
import { reveal } from '../editor/editor.ts';
import { mend } from '../editor/language/actions.ts';
import { PlaceLink, placeName } from '../editor/place-link.tsx';
import { explainCode } from '../help/help.ts';
import { useRun } from '../run/run.ts';
import { Empty } from '../shell/empty.tsx';
import { IconButton } from '../shell/icon-button.tsx';
import { countOf } from '../shell/words.ts';

const MAX_LISTED = WINDOW_LIMITS.problemsListed;

export function ProblemsPanel(): ReactNode {
  // The marks in the editor come first, and a long list is drawn in slices between keys.
  const diagnostics = useDeferredValue(useAnalysis(diagnosticsOf));
  const title = useAnalysis((analysis) => analysis.checked?.target.masterplan?.title);
  const ofRun = useRun((run) => run.problems);
  if (diagnostics.length + ofRun.length === 0) {
    return <Empty>{title ? `No problems in ${title}.` : 'Open a Masterplan, and it is checked as you type.'}</Empty>;
  }
  return (
    <div className="problems">
      <ProblemList problems={diagnostics} />
      {ofRun.length > 0 && <h2>During the last run</h2>}
      <ProblemList problems={ofRun} />
    </div>
  );
}

const ProblemList = memo(function ProblemList({ problems }: { problems: readonly Listed[] }): ReactNode {
  const errorsFirst = problems.toSorted((a, b) => a.severity.localeCompare(b.severity));
  return (
    <ul>
      {errorsFirst.slice(0, MAX_LISTED).map((problem, index) => (
        <Problem key={index} problem={problem} />
      ))}
      {problems.length > MAX_LISTED && (
        <li className="related">and {countOf(problems.length - MAX_LISTED, 'other')}</li>
      )}
    </ul>
  );
});

function Problem({ problem }: { problem: Listed }): ReactNode {
  const Icon = problem.severity === 'error' ? OctagonX : TriangleAlert;
  return (
    <li>
      <div className="problem-row">
        <button type="button" className="problem" onClick={() => void reveal(problem)}>
          <Icon className={problem.severity} role="img" aria-label={problem.severity} />
          <span>
            {problem.message} <small>{problem.code}</small>
          </span>
          <small>{placeName(problem)}</small>
        </button>
        <IconButton label="Help on this problem" icon={CircleHelp} onClick={() => explainCode(problem.code)} />
      </div>
      {problem.fix !== undefined && (
        <p className="related">
          <button type="button" className="link fix" onClick={() => void mend(problem)}>
            <Lightbulb /> {problem.fix}
          </button>
        </p>
      )}
      {problem.related.map((place, index) => (
        <p key={index} className="related">
          {place.message} <PlaceLink place={place} />
        </p>
      ))}
    </li>
  );
}
