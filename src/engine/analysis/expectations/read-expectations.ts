/**
 * Finds the expectations in a Masterplan's comments.
 *
 * Invariant: a comment that starts with `expect` becomes an expectation or an error. Guarded by expectations.test.ts.
 */
import type { Diagnostic } from '../../language/diagnostic.ts';
import type { Program } from '../../language/program.ts';
import { beyondReportLimit } from '../../language/reporter.ts';
import { didYouMean } from '../../language/spelling.ts';
import { pieces } from '../../language/syntax/pieces.ts';
import { NodeKind, type SyntaxTree } from '../../language/syntax/tree.ts';
import { printable, quote } from '../../language/wording.ts';
import { SOURCE_LIMITS } from '../../settings/source-limits.ts';
import type { Expectation } from './expectation.ts';
import { readDemand } from './grammar.ts';
import { ReadError, vocabularyOf, type Vocabulary } from './term-reader.ts';

export interface Expectations {
  readonly expectations: readonly Expectation[];
  /** All are errors. */
  readonly diagnostics: readonly Diagnostic[];
  readonly vocabulary: Vocabulary;
}

/** A stretch of one file in which each `;` starts a comment. */
interface Stretch {
  readonly start: number;
  readonly end: number;
  readonly isConditional: boolean;
}

const KEYWORD = 'expect';
/** The first word of a comment, or of a line that continues one. */
const FIRST_WORD = /^([^;\r\n]*;+[^\S\r\n]*)([a-z]+:?)(?=[\s(]|$)/gim;
const CONTINUATION = / \.\.(?:\r\n?|\n)[^\S\r\n]*;*/g;
const CONDITIONAL_DEPTHS: ReadonlyMap<string, number> = new Map([
  ['ifdef', 1],
  ['ifundef', 1],
  ['endif', -1],
]);

export function readExpectations(program: Program, trees: readonly SyntaxTree[]): Expectations {
  const vocabulary = vocabularyOf(program, trees);
  const expectations: Expectation[] = [];
  const diagnostics: Diagnostic[] = [];
  for (const each of readAll(trees, vocabulary)) {
    if ('topic' in each) expectations.push(each);
    else if (diagnostics.length < SOURCE_LIMITS.diagnostics) diagnostics.push(each);
    else return { expectations, diagnostics: [...diagnostics, beyondReportLimit('error', each)], vocabulary };
  }
  return { expectations, diagnostics, vocabulary };
}

function* readAll(trees: readonly SyntaxTree[], vocabulary: Vocabulary): Generator<Expectation | Diagnostic> {
  for (const tree of trees) for (const stretch of commentsOf(tree)) yield* readStretch(tree, stretch, vocabulary);
}

/** Quick on a Masterplan without expectations, since it runs after each edit. */
export function faultyExpectations(program: Program, trees: readonly SyntaxTree[]): readonly Diagnostic[] {
  const mayHoldOne = ({ text }: SyntaxTree): boolean =>
    [...text.matchAll(FIRST_WORD)].some(({ 2: word = '' }) => isLikeKeyword(word));
  return trees.some(mayHoldOne) ? readExpectations(program, trees).diagnostics : [];
}

function isLikeKeyword(word: string): boolean {
  return word === KEYWORD || didYouMean(word, [KEYWORD]) !== '';
}

function commentsOf(tree: SyntaxTree): Stretch[] {
  const stretches: Stretch[] = [];
  let depth = 0;
  for (const piece of pieces(tree)) {
    const kind = piece.kind === 'token' ? tree.kind(piece.node) : undefined;
    if (piece.kind === 'comment' || kind === NodeKind.Inactive) stretches.push({ ...piece, isConditional: depth > 0 });
    else if (piece.kind === 'token' && kind === NodeKind.Directive) {
      depth += CONDITIONAL_DEPTHS.get(tree.word(piece.node).text) ?? 0;
    }
  }
  return stretches;
}

function readStretch(tree: SyntaxTree, stretch: Stretch, vocabulary: Vocabulary): (Expectation | Diagnostic)[] {
  const source = tree.text.slice(stretch.start, stretch.end);
  return [...source.matchAll(FIRST_WORD)].flatMap(({ index, 1: lead = '', 2: word = '' }) => {
    if (!isLikeKeyword(word)) return [];
    const start = stretch.start + index + lead.length;
    const end = start + word.length;
    const read = readOne(tree, end, stretch.end, vocabulary);
    // Prose may start with "Expected" or "except". It is a slip only if the rest is an expectation.
    if (word !== KEYWORD) {
      const message = `An expectation starts with "${KEYWORD}", not ${quote(word)}.`;
      return 'topic' in read || word === `${KEYWORD}:` ? [error(tree, start, end, message)] : [];
    }
    const message = 'An expectation cannot stand between !ifdef and !endif. Move it out, or into a file loaded there.';
    return [stretch.isConditional ? error(tree, start, end, message) : read];
  });
}

function readOne(tree: SyntaxTree, start: number, end: number, vocabulary: Vocabulary): Expectation | Diagnostic {
  // Spaces of the same length keep the offsets true.
  const source = tree.text.slice(start, end).replace(CONTINUATION, (mark) => ' '.repeat(mark.length));
  try {
    const { end: length, ...demand } = readDemand(source, vocabulary);
    const text = source.slice(0, length).trimStart();
    const location = tree.locate(start + length - text.length, start + length);
    return { ...demand, text: printable(text.replace(/\s+/g, ' ')), location };
  } catch (fault) {
    if (!(fault instanceof ReadError)) throw fault;
    return error(tree, start + fault.start, start + fault.end, fault.message);
  }
}

function error(tree: SyntaxTree, start: number, end: number, text: string): Diagnostic {
  const message = printable(text);
  return { ...tree.locate(start, end), severity: 'error', code: 'bad-expectation', message, related: [] };
}
