/** Layouts that OpenAERA cannot read. To it a level is three spaces, and every change of level opens or closes something. */
import { pieces, type Piece } from '../../../language/syntax/pieces.ts';
import { NodeKind, type SyntaxNode, type SyntaxTree } from '../../../language/syntax/tree.ts';
import type { Report } from '../rule.ts';
import { fix, indentBefore, insertAt, lineEndOf, replace } from '../text/editing.ts';
import { writtenAt } from '../text/source.ts';

type Token = Piece & { readonly kind: 'token' };

const LEVEL_WIDTH = 3;
const FORMAT = 'Formatting the file puts that right.';

export function* layoutFaults(tree: SyntaxTree): Generator<Report> {
  const reader = new LayoutReader(tree);
  const all = pieces(tree);
  let faultyItemEnd = 0;
  for (const piece of all) {
    const report = piece.kind === 'token' ? reader.token(piece) : reader.trivia(piece);
    // One wrong indent is usually shared by the lines that follow it.
    if (report === undefined || piece.start < faultyItemEnd) continue;
    yield report;
    faultyItemEnd = reader.itemEnd;
  }
  const last = all.at(-1);
  if (last?.kind === 'token' && !/^[\])]$/.test(tree.text.slice(last.start))) {
    yield {
      at: { tree, start: last.start, end: last.end },
      message: 'OpenAERA loses the last word of a file that does not end its last line.',
      fixes: [fix('End the line', [insertAt(tree, tree.text.length, lineEndOf(tree))])],
    };
  }
}

class LayoutReader {
  itemEnd = 0;
  private isInDirective = false;
  /** The ends of the block sets and bare expressions around the token, innermost last. */
  private readonly ends: number[] = [];

  constructor(private readonly tree: SyntaxTree) {}

  token(token: Token): Report | undefined {
    const { tree, ends } = this;
    const { node, start } = token;
    const kind = tree.kind(node);
    const depthBefore = ends.length;
    while (ends.length > 0 && ends.at(-1)! <= start) ends.pop();
    const endsBlock = ends.length < depthBefore;
    if (start >= this.itemEnd) {
      this.isInDirective = kind === NodeKind.Directive || kind === NodeKind.Inactive;
      this.itemEnd = tree.end(this.isInDirective ? node : node - 1);
    }
    if (this.isFirstIn(NodeKind.BareExpression, token)) ends.push(tree.end(node - 1));
    const message =
      kind === NodeKind.Inactive ? undefined : (this.indentFault(token, endsBlock) ?? this.openerFault(token));
    if (kind === NodeKind.BlockSet) ends.push(tree.end(node));
    return message === undefined ? this.emptySetFault(token) : this.at(token, `${message} ${FORMAT}`);
  }

  trivia(piece: Piece): Report | undefined {
    const { tree } = this;
    const { start, end } = piece;
    const text = tree.text.slice(start, end);
    if (piece.kind === 'space') {
      const tab = start + text.search(/(?<!\n\t*)\t/);
      return tab < start ? undefined : this.at({ start: tab, end: tab + 1 }, `OpenAERA refuses a tab here. ${FORMAT}`);
    }
    if (text.includes(' ..\r'))
      return this.at(piece, 'With CRLF line ends, OpenAERA reads the next line of this comment as code.');
    if (text.endsWith('..') && /^\n[ \t]*[^\s;]/.test(tree.text.slice(end, end + 80))) {
      return this.at(piece, 'OpenAERA takes the line below for a part of this comment, since that ends in two dots.');
    }
    return this.commentFault(piece);
  }

  private indentFault(token: Token, endsBlock: boolean): string | undefined {
    const { tree, ends } = this;
    const indent = indentBefore(tree, token.start);
    if (indent === undefined) {
      if (this.isFirstIn(NodeKind.Definition, token)) return 'OpenAERA needs each definition to start a line.';
      const followsWord = !/[\])]/.test(tree.text.charAt(token.start - 1));
      return endsBlock && followsWord ? 'OpenAERA cannot close a block on the line of its last word.' : undefined;
    }
    // A tab counts as nothing, so the [] above it is dropped, and with it a view list's extra pair of brackets.
    if (indent === '\t' && tree.text.startsWith('[[', token.start)) return undefined;
    return levelOf(indent) === ends.length
      ? undefined
      : `OpenAERA needs this line to be indented by ${ends.length * LEVEL_WIDTH} spaces.`;
  }

  private openerFault(token: Token): string | undefined {
    const { tree } = this;
    if (tree.kind(token.node) === NodeKind.BlockSet && tree.text[token.end] === ' ') {
      return 'With a space after it, OpenAERA does not let [] open a block.';
    }
    if (!this.isFirstIn(NodeKind.BareExpression, token)) return undefined;
    const before: SyntaxNode = token.node - 2;
    if (tree.kind(before) === NodeKind.DefinitionLabel)
      return 'OpenAERA drops the label of a definition without parentheses.';
    const touches = tree.kind(before) === NodeKind.Word && /[\r\n;]/.test(tree.text.charAt(tree.end(before)));
    return touches ? 'OpenAERA runs an expression without parentheses into the word above it.' : undefined;
  }

  private emptySetFault({ node, end }: Token): Report | undefined {
    const { tree } = this;
    const isEmpty = tree.kind(node) === NodeKind.Set && end === tree.end(node) && end - tree.start(node) === 2;
    if (!isEmpty || this.isInDirective || !/^[\r\n;]?$/.test(tree.text.charAt(end))) return undefined;
    const at = writtenAt(tree, node);
    return {
      at,
      message: 'OpenAERA drops an empty [] at the end of a line.',
      fixes: [fix('Write |[]', [replace(at, '|[]')])],
    };
  }

  /** A comment may have the level of the code above it or of the code below it, and any between. */
  private commentFault(comment: Piece): Report | undefined {
    const indent = indentBefore(this.tree, comment.start);
    if (indent === undefined) return undefined;
    const open = this.ends.filter((end) => end > comment.start).length;
    const level = levelOf(indent);
    if (level >= open && level <= this.ends.length) return undefined;
    return this.at(comment, `To OpenAERA the indent of this comment opens or closes something. ${FORMAT}`);
  }

  private isFirstIn(kind: NodeKind, { node, start }: Token): boolean {
    return node > 0 && this.tree.kind(node - 1) === kind && start === this.tree.start(node - 1);
  }

  private at({ start, end }: Pick<Piece, 'start' | 'end'>, message: string): Report {
    return { at: { tree: this.tree, start, end }, message };
  }
}

function levelOf(indent: string): number {
  return Math.floor(indent.replaceAll('\t', '').length / LEVEL_WIDTH);
}
