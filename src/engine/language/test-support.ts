/** Small sources, compiled through the public interface, for the tests of the language and of what builds on it. */
import { printExpression } from '../terms/print.ts';
import type { ObjectValue } from '../terms/value.ts';
import { compile, type Compilation } from './compile.ts';
import { formatDiagnostic } from './diagnostic.ts';
import { memoryLoader } from './loader.ts';
import type { Program } from './program.ts';
import { isWorldFile } from './file-kinds.ts';

type Texts = Readonly<Record<string, string>>;

/** Compiles `text` as the file `seed`, with the file `classes` and the world files that `others` has. */
export function compileText(text: string, others: Texts = {}): Compilation {
  const loader = memoryLoader({ ...others, seed: text });
  const load = Object.keys(others).filter(isWorldFile);
  return compile({ seed: 'seed', classes: 'classes' in others ? 'classes' : undefined, load, loader });
}

export function programOf(text: string, others?: Texts): Program {
  const { program, diagnostics } = compileText(text, others);
  if (program === undefined) throw new Error(diagnostics.map(formatDiagnostic).join('\n'));
  return program;
}

export function lastObject(text: string, others?: Texts): ObjectValue {
  return programOf(text, others).definitions.at(-1)!.object;
}

/** The last definition's object, on one line and with macros expanded. */
export function printLast(text: string, others?: Texts): string {
  return printExpression(lastObject(text, others));
}

/** Each diagnostic as its code and the text that it points at, up to the end of the line. */
export function findings(text: string, others?: Texts): string[] {
  const { diagnostics, trees } = compileText(text, others);
  return diagnostics.map(({ severity, code, file, line, column, endLine, endColumn }) => {
    const source = trees.find((tree) => tree.file === file)?.text.split(/\r\n?|\n/)[line - 1] ?? '';
    const marked = source.slice(column - 1, endLine === line ? endColumn - 1 : undefined);
    return `${severity === 'warning' ? 'warning ' : ''}${code} ${file === 'seed' ? '' : `${file}:`}${line}: ${marked}`;
  });
}
