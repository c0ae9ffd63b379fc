/**
 * Formats one file of a Masterplan. Indentation means what the classes and macros make of it, so the file is compiled
 * with the rest.
 *
 * Invariant: a result has been compiled again and found to mean the same. Guarded by format.test.ts.
 */
import { compile, type Compilation, type CompileRequest } from '../compile.ts';
import type { Diagnostic, Location } from '../diagnostic.ts';
import { startOfFile } from '../sources.ts';
import { NodeFlag, type SyntaxNode, type SyntaxTree } from '../syntax/tree.ts';
import { quote } from '../wording.ts';
import { isWorldFile } from '../world/world.ts';
import { LINE_END } from './gap.ts';
import { layOut } from './layout.ts';
import { haveSameMeaning } from './meaning.ts';
import { layOutWorld } from './world-layout.ts';

/** The new text of the file, or why it must stay as it is. */
export type Formatted = { readonly text: string } | { readonly refusal: Diagnostic };

const BOM = '\uFEFF';

/**
 * Formats `file`, which is the request's seed, its classes file or a file that they load. The text comes from the
 * request's loader.
 */
export function formatFile(file: string, request: CompileRequest): Formatted {
  const before = compile(request);
  const tree = before.trees.find((each) => each.file === file);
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

  const { loader } = request;
  const read = (name: string): string | undefined => (name === file ? text : loader.read(name));
  const after = compile({ ...request, loader: { resolve: (from, path) => loader.resolve(from, path), read } });
  if (haveSameMeaning(file, before, after)) return { text };
  return refuse(startOfFile(file), 'meaning-would-change', 'The usual layout would change what this file means.');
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
