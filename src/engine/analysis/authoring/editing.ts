/**
 * Gathers the edits of one gesture.
 *
 * Invariant: `finish` gives only changes that have been compiled and bring no new error, and that leave bundled files
 * and undecoded bytes alone. Guarded by test/authoring/any-sequence.test.ts.
 */
import { groupBy, sortBy } from 'es-toolkit';
import type { Span } from '../../language/sources.ts';
import type { SyntaxTree } from '../../language/syntax/tree.ts';
import { quote } from '../../language/wording.ts';
import { isSafe } from '../editor/actions.ts';
import { labelOf, type Analysis } from '../editor/analysis.ts';
import { changesOf, type Change } from '../editor/changes.ts';
import { localsOf } from '../editor/locals.ts';
import { isName } from '../editor/rename.ts';
import { newError, withEdits } from '../editor/revision.ts';
import { topLevel, type Written } from '../editor/syntax.ts';
import type { TextEdit } from '../edits.ts';
import { lineEndOf } from '../lint/text/editing.ts';
import { textOf } from '../lint/text/source.ts';
import { NewNames } from '../lint/text/words.ts';
import { keepInStep } from './in-step.ts';
import { ViewMacros } from './layout.ts';
import { extentOf, inStyleOf, isBlankAt, lineAbove, nextLine, startWithComment } from './lines.ts';
import { allNeedsOf, needsOf, revisedText, spellsAny } from './needs.ts';
import { Order } from './order.ts';
import { checkWritable, fileName, insertion, placeAfter, type Place } from './placement.ts';
import { refuse } from './refusal.ts';
import { subjectAt, titleOf } from './subjects.ts';

export interface Whereabouts {
  readonly tree?: SyntaxTree;
  /** By default, after the file's last definition or directive. */
  readonly offset?: number;
  /** No blank line sets it apart from the definition above. */
  readonly continuesRun?: boolean;
  /** It is in the file's own style already. */
  readonly isCopy?: boolean;
}

export class Editing {
  readonly order: Order;
  private readonly labels: NewNames;
  private readonly edits: TextEdit[] = [];
  private readonly additions: { place: Place; lines: string; continuesRun?: boolean }[] = [];

  /** New definitions go to `tree`, unless the project keeps their kind elsewhere. */
  constructor(
    readonly analysis: Analysis,
    readonly tree: SyntaxTree,
  ) {
    this.order = new Order(analysis);
    this.labels = new NewNames(analysis.compilation.trees);
  }

  /** A label that the author has chosen. */
  chosen(field: string): string {
    const name = field.trim();
    if (!isName(name) || name.includes('{')) refuse(name === '' ? 'Give it a name.' : `${quote(name)} is not a name.`);
    if (this.analysis.isTaken(name)) refuse(`The name ${quote(name)} is already taken.`);
    // In the guards of a state or model, a label would take the place of a variable without any error.
    const names = new Set([name]);
    const owner = this.analysis.names.items.find((item) => spellsAny(item, names) && localsOf(item).has(name));
    if (owner) refuse(`${quote(name)} is a variable of ${titleOf(subjectAt(this.analysis, owner))}.`);
    return name;
  }

  /** A label for what comes along with that. */
  invented(stem: string): string {
    return this.labels.after(stem);
  }

  add(text: string, { tree = this.tree, offset, continuesRun, isCopy }: Whereabouts = {}): void {
    const last = topLevel(tree).at(-1);
    const wanted = offset ?? (last === undefined ? tree.text.length : tree.end(last));
    const place = placeAfter(this.order, tree, wanted, needsOf(this.analysis, text));
    const lines = isCopy ? text : inStyleOf(tree, this.viewMacros(place.rank).shorten(text));
    this.additions.push({ place, lines: lines + lineEndOf(tree), continuesRun });
  }

  viewMacros(rank: number): ViewMacros {
    return new ViewMacros(this.analysis, this.order, rank);
  }

  /** Edits within a definition. What it now names is moved above it, and its instances follow its parameters. */
  revise(item: Written, edits: readonly TextEdit[]): void {
    checkWritable(item.tree);
    this.hoist(item, revisedText(item, edits));
    this.edits.push(...edits, ...keepInStep(this.analysis, item, edits));
  }

  /** A world is read after every definition, so nothing has to move for it. */
  reviseWorld(edit: TextEdit): void {
    this.edits.push(edit);
  }

  /** Takes out definitions with their comments, and gives the text of each. */
  cut(items: readonly Written[]): string[] {
    const sites = new Set(items.map(({ tree, node }) => tree.site(node)));
    const sorted = sortBy(items, [({ tree, node }) => tree.site(node)]);
    const spans = sorted.map((item) => extentOf(item, ({ tree, node }) => sites.has(tree.site(node))));
    for (const { tree, start, end } of joined(spans)) {
      checkWritable(tree);
      const hadRoom = lineAbove(tree.text, start).trim() === '' && isBlankAt(tree.text, end);
      this.edits.push({ file: tree.file, start, end: hadRoom ? nextLine(tree.text, end) : end, text: '' });
    }
    return spans.map(textOf);
  }

  /** `mayBreak` skips the compilation, for an author who has chosen to leave errors. */
  finish(mayBreak = false): Change[] {
    const { analysis } = this;
    const places = Object.values(groupBy(this.additions, ({ place }) => `${place.offset} ${place.tree.file}`));
    const insertions = places.map((all) => {
      const { place, continuesRun } = all[0]!;
      return insertion(
        place,
        all.map(({ lines }) => lines).join(lineEndOf(place.tree)),
        continuesRun && all.length === 1,
      );
    });
    const edits = [...insertions, ...this.edits];
    if (!edits.every((edit) => isSafe(analysis, edit) && !edit.text.includes('\uFFFD')))
      refuse('That would touch a bundled file, or bytes that are not UTF-8.');
    const error = mayBreak || edits.length === 0 ? undefined : newError(analysis, withEdits(analysis, edits));
    return error ? refuse(error.message) : changesOf(analysis, edits);
  }

  private hoist(item: Written, text: string): void {
    const { order } = this;
    const { tree } = item;
    const rank = order.of(item);
    const isSelf = (need: Written): boolean => need.tree === tree && need.node === item.node;
    const late = allNeedsOf(this.analysis, text, (need) => order.of(need) > rank);
    for (const need of late) {
      const name = quote(labelOf(need)!);
      if (needsOf(this.analysis, need.tree.source(need.node)).some(isSelf))
        refuse(`${name} rests on this itself, so that would be a circle.`);
      if (need.tree !== tree)
        refuse(`${name} is defined in ${fileName(need.tree)}, which is read later. Move it up first.`);
    }
    if (late.length === 0) return;
    const lineEnd = lineEndOf(tree);
    const lines = this.cut(late).map((each) => each.replace(/[\r\n]+$/, '') + lineEnd);
    this.additions.push({ place: { tree, offset: startWithComment(item), rank }, lines: lines.join(lineEnd) });
  }
}

/** Spans with only white space between them become one. */
function joined(spans: readonly Span[]): Span[] {
  const result: Span[] = [];
  for (const span of spans) {
    const last = result.at(-1);
    if (last?.tree === span.tree && textOf({ ...span, start: last.end, end: span.start }).trim() === '')
      result[result.length - 1] = { ...last, end: span.end };
    else result.push(span);
  }
  return result;
}
