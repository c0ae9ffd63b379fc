/**
 * Finds the mistakes that compile. The rules need a program, so after a compile error only the compiler speaks.
 *
 * Invariant: no compilation makes `lint` throw, and its work is linear in the source. Guarded by test/lint.
 */
import type { Compilation } from '../../language/compile.ts';
import type { Location } from '../../language/diagnostic.ts';
import { BUNDLED_FILES } from '../../language/library.ts';
import type { Span } from '../../language/sources.ts';
import { limitText, printable } from '../../language/wording.ts';
import { SOURCE_LIMITS } from '../../settings/source-limits.ts';
import { faultyExpectations } from '../expectations/read-expectations.ts';
import { compilerFindings } from './compiler-fixes.ts';
import type { Finding, LintOptions } from './finding.ts';
import type { Report, Rule } from './rule.ts';
import { RULES } from './rules.ts';
import { Silence } from './silence.ts';
import { Study } from './study/study.ts';

export type { Finding, LintOptions };

/** The compiler's diagnostics and the findings of the rules, each mistake once, in the order of the text. */
export function lint(compilation: Compilation, options: LintOptions = {}): Finding[] {
  const { program, files } = compilation;
  const silence = new Silence(compilation.trees);
  const findings = compilerFindings(compilation).filter((each) => each.severity === 'error' || !silence.covers(each));
  if (program === undefined) return findings;
  const study = new Study(compilation, program, options);
  const apply = (isLastResort: boolean): Finding[] =>
    RULES.filter((rule) => (rule.isLastResort ?? false) === isLastResort).flatMap((rule) =>
      findingsOf(rule, study, silence),
    );
  findings.push(...apply(false));
  if (findings.length === 0) findings.push(...apply(true));
  // Only warnings here: the agent runs all the same, and someone else's comment may start with "expect".
  const slips = faultyExpectations(program, compilation.trees).map((each): Finding => ({
    ...each,
    severity: 'warning',
    fixes: [],
  }));
  findings.push(...slips.filter((each) => !silence.covers(each)));
  const ranks = new Map(files.map((file, rank) => [file, rank]));
  const rank = ({ file }: Finding): number => ranks.get(file) ?? -1;
  return findings.sort((a, b) => rank(a) - rank(b) || a.line - b.line || a.column - b.column);
}

function findingsOf(rule: Rule, study: Study, silence: Silence): Finding[] {
  const findings: Finding[] = [];
  const seen = new Set<string>();
  for (const report of rule.check(study)) {
    const finding = findingOf(rule, report);
    // A mistake in the body of a macro is one mistake, however often the macro is used.
    const { tree, start } = report.at.origin ?? report.at;
    const key = `${tree.file} ${start} ${finding.message}`;
    if (BUNDLED_FILES.has(finding.file) || seen.has(key) || silence.covers(finding)) continue;
    seen.add(key);
    if (findings.length === SOURCE_LIMITS.diagnostics) {
      const message = `There are more findings of ${rule.code}, beyond ${limitText('diagnostics')}.`;
      return [...findings, { ...finding, code: 'report-limit', message, related: [], fixes: [] }];
    }
    findings.push(finding);
  }
  return findings;
}

function findingOf({ code, severity }: Rule, { at, message, related = [], fixes = [] }: Report): Finding {
  const notes = related.filter((note) => !BUNDLED_FILES.has(note.at.tree.file));
  const origins = [at, ...notes.map((note) => note.at)].flatMap(({ origin }) =>
    origin === undefined ? [] : { at: origin, message: 'It comes from this part of the macro.' },
  );
  return {
    ...locate(at),
    severity,
    code,
    message: printable(message),
    related: [...notes, ...origins].map((note) => ({ ...locate(note.at), message: printable(note.message) })),
    fixes: fixes.filter((fix) => fix !== undefined),
  };
}

function locate({ tree, start, end }: Span): Location {
  return tree.locate(start, end);
}
