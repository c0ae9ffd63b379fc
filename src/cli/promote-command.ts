import { accessSync, constants } from 'node:fs';
import path from 'node:path';
import { isReplicodeFile } from '../engine/language/file-kinds.ts';
import { Analysis } from '../engine/analysis/editor/analysis.ts';
import { errorsOf, withLastFile, withTexts } from '../engine/analysis/editor/revision.ts';
import { listLearned, promote, type LearnedSchema, type Promotion } from '../engine/analysis/promotion/promote.ts';
import type { CompileRequest } from '../engine/language/compile.ts';
import { counted, printable } from '../engine/language/wording.ts';
import { exportLessons } from '../engine/run/export-models.ts';
import { printNumber } from '../engine/terms/print.ts';
import { readTextFile, saveTextFile } from '../host/files/text-files.ts';
import { canonicalName, fileLoader } from '../host/target/file-loader.ts';
import { InputError, reasonOf } from '../host/target/input-error.ts';
import type { TextFile } from '../protocol/contract.ts';
import { ExitCode } from './exit-code.ts';
import { loadTarget, type LoadedTarget } from './load-target.ts';
import type { Output } from './output.ts';
import { runProgram, type RunCommandOptions } from './run-command.ts';
import { runListeners } from './run-listeners.ts';
import { diagnosticAsShown, printDiagnostic } from './show-diagnostics.ts';

export interface PromoteOptions extends RunCommandOptions {
  readonly all?: boolean;
  readonly into?: string;
  readonly resetRatings?: boolean;
  readonly dryRun?: boolean;
}

interface Destination {
  readonly named: string;
  readonly file: string;
  /** Null if there is no such file yet. */
  readonly found: TextFile | null;
  readonly isLoaded: boolean;
}

/** All that can be checked is checked before the run is spent. */
export async function promoteCommand(
  named: string,
  names: readonly string[],
  options: PromoteOptions,
  output: Output,
): Promise<ExitCode> {
  if (options.all && names.length > 0) throw new InputError('Give either --all or names, not both.');
  if (options.into !== undefined && !options.all && names.length === 0)
    throw new InputError('Say what to promote: give --all, or names. Without --into, the command lists them.');
  const loaded = loadTarget(named, options);
  const { program, diagnostics } = loaded;
  for (const diagnostic of diagnostics) output.message(printDiagnostic(diagnostic));
  if (program === undefined) return ExitCode.faulty;
  const destination = options.all || names.length > 0 ? await destinationOf(loaded, options) : undefined;
  const analysis = new Analysis(requestFor(loaded, destination));
  for (const error of errorsOf(analysis)) output.message(printDiagnostic(diagnosticAsShown(error, named)));
  if (analysis.compilation.program === undefined) return ExitCode.faulty;

  const { exitCode, run } = await runProgram({ ...loaded, named, program }, options, output, (listening) => ({
    onReport: runListeners({ ...listening, json: true }).onReport,
  }));
  if (exitCode !== ExitCode.fine) return exitCode;

  const models = exportLessons(run.agent.learning);
  const learned = { models, sources: destination?.isLoaded === false ? { [destination.file]: '' } : {} };
  const tree = analysis.tree(destination?.file ?? loaded.target.seed)!;
  const request = { learned, names: options.all ? ('all' as const) : names, resetRatings: options.resetRatings };
  const answer = destination ? promote(analysis, tree, request) : listLearned(analysis, tree, learned);
  if ('refusal' in answer) {
    output.message(`error: ${printable(answer.refusal)}`);
    return ExitCode.faulty;
  }
  if (Array.isArray(answer)) output.print(options.json ? `${JSON.stringify(answer)}\n` : listing(answer));
  else await conclude(answer, destination!, options, output);
  return ExitCode.fine;
}

async function destinationOf({ target, sources }: LoadedTarget, options: PromoteOptions): Promise<Destination> {
  const named = options.into;
  if (named === undefined) throw new InputError('Name the file to append to with --into.');
  const file = canonicalName(named);
  const results = [
    options.models ?? target.models?.file,
    options.dump ?? target.dump?.file,
    options.runtimeOut ?? target.runtimeOut?.file,
    options.record,
  ];
  const isLoaded = sources.includes(file);
  return writing(named, async () => {
    if (!isLoaded && !isReplicodeFile(file)) throw new Error('it is not a .replicode file');
    if (results.some((each) => each !== undefined && canonicalName(each) === file))
      throw new Error('this run replaces it with its own results');
    const found = await readTextFile(file);
    if (!options.dryRun)
      for (const each of [path.dirname(file), found?.path ?? []].flat()) accessSync(each, constants.W_OK);
    return { named, file, found, isLoaded };
  });
}

/** The texts that are run. A destination that is not among them counts as if it were loaded last. */
function requestFor(
  { target: { seed, classes, load }, trees }: LoadedTarget,
  to: Destination | undefined,
): CompileRequest {
  const texts = new Map(trees.map(({ file, text }) => [file, text]));
  const request = withTexts({ seed, classes, load, loader: fileLoader }, texts);
  return to === undefined || to.isLoaded ? request : withLastFile(request, to.file, fileLoader.read(to.file) ?? '');
}

async function conclude(promotion: Promotion, to: Destination, options: PromoteOptions, output: Output): Promise<void> {
  const { changes, added, reused } = promotion;
  const { named, file, found, isLoaded } = to;
  const text = changes[0]?.text ?? '';
  if (!options.dryRun && (text !== '' || found === null)) {
    await writing(named, async () => {
      const version = await saveTextFile(file, (found?.text ?? '') + text, found?.version ?? null);
      if (version === null) throw new Error('it has changed during the run');
    });
  }
  if (options.json) return output.print(`${JSON.stringify({ file, isLoaded, text, added, reused })}\n`);
  if (options.dryRun) output.print(text);
  else for (const { name, learnedAs } of added) output.print(`added   ${name} (${learnedAs})\n`);
  if (!options.dryRun) for (const { name, learnedAs } of reused) output.print(`reused  ${name} (${learnedAs})\n`);
  const verb = options.dryRun ? 'Would add' : 'Added';
  if (added.length > 0) output.message(`${verb} ${counted(added.length, 'definition')} to ${named}.`);
  else output.message(`Nothing to add: ${reused.length > 0 ? 'it is all there already' : 'the run learned nothing'}.`);
  if (added.length === 0 || isLoaded) return;
  output.message(
    `The Masterplan does not load it yet. Run with --load ${named}, or list it under "load" in masterplan.json.`,
  );
}

function listing(schemas: readonly LearnedSchema[]): string {
  const entries = schemas.map(({ learnedAs, kind, reading, rating }) => {
    const record = rating ? `, success rate ${printNumber(100 * rating.sr, 3)}%, count ${rating.cnt}` : '';
    return `${learnedAs} (${kind}${record})\n   ${reading}\n`;
  });
  return entries.join('') || 'The run learned nothing.\n';
}

async function writing<Result>(named: string, action: () => Promise<Result>): Promise<Result> {
  return action().catch((error: unknown) => {
    throw new InputError(`Cannot write ${named}: ${reasonOf(error)}.`);
  });
}
