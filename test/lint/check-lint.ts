/** Small sources with their findings marked by carets, as in `;   ^^^^ warning stale-input` below the line. */
import { expect } from 'vitest';
import { applyEdits } from '../../src/engine/analysis/edits.ts';
import { lint, type LintOptions } from '../../src/engine/analysis/lint/lint.ts';
import { compileText } from '../../src/engine/language/test-support.ts';

/** The classes file of every fixture. Its macros keep views short. */
export const CLASSES = `!load user.classes.replicode
!dfn (stoke :)
!def (IN _group) [[SYNC_ONCE now 1 forever _group nil]]
!def (ACTIVE _group) [[SYNC_ONCE now 0 forever _group nil 1]]
!def (RUN _program) (ipgm _program [] RUN_ALWAYS MAX_TIME VOLATILE SILENT 1)
!def (SEEN _marker) (fact _marker 0s:0ms:0us 0s:100ms:0us 1 1)
!def (STATE _members) (cst [] _members [] [] [stdin] 1)
!def (MODEL _template _sides _forward _backward) (mdl _template _sides _forward _backward [stdin] 0 1 1 1 1)
kiln:(ent 1) |[]
heat:(ont 1) |[]
fuel:(ont 1) |[]
door:(ont 1) |[]
hot:(mk.val kiln heat 600 1) |[]
fuelled:(mk.val kiln fuel 5 1) |[]
(SEEN hot) (IN stdin)
(SEEN fuelled) (IN stdin)
`;

interface Check {
  /** Text that the seed holds once the first fix is applied, which must leave no finding. `false`: at most a choice. */
  readonly fixed?: string | false;
  /** The text at the related places of the first finding. */
  readonly related?: readonly string[];
  readonly files?: Readonly<Record<string, string>>;
  readonly options?: LintOptions;
}

/** Carets in the first column leave no room for the semicolon. */
const CARETS = /^(;\s*|)(\^+) (\w+ [a-z-]+)$/;

export function lintText(text: string, { files, options }: Check = {}): ReturnType<typeof lint> {
  return lint(compileText(text, { classes: CLASSES, ...files }), options);
}

export function checkLint(fixture: string, check: Check = {}): void {
  const margin = /^\n( *)/.exec(fixture)?.[1]?.length ?? 0;
  const lines: string[] = [];
  const expected: string[] = [];
  for (const line of fixture
    .replace(/^\n/, '')
    .split('\n')
    .map((each) => each.slice(margin))) {
    const [, before, carets = '', finding] = CARETS.exec(line) ?? [];
    if (before === undefined) lines.push(line);
    else
      expected.push(`${finding} ${lines.length}: ${lines.at(-1)?.slice(before.length, before.length + carets.length)}`);
  }
  const text = lines.join('\n');
  const findings = lintText(text, check);
  const marked = ({ line, column, endLine, endColumn }: (typeof findings)[number]['related'][number]) =>
    lines[line - 1]?.slice(column - 1, endLine === line ? endColumn - 1 : undefined);
  expect(findings.map((each) => `${each.severity} ${each.code} ${each.line}: ${marked(each)}`)).toEqual(expected);
  if (check.related)
    expect(findings[0]?.related.filter(({ file }) => file === 'seed').map(marked)).toEqual(check.related);
  const fix = findings[0]?.fixes[0];
  if (check.fixed === false) expect(findings[0]?.fixes.filter(({ isChoice }) => !isChoice) ?? []).toEqual([]);
  if (typeof check.fixed !== 'string') return;
  const fixedText = applyEdits(text, fix?.edits ?? []);
  expect(fixedText).toContain(check.fixed);
  expect(lintText(fixedText, check)).toEqual([]);
}
