/**
 * Lays a tree out again, keeping the author's line breaks where it can.
 *
 * Invariant: a line is deeper than the one above only where it opens a block set, and then by one level. Such a text
 * reads the same in OpenAERA, and whichever names are classes. Guarded by format.test.ts.
 */
import { NodeFlag, NodeKind, type SyntaxNode, type SyntaxTree } from '../syntax/tree.ts';
import { extraViewBrackets, hasMembers, isDeclaration } from './shapes.ts';
import { Ending, Typesetter } from './typesetter.ts';

export interface LaidOut {
  readonly text: string;
  /** The first name that starts a wrapped line. Were it a class or a macro, that line would be an expression. */
  readonly wrappedName: SyntaxNode | undefined;
}

/** A node whose members are being written. */
interface Parent {
  readonly node: SyntaxNode;
  readonly level: number;
  /** Of its first line in the source. A deeper line of it is a wrapped one. */
  readonly indent: number;
  /** Found when it is first needed. */
  holdsBlock?: boolean;
}

export function layOut(tree: SyntaxTree, lineEnd: string): LaidOut {
  const layout = new Layout(tree);
  for (const item of tree.children()) layout.item(item);
  return { text: layout.out.finish(lineEnd), wrappedName: layout.wrappedName };
}

class Layout {
  readonly out: Typesetter;
  wrappedName: SyntaxNode | undefined;
  private inDeclaration = false;
  private extraBrackets: SyntaxNode | undefined;

  constructor(private readonly tree: SyntaxTree) {
    this.out = new Typesetter(tree.text);
  }

  item(node: SyntaxNode): void {
    const { tree, out } = this;
    this.inDeclaration = isDeclaration(tree, node);
    this.extraBrackets = extraViewBrackets(tree, node);
    out.breakLine(0);
    if (tree.kind(node) === NodeKind.Definition) return this.definition(node);
    if (tree.kind(node) === NodeKind.Directive) return this.directive(node);
    // Lines that a conditional dropped were never parsed, so their indentation is not ours to judge.
    out.insert(' '.repeat(out.gap.indent));
    out.copy(tree.start(node), tree.end(node));
  }

  private definition(node: SyntaxNode): void {
    const { tree, out } = this;
    const parent = this.parent(node, 0);
    const children = tree.children(node);
    if (tree.kind(node + 1) === NodeKind.DefinitionLabel) {
      this.term(children.shift()!, 0);
      out.join('');
    }
    const [object, views] = children;
    this.noteWrappedName(object!);
    this.term(object!, 0);
    if (views === undefined) return;
    this.members([views], ' ', parent);
    if (tree.kind(views) === NodeKind.Word || !hasMembers(tree, views)) out.ending = Ending.Tight;
  }

  private directive(node: SyntaxNode): void {
    const { tree, out } = this;
    this.copyName(node);
    for (const child of tree.children(node)) {
      out.join(child === node + 1 ? ' ' : this.space());
      this.noteWrappedName(child);
      this.term(child, 0);
    }
    // OpenAERA reads an operator's result type up to the next space.
    if (tree.word(node).text === 'op') out.ending = Ending.Loose;
  }

  private term(node: SyntaxNode, level: number): void {
    const { tree, out } = this;
    switch (tree.kind(node)) {
      case NodeKind.Label:
        this.copyName(node);
        return this.term(node + 1, level);
      case NodeKind.BareExpression:
        return this.bareExpression(node, level);
      case NodeKind.BlockSet:
        out.copy(tree.start(node), tree.start(node) + 2);
        return this.block(node, level);
      case NodeKind.Expression:
      case NodeKind.Set:
      case NodeKind.Members:
        return this.bracketed(node, level);
      default:
        return out.copy(tree.start(node), tree.end(node));
    }
  }

  /** `name:` or `!name` */
  private copyName(node: SyntaxNode): void {
    const start = this.tree.start(node);
    this.out.copy(start, start + this.tree.word(node).text.length + 1);
  }

  /** OpenAERA garbles a bare expression that follows a word, so each gets its parentheses. */
  private bareExpression(node: SyntaxNode, level: number): void {
    const parent = this.parent(node, level);
    this.out.insert('(');
    this.term(node + 1, level);
    this.members(this.tree.children(node).slice(1), ' ', parent);
    this.out.insertCloser(')', level);
  }

  private bracketed(node: SyntaxNode, level: number): void {
    const { tree, out } = this;
    const parent = this.parent(node, level);
    const isSet = tree.kind(node) === NodeKind.Set;
    const isClosed = tree.has(node, NodeFlag.Closed);
    out.copy(tree.start(node), tree.start(node) + 1);
    if (isSet && !hasMembers(tree, node) && out.gap.comments.length === 0) return this.closeEmptySet(node);
    if (isSet && hasMembers(tree, node) && !this.inDeclaration && this.isWrapped(parent)) {
      out.insert(']');
      this.block(node, level);
      if (isClosed) out.gap.extendPast(tree.end(node));
      return;
    }
    this.unwrapping(node, (members) => this.members(members, '', parent));
    if (!isClosed) return out.insertCloser(']', level);
    this.separate('', parent);
    out.copy(tree.end(node) - 1, tree.end(node));
  }

  private closeEmptySet(node: SyntaxNode): void {
    const { tree, out } = this;
    out.copy(tree.end(node) - 1, tree.end(node));
    if (this.inDeclaration) out.ending = Ending.Loose;
    else out.endsInEmptySet = true;
  }

  /** What follows the `[]` of a block set. */
  private block(node: SyntaxNode, level: number): void {
    const { out } = this;
    out.ending = Ending.Tight;
    out.mustBreak = true;
    this.unwrapping(node, (members) =>
      this.members(members, '', { ...this.parent(node, level + 1), holdsBlock: true }),
    );
    out.mustBreak = true;
  }

  /** Hands the members of a node to `write`, leaving out a view list's extra brackets. */
  private unwrapping(node: SyntaxNode, write: (members: SyntaxNode[]) => void): void {
    const { tree, out } = this;
    const inner = node + 1;
    if (inner !== this.extraBrackets) return write(tree.children(node));
    const isBlock = tree.kind(inner) === NodeKind.BlockSet;
    out.gap.extendPast(tree.start(inner) + (isBlock ? 2 : 1));
    write(tree.children(inner));
    if (!isBlock) out.gap.extendPast(tree.end(inner));
  }

  private members(members: readonly SyntaxNode[], firstGlue: string, parent: Parent): void {
    members.forEach((member, index) => {
      const isHead = member === parent.node + 1 && this.tree.kind(parent.node) !== NodeKind.Set;
      if (!isHead) this.noteWrappedName(member);
      this.separate(index === 0 ? firstGlue : this.space(), parent);
      this.term(member, parent.level);
    });
  }

  private separate(glue: string, parent: Parent): void {
    const { out } = this;
    if (out.mustBreak) return out.breakLine(parent.level);
    // In braces OpenAERA loses a member that no space follows.
    if (this.tree.kind(parent.node) === NodeKind.Members) out.ending = Ending.Loose;
    // No line ends in a space, so only a comment can give one.
    const needsSpace = out.ending === Ending.Loose && out.gap.comments[0]?.isTrailing !== true;
    const fits = this.isWrapped(parent) && out.canJoin() && !this.holdsBlock(parent);
    const joins = !out.gap.hasBreak || needsSpace || fits;
    if (joins) out.join(glue);
    else out.breakLine(parent.level);
  }

  private space(): string {
    return this.inDeclaration && this.out.gap.isEmpty ? '' : ' ';
  }

  private parent(node: SyntaxNode, level: number): Parent {
    return { node, level, indent: this.out.gap.indent };
  }

  private isWrapped(parent: Parent): boolean {
    return this.out.gap.hasBreak && this.out.gap.indent > parent.indent;
  }

  /** What takes several lines anyway reads best with the breaks that its author chose. */
  private holdsBlock(parent: Parent): boolean {
    const { tree } = this;
    for (let node = parent.node; parent.holdsBlock === undefined; node++) {
      if (node === tree.after(parent.node)) parent.holdsBlock = false;
      else if (tree.kind(node) === NodeKind.BlockSet) parent.holdsBlock = true;
    }
    return parent.holdsBlock;
  }

  private noteWrappedName(node: SyntaxNode): void {
    const { tree, out } = this;
    const isName = tree.kind(node) === NodeKind.Word && tree.word(node).literal === undefined;
    if (isName && !this.inDeclaration && out.gap.isDeeper) this.wrappedName ??= node;
  }
}
