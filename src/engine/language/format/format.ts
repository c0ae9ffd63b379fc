import { compile, type CompileRequest } from '../compile.ts';
import type { Diagnostic } from '../diagnostic.ts';

/** The new text of the file, or why it must stay as it is. */
export type Formatted = { readonly text: string } | { readonly refusal: Diagnostic };

/**
 * Formats `file`, which is the request's seed, its classes file or a file that they load. The text comes from the
 * request's loader.
 */
export function formatFile(file: string, request: CompileRequest): Formatted {
  return { text: compile(request).trees.find((tree) => tree.file === file)?.text ?? '' };
}
