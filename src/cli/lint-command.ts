import { readFileSync } from 'node:fs';
import { isEqual } from 'es-toolkit';
import { fixAll } from '../engine/analysis/lint/fix-all.ts';
import { lint, type Finding, type LintOptions as RuleOptions } from '../engine/analysis/lint/lint.ts';
import { compile, type Compilation } from '../engine/language/compile.ts';
import type { Diagnostic } from '../engine/language/diagnostic.ts';
import { BUNDLED_FILES } from '../engine/language/library.ts';
import { startOfFile } from '../engine/language/sources.ts';
import { isReplicodeFile, isWorldFile } from '../engine/language/file-kinds.ts';
import { formatOf } from '../host/files/text-codec.ts';
import { readTextFile, saveTextFile } from '../host/files/text-files.ts';
import { checkInput, fileLoader } from '../host/target/file-loader.ts';
import { InputError, reasonOf } from '../host/target/input-error.ts';
import { resolveTarget, type TargetOptions } from '../host/target/resolve-target.ts';
import type { TextFile } from '../protocol/contract.ts';
import { ExitCode } from './exit-code.ts';
import type { Output } from './output.ts';
import { compiled, Owners, type Compiled } from './owning-target.ts';
import { asShown, diagnosticAsShown, printDiagnostic, printInputError } from './show-diagnostics.ts';

export interface LintOptions extends TargetOptions {
  readonly json?: boolean;
  readonly fix?: boolean;
  readonly openaera?: boolean;
}

/** Several parts of one Masterplan may be named, and it is checked only once. */
interface Session {
  readonly owners: Owners;
  readonly linted: WeakSet<Compiled>;
}

/** A target that cannot be read does not keep the others from being checked. */
export async function lintCommand(targets: readonly string[], options: LintOptions, output: Output): Promise<ExitCode> {
  const found: Finding[] = [];
  const session = { owners: new Owners(options, fileLoader), linted: new WeakSet<Compiled>() };
  let hasUnusableTarget = false;
  for (const named of targets) {
    const findings = await lintTarget(named, session, options, output).catch((error: unknown) => {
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

async function lintTarget(named: string, session: Session, options: LintOptions, output: Output): Promise<Finding[]> {
  const subject = await subjectFor(named, session.owners, options);
  const { settings, warnings, lint: asked } = subject.target;
  const rules = { settings, hasBom, openaera: options.openaera ?? asked?.openaera };
  if (session.linted.has(subject)) return [];
  session.linted.add(subject);
  const compilation = options.fix ? await fixOnDisk(subject, rules, named, output) : subject.compilation;
  if (compilation !== subject.compilation) session.owners.forget();
  return [...warnings.map(withoutFixes), ...lint(compilation, rules)];
}

/** A part of a Masterplan stands for the whole. Outside a project, a file that compiles alone is a seed, as for `run`. */
async function subjectFor(named: string, owners: Owners, options: TargetOptions): Promise<Compiled> {
  const user = isWorldFile(named) ? await owners.of(checkInput(named)) : undefined;
  if (user) return user;
  const target = resolveTarget(named, options);
  const owner = isReplicodeFile(named) ? await owners.of(target.seed) : undefined;
  const isPart = owner !== undefined && owner.target.seed !== target.seed;
  if (isPart && owner.isProject) return owner;
  if (owner && isEqual(owner.target, target)) return owner;
  const alone = compiled(target, fileLoader);
  return isPart && !alone.compilation.program ? owner : alone;
}

/** Gives the compilation of what is then on the disk. */
async function fixOnDisk(
  { request, compilation }: Compiled,
  rules: RuleOptions,
  named: string,
  output: Output,
): Promise<Compilation> {
  const failOn =
    (file: string) =>
    (reason: unknown): never => {
      throw new InputError(`Cannot fix ${asShown(startOfFile(file), named).file}: ${reasonOf(reason)}.`);
    };
  // These texts, unlike the loader's own, keep the bytes that are not UTF-8.
  const originals = new Map<string, TextFile | null>();
  for (const file of compilation.files) {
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
  return texts.size === 0 ? compilation : compile(request);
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
