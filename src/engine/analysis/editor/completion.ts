/** Completion: works out what kind of place the cursor is at, and gives the best of what could be written there. */
import { splitPath } from '../../language/check/paths.ts';
import type { Location } from '../../language/diagnostic.ts';
import { BUNDLED_FILES, BUNDLED_PREFIX } from '../../language/library.ts';
import { DIRECTIVES } from '../../language/preprocess/reader.ts';
import { isExpression, NodeKind, type SyntaxTree } from '../../language/syntax/tree.ts';
import { describeType, PRIMITIVES } from '../../language/types.ts';
import { isSourceFile, isWorldFile } from '../../language/file-kinds.ts';
import type { Analysis } from './analysis.ts';
import { classNames, heads, macroNames, plain, Rank, steps, values } from './candidates.ts';
import type { Candidate, Details, Place } from './candidates.ts';
import { offerInFaculty } from './faculties.ts';
import { completeInstance } from './instance-completion.ts';
import { takeSteps, typeOfRoot } from './locals.ts';
import { Slots } from './slots.ts';
import { definitionSnippets, viewSnippets } from './snippets.ts';
import { cursorAt, isInCode, lineStart, type Cursor, type Written } from './syntax.ts';
import { offerInWorld } from './world-completion.ts';

export interface Completion extends Details {
  readonly label: string;
  readonly sortText: string;
}

export interface Completions {
  /** The part of a name before the cursor, which a completion replaces. */
  readonly typed: Location;
  readonly items: readonly Completion[];
  /** Whether some were left out, so that the editor must ask again as the name grows. */
  readonly isCut: boolean;
}

interface Offer {
  readonly typed: string;
  readonly candidates: readonly Candidate[];
}

const MOST_SHOWN = 100;
const NOTHING: Offer = { typed: '', candidates: [] };

/** `files` are the project's, by the names that the loader gives them. They are what a `!load` can name. */
export function complete(analysis: Analysis, tree: SyntaxTree, offset: number, files: readonly string[]): Completions {
  const { typed, candidates } = isInCode(tree, offset)
    ? offerAt(analysis, tree, offset, files)
    : (offerInFaculty(tree, offset) ?? NOTHING);
  const accepts = matcherOf(typed);
  const startsAlike = ({ label }: Candidate): number => Number(label.startsWith(typed));
  const matching = candidates.filter(({ label }) => accepts(label));
  const best = matching.sort((a, b) => startsAlike(b) - startsAlike(a) || a.rank - b.rank).slice(0, MOST_SHOWN);
  const items = best.map((each, at) => ({
    ...each.details(),
    label: each.label,
    sortText: String(at).padStart(3, '0'),
  }));
  return { typed: tree.locate(offset - typed.length, offset), items, isCut: matching.length > best.length };
}

/** The letters in order, in either case. Editors then filter more strictly. */
function matcherOf(typed: string): (name: string) => boolean {
  const letters = Array.from(typed.toLowerCase());
  return (name) => {
    const lower = name.toLowerCase();
    let at = 0;
    return letters.every((letter) => (at = lower.indexOf(letter, at) + 1) > 0);
  };
}

function offerAt(analysis: Analysis, tree: SyntaxTree, offset: number, files: readonly string[]): Offer {
  const line = tree.text.slice(lineStart(tree.text, offset), offset);
  const path = /^\s*!load\s+(.*)$/.exec(line)?.[1];
  if (path !== undefined) return { typed: path, candidates: loadable(tree.file, files) };
  const keyword = /^\s*!(\w*)$/.exec(line)?.[1];
  if (keyword !== undefined) return { typed: keyword, candidates: directives() };
  const cursor = cursorAt(tree, offset);
  const { around, token } = cursor;
  const typed = token === undefined ? '' : tree.text.slice(tree.start(token), offset);
  if (/^[-+]?\.?\d|:$/.test(typed)) return NOTHING;
  if (isWorldFile(tree.file)) return offerInWorld({ analysis, tree, offset, accepts: matcherOf(typed) }, typed);
  const [node] = around;
  const startsItem = line.trimStart() === typed && (line === typed || token === (node ?? NaN) + 1);
  if (node === undefined || (around.length === 1 && startsItem)) return { typed, candidates: definitionSnippets() };
  const item = { tree, node };
  const inDirective = tree.kind(node) === NodeKind.Directive ? inDirectiveAt(analysis, item, cursor) : undefined;
  return inDirective ? { typed, candidates: inDirective } : inCode(analysis, item, cursor, offset, typed);
}

function directives(): Candidate[] {
  return [...DIRECTIVES].map(([name, [usage]]) => plain(name, 'keyword', Rank.Own, '', `Write ${usage}.`));
}

function loadable(from: string, files: readonly string[]): Candidate[] {
  const folders = from.split(/[\\/]/).slice(0, -1);
  const own = files
    .filter((file) => file !== from && isSourceFile(file))
    .map((file) => {
      const parts = file.split(/[\\/]/);
      const shared = [...folders, undefined].findIndex((folder, index) => folder !== parts[index]);
      return [...folders.slice(shared).map(() => '..'), ...parts.slice(shared)].join('/');
    });
  const bundled = [...BUNDLED_FILES.keys()].map((file) => file.slice(BUNDLED_PREFIX.length));
  return [
    ...own.map((path) => plain(path, 'file', Rank.Own)),
    ...bundled.filter((path) => !own.includes(path)).map((path) => plain(path, 'file', Rank.Library, 'bundled')),
  ];
}

/** Undefined in the body of a macro, which is code. */
function inDirectiveAt(
  analysis: Analysis,
  { tree, node }: Written,
  { around, index }: Cursor,
): Candidate[] | undefined {
  const keyword = tree.word(node).text;
  if (keyword === 'def') return (around.length === 1 ? index === 0 : around[1] === node + 1) ? [] : undefined;
  if (keyword === 'undef' || keyword === 'ifdef' || keyword === 'ifundef') return macroNames(analysis);
  const kind = tree.kind(around.at(-1)!);
  if (kind !== NodeKind.Label && kind !== NodeKind.Set && !(around.length > 2 && index === 0)) return [];
  const primitives = Object.entries(PRIMITIVES).map(([name, type]) =>
    plain(name, 'keyword', Rank.Local, describeType(type)),
  );
  return [...primitives, ...classNames(analysis)];
}

function inCode(analysis: Analysis, item: Written, cursor: Cursor, offset: number, typed: string): Offer {
  const { tree } = item;
  const { around, index, token } = cursor;
  if (typed.indexOf('#') > 0) return { typed: typed.slice(typed.indexOf('#') + 1), candidates: classNames(analysis) };
  if (token !== undefined && tree.kind(token) === NodeKind.DefinitionLabel) return NOTHING;
  const parent = { tree, node: around.at(-1)! };
  const slots = new Slots(analysis);
  const outer = slots.of(parent);
  const place: Place = { analysis, item, offset, slot: outer, accepts: matcherOf(typed) };
  if (index === 0 && isExpression(tree.kind(parent.node))) return { typed, candidates: heads(place) };
  const [root, ...names] = splitPath(typed);
  const last = names.pop();
  if (last !== undefined) {
    const from = typeOfRoot(analysis, item, root);
    const type = names.length === 0 ? from : takeSteps(analysis, from, names)[names.length - 1]?.type;
    return { typed: last, candidates: type === undefined ? [] : steps(analysis, type) };
  }
  const inner = { ...place, slot: slots.ofChild(parent, outer, index) };
  const candidates = completeInstance(inner, parent, cursor, outer, values(inner));
  return { typed, candidates: [...viewSnippets(inner.slot), ...candidates] };
}
