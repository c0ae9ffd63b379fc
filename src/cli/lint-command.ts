import { readFileSync } from 'node:fs';
import { fixAll } from '../engine/analysis/lint/fix-all.ts';
import { lint, type Finding, type LintOptions as RuleOptions } from '../engine/analysis/lint/lint.ts';
import { compile, type CompileRequest } from '../engine/language/compile.ts';
import type { Diagnostic } from '../engine/language/diagnostic.ts';
import { BUNDLED_FILES } from '../engine/language/library.ts';
import { startOfFile } from '../engine/language/sources.ts';
import { isWorldFile } from '../engine/language/world/world.ts';
import { isReplicode } from '../host/files/listing.ts';
import { formatOf } from '../host/files/text-codec.ts';
import { readTextFile, saveTextFile } from '../host/files/text-files.ts';
import { checkInput, fileLoader } from '../host/target/file-loader.ts';
import { InputError, reasonOf } from '../host/target/input-error.ts';
import { resolveTarget, type TargetOptions } from '../host/target/resolve-target.ts';
import type { Target } from '../host/target/target.ts';
import type { TextFile } from '../protocol/contract.ts';
import { ExitCode } from './exit-code.ts';
import type { Output } from './output.ts';
import { owningTarget } from './owning-target.ts';
import { asShown, diagnosticAsShown, printDiagnostic, printInputError } from './show-diagnostics.ts';

export interface LintOptions extends TargetOptions {
  readonly json?: boolean;
  readonly fix?: boolean;
  readonly openaera?: boolean;
}

/** A target that cannot be read does not keep the others from being checked. */
export async function lintCommand(targets: readonly string[], options: LintOptions, output: Output): Promise<ExitCode> {
  const found: Finding[] = [];
  let hasUnusableTarget = false;
  for (const named of targets) {
    const findings = await lintTarget(named, options, output).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      hasUnusableTarget = true;
      if (error.diagnostics.length === 0) output.message(printInputError(error));
      return error.diagnostics.map(withoutFixes);
    });
    found.push(...findings.map((finding) => findingAsShown(finding, named)));
  }
  // Targets often share a classes file, whose faults would come once for each.
  const byText = new Map(found.map((finding) => [printFinding(finding), finding]));
  if (options.json) output.print(`${JSON.stringify([...byText.values()], null, 2)}\n`);
  else for (const text of byText.keys()) output.print(`${text}\n`);
  if (hasUnusableTarget) return ExitCode.usage;
  return found.some(({ severity }) => severity === 'error') ? ExitCode.faulty : ExitCode.fine;
}

async function lintTarget(named: string, options: LintOptions, output: Output): Promise<Finding[]> {
  const { seed, classes, load, settings, warnings, lint: asked } = await targetFor(named, options);
  const request = { seed, classes, load, loader: fileLoader };
  const rules = { settings, hasBom, openaera: options.openaera ?? asked?.openaera };
  if (options.fix) await fixOnDisk(request, rules, named, output);
  return [...warnings.map(withoutFixes), ...lint(compile(request), rules)];
}

/** A part of a Masterplan stands for the whole. Outside a project, a file that compiles alone is a seed, as for `run`. */
async function targetFor(named: string, options: TargetOptions): Promise<Target> {
  const user = isWorldFile(named) ? await owningTarget(checkInput(named), options, fileLoader) : undefined;
  if (user) return user.target;
  const alone = resolveTarget(named, options);
  const owner = isReplicode(named) ? await owningTarget(alone.seed, options, fileLoader) : undefined;
  if (owner === undefined || owner.target.seed === alone.seed) return alone;
  const { seed, classes, load } = alone;
  return owner.isProject || !compile({ seed, classes, load, loader: fileLoader }).program ? owner.target : alone;
}

async function fixOnDisk(request: CompileRequest, rules: RuleOptions, named: string, output: Output): Promise<void> {
  const failOn =
    (file: string) =>
    (reason: unknown): never => {
      throw new InputError(`Cannot fix ${asShown(startOfFile(file), named).file}: ${reasonOf(reason)}.`);
    };
  // These texts, unlike the loader's own, keep the bytes that are not UTF-8.
  const originals = new Map<string, TextFile | null>();
  for (const file of compile(request).files) {
    if (!BUNDLED_FILES.has(file)) originals.set(file, await readTextFile(file).catch(failOn(file)));
  }
  const read = (file: string): string | undefined => originals.get(file)?.text ?? fileLoader.read(file);
  const { texts, fixed } = fixAll({ ...request, loader: { ...fileLoader, read } }, rules);
  for (const [file, text] of texts) {
    const saved = await saveTextFile(file, text, originals.get(file)?.version ?? null).catch(failOn(file));
    if (saved === null) failOn(file)(new Error('it has changed meanwhile'));
  }
  for (const finding of fixed) {
    const { file, line, column, code, fixes } = asShown(finding, named);
    output.message(`${file}:${line}:${column}: fixed: ${fixes[0]?.title} [${code}]`);
  }
}

function hasBom(file: string): boolean {
  return formatOf(readFileSync(file)).hasBom;
}

function withoutFixes(diagnostic: Diagnostic): Finding {
  return { ...diagnostic, fixes: [] };
}

function findingAsShown(finding: Finding, named: string): Finding {
  const fixes = finding.fixes.map(({ edits, ...fix }) => ({
    ...fix,
    edits: edits.map((edit) => ({ ...edit, file: asShown(startOfFile(edit.file), named).file })),
  }));
  return { ...diagnosticAsShown(finding, named), fixes };
}

/** With the code, which a comment needs in order to silence it. */
function printFinding(finding: Finding): string {
  const fixes = finding.fixes
    .filter(({ isChoice }, rank) => isChoice === true || rank === 0)
    .map(({ title, isChoice }) => `\n  ${isChoice === true ? 'choice' : 'fix'}: ${title}`);
  return printDiagnostic({ ...finding, message: `${finding.message} [${finding.code}]` }) + fixes.join('');
}
