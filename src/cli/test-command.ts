import type { Diagnostic } from '../engine/language/diagnostic.ts';
import { startOfFile } from '../engine/language/sources.ts';
import type { RunOptions } from '../engine/run/contract.ts';
import type { Verdict } from '../engine/analysis/expectations/expectation.ts';
import { Judge } from '../engine/run/expectations/judge.ts';
import { readExpectations } from '../engine/analysis/expectations/read-expectations.ts';
import { loadParts } from '../engine/run/parts.ts';
import { InputError } from '../host/target/input-error.ts';
import { driveRun } from './drive-run.ts';
import { ExitCode } from './exit-code.ts';
import { forEachTarget } from './for-each-target.ts';
import { loadTarget } from './load-target.ts';
import type { Output } from './output.ts';
import { namesResults, runProgram, settingsOf, withoutResults, type RunCommandOptions } from './run-command.ts';
import { runListeners, type Listening } from './run-listeners.ts';
import { asShown, diagnosticAsShown, printDiagnostic } from './show-diagnostics.ts';

interface Tested {
  readonly exitCode: ExitCode;
  readonly verdicts: readonly Verdict[];
  /** What kept the run from starting. */
  readonly errors: readonly Diagnostic[];
}

const NO_EXPECTATIONS =
  'This Masterplan has no expectations. Write one in a comment, such as: ; expect (cmd move [h 15]) by 800ms';

export async function testCommand(
  targets: readonly string[],
  options: RunCommandOptions,
  output: Output,
): Promise<ExitCode> {
  if (targets.length > 1 && namesResults(options)) {
    throw new InputError('--record, --runtime-out, --dump and --models name one file, so they take one target.');
  }
  const results = new Map<string, Tested>();
  const exitCode = await forEachTarget(targets, output, async (named) => {
    results.set(named, { exitCode: ExitCode.usage, verdicts: [], errors: [] });
    const tested = await testTarget(named, options, output);
    results.set(named, tested);
    for (const error of tested.errors) output.message(printDiagnostic(error));
    if (!options.json) output.print(printVerdicts(named, tested));
    return tested.exitCode;
  });
  if (options.json) output.print(`${JSON.stringify([...results].map(asJson), null, 2)}\n`);
  return exitCode;
}

async function testTarget(named: string, options: RunCommandOptions, output: Output): Promise<Tested> {
  const refuse = (errors: readonly Diagnostic[]): Tested => ({ exitCode: ExitCode.faulty, verdicts: [], errors });
  const loaded = loadTarget(named, options);
  const { target, program, diagnostics, trees } = loaded;
  for (const each of diagnostics) if (each.severity === 'warning') output.message(printDiagnostic(each));
  if (program === undefined) return refuse(diagnostics.filter(({ severity }) => severity === 'error'));

  const expected = readExpectations(program, trees);
  const faults =
    expected.diagnostics.length + expected.expectations.length > 0 ? expected.diagnostics : [none(target.seed)];
  if (faults.length > 0) return refuse(faults.map((fault) => diagnosticAsShown(fault, named)));

  const settings = settingsOf(target, options);
  await loadParts(program, settings, ...expected.expectations.flatMap((each) => each.settings ?? []));
  const judge = new Judge(program, expected, settings);
  const listen = (listening: Listening): RunOptions => {
    const { onReport } = runListeners(listening);
    return {
      onEvent: (event) => judge.see(event),
      onReport: (report, atUs) => (report.kind === 'probe' ? undefined : onReport?.(report, atUs)),
    };
  };
  const quiet = { ...loaded, named, program, target: withoutResults(target) };
  const { exitCode, run } = await runProgram(quiet, options, output, listen);
  if (exitCode === ExitCode.interrupted) return { exitCode, verdicts: [], errors: [] };
  for (const other of judge.otherRuns) {
    const ending = await driveRun(other.run, other.trial.settings, output);
    if (ending === 'interrupted') return { exitCode: ExitCode.interrupted, verdicts: [], errors: [] };
    // Its verdicts would take it on to its end, which there is no memory for.
    if (ending === 'failed' && other.error === undefined) return refuse([]);
  }
  const verdicts = judge.verdicts(run.nowUs).map((each) => ({ ...each, location: asShown(each.location, named) }));
  return { exitCode: verdicts.every(({ passed }) => passed) ? exitCode : ExitCode.faulty, verdicts, errors: [] };
}

function none(seed: string): Diagnostic {
  return { ...startOfFile(seed), severity: 'error', code: 'no-expectations', message: NO_EXPECTATIONS, related: [] };
}

function printVerdicts(named: string, { verdicts, exitCode }: Tested): string {
  if (verdicts.length === 0) return '';
  const lines = verdicts.map(({ passed, text, detail, location: { file, line, column } }) =>
    passed
      ? `pass  ${text}${detail && `  (${detail})`}`
      : `FAIL  ${text}\n      ${file}:${line}:${column}: error: ${detail}`,
  );
  const failed = verdicts.filter(({ passed }) => !passed).length;
  const broke = failed === 0 && exitCode !== ExitCode.fine ? ', but the run ended with an error' : '';
  return `${lines.join('\n')}\n${named}: ${verdicts.length - failed} passed, ${failed} failed${broke}\n`;
}

function asJson([target, { exitCode, verdicts, errors }]: [string, Tested]): object {
  const expectations = verdicts.map(({ location, ...verdict }) => ({ ...location, ...verdict }));
  return { target, passed: exitCode === ExitCode.fine, expectations, errors };
}
