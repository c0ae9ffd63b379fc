/** A Masterplan as it would be after an edit, which is how every edit is checked before it is offered. */
import { countBy, groupBy } from 'es-toolkit';
import type { CompileRequest } from '../../language/compile.ts';
import type { Diagnostic } from '../../language/diagnostic.ts';
import { applyEdits, type TextEdit } from '../edits.ts';
import { Analysis } from './analysis.ts';

/** The request, with other texts for some of its files. */
export function withTexts(request: CompileRequest, texts: ReadonlyMap<string, string>): CompileRequest {
  const { loader } = request;
  const read = (file: string): string | undefined => texts.get(file) ?? loader.read(file);
  return { ...request, loader: { resolve: (from, path) => loader.resolve(from, path), read } };
}

/** The request, with a text that is compiled after all the others. */
export function withLastFile(request: CompileRequest, file: string, text: string): CompileRequest {
  return withTexts({ ...request, load: [...(request.load ?? []), file] }, new Map([[file, text]]));
}

export function withEdits({ request, compilation }: Analysis, edits: readonly TextEdit[]): Analysis {
  const byFile = groupBy(edits, ({ file }) => file);
  const texts = new Map(compilation.trees.map(({ file, text }) => [file, applyEdits(text, byFile[file] ?? [])]));
  return new Analysis(withTexts(request, texts));
}

export function errorsOf({ compilation }: Analysis): Diagnostic[] {
  return compilation.diagnostics.filter(({ severity }) => severity === 'error');
}

/** The first error of a kind that has become more frequent. Lines do not count, since an edit moves them. */
export function newError(before: Analysis, after: Analysis): Diagnostic | undefined {
  const kind = ({ code, file }: Diagnostic): string => `${code} ${file}`;
  const [old, errors] = [errorsOf(before), errorsOf(after)];
  const [was, is] = [countBy(old, kind), countBy(errors, kind)];
  const grown = errors.filter((error) => is[kind(error)]! > (was[kind(error)] ?? 0));
  return grown.find((error) => !old.some(({ message }) => message === error.message)) ?? grown[0];
}
