/**
 * Checks one more definition as if it stood at the end of a Masterplan, at a cost that follows its own length.
 *
 * Invariant: it leaves no mark on what names mean, so any number of runs can share the program.
 * Guarded by postscript.test.ts.
 */
import type { Context } from './check/context.ts';
import { DefinitionChecker } from './check/definitions.ts';
import type { Postscript } from './program.ts';
import { Reporter } from './reporter.ts';
import type { Sources } from './sources.ts';
import { Parser } from './syntax/parser.ts';
import type { Vocabulary } from './syntax/term-parser.ts';
import { NodeFlag, NodeKind } from './syntax/tree.ts';

/** What a compilation knew when it ended. */
export interface Knowledge {
  readonly sources: Sources;
  readonly vocabulary: Vocabulary;
  readonly context: Context;
}

export function checkPostscript({ vocabulary, context, ...known }: Knowledge, file: string, text: string): Postscript {
  const sources = known.sources.copy();
  const reporter = new Reporter(sources);
  const tree = sources.add(file, text);
  const parser = new Parser(tree, vocabulary, reporter);
  const node = parser.next();
  const isAlone = parser.next() === undefined;
  const macros = context.macros.frozen(reporter);
  const checker = new DefinitionChecker({ ...context, macros, reporter, resolutions: undefined });
  if (node !== undefined && tree.kind(node) === NodeKind.Definition && tree.labelOf(node) === undefined) {
    checker.check([{ tree, node, isFaulty: tree.has(node, NodeFlag.Faulty) }]);
  }
  return {
    object: isAlone && reporter.errorCount === 0 ? checker.definitions[0]?.object : undefined,
    diagnostics: reporter.diagnostics(),
    locate: (site) => sources.locate(site),
  };
}
