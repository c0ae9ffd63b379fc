/**
 * Formats files of a Masterplan. Indentation means what the classes and macros make of it, so a file is compiled
 * with the rest.
 *
 * Invariant: a result has been compiled again and found to mean the same. Guarded by format.test.ts.
 */
import { compile, type Compilation, type CompileRequest } from '../compile.ts';
import type { Diagnostic, Location } from '../diagnostic.ts';
import { startOfFile } from '../sources.ts';
import { NodeFlag, type SyntaxNode, type SyntaxTree } from '../syntax/tree.ts';
import { quote } from '../wording.ts';
import { isWorldFile } from '../file-kinds.ts';
import { LINE_END } from './gap.ts';
import { layOut } from './layout.ts';
import { haveSameMeaning } from './meaning.ts';
import { layOutWorld } from './world-layout.ts';

/** The new text of the file, or why it must stay as it is. */
export type Formatted = { readonly text: string } | { readonly refusal: Diagnostic };

type Change = readonly [file: string, text: string];

const BOM = '\uFEFF';

/**
 * Formats `file`, which is the request's seed, its classes file or a file that they load. The text comes from the
 * request's loader. `before` is the request's compilation, if that is at hand.
 */
export function formatFile(file: string, request: CompileRequest, before: Compilation = compile(request)): Formatted {
  return formatFiles([file], request, before).get(file)!;
}

/** The same for any number of its files, which are verified together. */
export function formatFiles(
  files: readonly string[],
  request: CompileRequest,
  before: Compilation,
): Map<string, Formatted> {
  const trees = new Map(before.trees.map((tree) => [tree.file, tree]));
  const results = new Map(files.map((file) => [file, proposal(file, trees.get(file), before)]));
  const changes = [...results].flatMap(([file, result]): Change[] =>
    'text' in result && result.text !== trees.get(file)?.text ? [[file, result.text]] : [],
  );
  for (const file of unsafeAmong(changes, request, before)) {
    const message = 'The usual layout would change what this file means.';
    results.set(file, refuse(startOfFile(file), 'meaning-would-change', message));
  }
  return results;
}

/** If the changes together alter the meaning, each half is tried. */
function unsafeAmong(changes: readonly Change[], request: CompileRequest, before: Compilation): string[] {
  if (changes.length === 0) return [];
  const texts = new Map(changes);
  const { loader } = request;
  const read = (name: string): string | undefined => texts.get(name) ?? loader.read(name);
  const after = compile({ ...request, loader: { resolve: (from, path) => loader.resolve(from, path), read } });
  if (haveSameMeaning(new Set(texts.keys()), before, after)) return [];
  const half = changes.length >> 1;
  if (half === 0) return [...texts.keys()];
  return [changes.slice(0, half), changes.slice(half)].flatMap((part) => unsafeAmong(part, request, before));
}

/** The usual layout, which has yet to be verified. */
function proposal(file: string, tree: SyntaxTree | undefined, before: Compilation): Formatted {
  if (tree === undefined) return refuse(startOfFile(file), 'not-loaded', 'The Masterplan does not load this file.');
  const faulty = tree.children().find((item) => tree.has(item, NodeFlag.Faulty));
  if (faulty !== undefined) return syntaxError(before, tree.locateNode(faulty));

  const lineEnd = LINE_END.exec(tree.text)?.[0] ?? '\n';
  const { text: body, wrappedName } = isWorldFile(file)
    ? { text: layOutWorld(tree, lineEnd), wrappedName: undefined }
    : layOut(tree, lineEnd);
  const text = tree.text.startsWith(BOM) ? BOM + body : body;
  if (hasSameLines(text, tree.text)) return { text: tree.text };
  if (wrappedName !== undefined && before.program === undefined) return unclearLayout(before, tree, wrappedName);
  return { text };
}

/** Mixed line ends alone are no reason to rewrite a file. */
function hasSameLines(a: string, b: string): boolean {
  return a === b || a.split(LINE_END).join('\n') === b.split(LINE_END).join('\n');
}

function syntaxError({ diagnostics }: Compilation, item: Location): Formatted {
  const refusal = diagnostics.find(
    ({ severity, file, line }) =>
      severity === 'error' && file === item.file && line >= item.line && line <= item.endLine,
  );
  // Past the limit on diagnostics, the compiler has not said what is wrong.
  return refusal ? { refusal } : refuse(item, 'syntax-error', 'This has a syntax error.');
}

/** The name may be a class that is misspelt or was not loaded. Joining its line would then lose an expression. */
function unclearLayout({ diagnostics }: Compilation, tree: SyntaxTree, name: SyntaxNode): Formatted {
  const message =
    `While the Masterplan has errors, it is unclear whether ${quote(tree.source(name))} ` +
    'opens an expression or continues the line above.';
  const related = diagnostics.filter(({ severity }) => severity === 'error').slice(0, 1);
  return refuse(tree.locateNode(name), 'unclear-layout', message, related);
}

function refuse(place: Location, code: string, message: string, related: Diagnostic['related'] = []): Formatted {
  return { refusal: { ...place, severity: 'error', code, message, related } };
}
