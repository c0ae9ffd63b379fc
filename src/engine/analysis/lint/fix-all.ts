/**
 * Applies the first fix of every finding, and again to what that brings to light.
 *
 * Invariant: it never adds a compile error to a Masterplan that had none. Guarded by test/lint/fixes.test.ts.
 */
import { compile, type Compilation, type CompileRequest } from '../../language/compile.ts';
import { TOOL_LIMITS } from '../../settings/tool-limits.ts';
import { applyEdits, type Fix, type TextEdit } from '../edits.ts';
import type { Finding, LintOptions } from './finding.ts';
import { lint } from './lint.ts';

/** A compile error hides the findings of the rules, and a rule reports only so many at a time. */
const MOST_ROUNDS = TOOL_LIMITS.fixRounds;

export interface Repair {
  /** The new text of each file that changed. */
  readonly texts: ReadonlyMap<string, string>;
  /** In the order of fixing. Each is placed in the text as it was then. */
  readonly fixed: readonly Finding[];
}

interface Stage extends Repair {
  readonly compilation: Compilation;
}

export function fixAll(request: CompileRequest, options: LintOptions = {}): Repair {
  let stage: Stage = { texts: new Map(), fixed: [], compilation: compile(request) };
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const next = advance(request, stage, compatible(lint(stage.compilation, options)));
    if (next === undefined) break;
    stage = next;
  }
  return stage;
}

/** If the fixes together break the Masterplan, half of them are tried. The rest get their turn in a later round. */
function advance(request: CompileRequest, stage: Stage, findings: readonly Finding[]): Stage | undefined {
  if (findings.length === 0) return undefined;
  const edits = findings.flatMap(({ fixes }) => fixes[0]?.edits ?? []);
  const texts = new Map(stage.texts);
  for (const { file, text } of stage.compilation.trees) {
    const own = edits.filter((edit) => edit.file === file);
    if (own.length > 0) texts.set(file, applyEdits(text, own));
  }
  const { loader } = request;
  const read = (file: string): string | undefined => texts.get(file) ?? loader.read(file);
  const compilation = compile({ ...request, loader: { resolve: (from, path) => loader.resolve(from, path), read } });
  if (compilation.program !== undefined || stage.compilation.program === undefined) {
    return { texts, fixed: [...stage.fixed, ...findings], compilation };
  }
  const half = findings.length >> 1;
  if (half === 0) return undefined;
  return advance(request, stage, findings.slice(0, half)) ?? advance(request, stage, findings.slice(half));
}

/** Those with a fix that keeps clear of the fixes before it. */
function compatible(findings: readonly Finding[]): Finding[] {
  const taken: TextEdit[] = [];
  const clashes = ({ edits }: Fix): boolean => edits.some((edit) => taken.some((other) => overlap(edit, other)));
  return findings.filter(({ fixes: [fix] }) => {
    if (fix === undefined || fix.isChoice === true || clashes(fix)) return false;
    taken.push(...fix.edits);
    return true;
  });
}

/** Edits that only touch count too, except for different insertions at one place, which simply follow each other. */
function overlap(a: TextEdit, b: TextEdit): boolean {
  if (a.file !== b.file || a.end < b.start || b.end < a.start) return false;
  return a.start < a.end || b.start < b.end || a.text === b.text;
}
