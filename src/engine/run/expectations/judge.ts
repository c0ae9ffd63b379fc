/** Gives the verdicts on a Masterplan's expectations. Those that ask for other settings get runs of their own. */
import { isEqual } from 'es-toolkit';
import type { Verdict } from '../../analysis/expectations/expectation.ts';
import type { Expectations } from '../../analysis/expectations/read-expectations.ts';
import type { Program } from '../../language/program.ts';
import type { Settings } from '../../settings/settings.ts';
import type { Report, TraceEvent } from '../../trace/event.ts';
import type { Run } from '../contract.ts';
import { createRun } from '../create-run.ts';
import { Happenings } from './happenings.ts';
import { Trial } from './trial.ts';

/** A run that the judge makes itself. */
export interface OtherRun {
  readonly run: Run;
  readonly trial: Trial;
  error: string | undefined;
}

export class Judge {
  /** A host may advance these in slices before it asks for the verdicts, to show progress and to allow a stop. */
  readonly otherRuns: OtherRun[] = [];
  private readonly main: Trial;
  private readonly happenings: Happenings;
  private readonly judgements: readonly ((endUs: number) => Verdict)[];

  constructor(
    private readonly program: Program,
    { expectations, vocabulary }: Expectations,
    settings: Settings,
  ) {
    this.happenings = new Happenings(program, vocabulary);
    this.main = new Trial(settings, this.happenings);
    this.judgements = expectations.map((expectation) => {
      const wanted = { ...settings, ...expectation.settings };
      if (isEqual(wanted, settings)) return this.main.add(expectation);
      const other = this.otherRuns.find(({ trial }) => isEqual(trial.settings, wanted)) ?? this.addRun(wanted);
      const verdictAt = other.trial.add(expectation);
      return () => {
        other.run.advance(Infinity);
        const verdict = verdictAt(other.run.nowUs);
        return other.error === undefined
          ? verdict
          : { ...verdict, passed: false, detail: `Its run failed. ${other.error}` };
      };
    });
  }

  /** An event of the run with the settings as given. */
  see(event: TraceEvent): void {
    this.main.see(event);
  }

  /** In the order of the sources, once that run has ended at `endUs`. What is left of the other runs is done first. */
  verdicts(endUs: number): Verdict[] {
    return this.judgements.map((verdictAt) => verdictAt(endUs));
  }

  private addRun(settings: Settings): OtherRun {
    const trial = new Trial(settings, this.happenings);
    const onReport = (report: Report): void => {
      if (report.kind === 'problem' && report.severity === 'error') other.error = report.message;
    };
    const run = createRun(this.program, settings, { onReport, onEvent: (event) => trial.see(event) });
    const other: OtherRun = { run, trial, error: undefined };
    this.otherRuns.push(other);
    return other;
  }
}
