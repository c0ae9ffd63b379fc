/**
 * The syntax of one file, as written: macros are not expanded, and faulty text is kept.
 *
 * Nodes are numbers in preorder, with their fields in one typed array, so a tree costs the garbage collector nothing.
 * Invariant: every character outside white space and comments belongs to exactly one node. Guarded by parser.test.ts,
 * which prints the trees of arbitrary texts.
 */
import { countUpTo } from '../../terms/ascending.ts';
import type { Site } from '../../terms/value.ts';
import type { Location } from '../diagnostic.ts';
import type { Word, Words } from './words.ts';

export type SyntaxNode = number;

export enum NodeKind {
  /** Holds an optional `DefinitionLabel`, an object and a view list. */
  Definition,
  DefinitionLabel,
  /** `!name`; holds its arguments. */
  Directive,
  FilePath,
  /** Lines that a conditional dropped. */
  Inactive,
  Word,
  /** `name:`; holds the term that it touches. In a `!class` that term is a type. */
  Label,
  Variable,
  Wildcard,
  Rest,
  Expression,
  /** An expression that indentation opens and ends. */
  BareExpression,
  Set,
  /** A set that `[]` opens and indentation ends. */
  BlockSet,
  /** `|[]` */
  EmptySet,
  /** `{…}` */
  Members,
  /** Text that fits nowhere. */
  Unexpected,
  /** A line of a world file. Holds its terms, and then the statements that are indented under it. */
  Statement,
}

export enum NodeFlag {
  None = 0,
  /** Its last character is a closing bracket of its own. */
  Closed = 0x100,
  /** A definition or directive with a syntax error, which has been reported. */
  Faulty = 0x200,
}

export function isExpression(kind: NodeKind): boolean {
  return kind === NodeKind.Expression || kind === NodeKind.BareExpression;
}

export function isSetNode(kind: NodeKind): boolean {
  return kind === NodeKind.Set || kind === NodeKind.BlockSet || kind === NodeKind.EmptySet;
}

const KIND_MASK = 0xff;
const START = 1;
const END = 2;
const AFTER = 3;
const WORD = 4;
const FIELDS = 5;

export class SyntaxTree {
  /** The number of nodes. Top-level nodes are 0, `after(0)`, and so on up to this. */
  size = 0;
  private fields: Int32Array;
  private lineStarts: number[] | undefined;

  constructor(
    readonly file: string,
    readonly text: string,
    readonly words: Words,
    /** The site of node 0. The other nodes count on from it. */
    readonly firstSite: Site = 1,
  ) {
    this.fields = new Int32Array(FIELDS * (16 + (text.length >> 2)));
  }

  kind(node: SyntaxNode): NodeKind {
    return this.fields[node * FIELDS]! & KIND_MASK;
  }

  has(node: SyntaxNode, flag: NodeFlag): boolean {
    return (this.fields[node * FIELDS]! & flag) !== 0;
  }

  start(node: SyntaxNode): number {
    return this.fields[node * FIELDS + START]!;
  }

  end(node: SyntaxNode): number {
    return this.fields[node * FIELDS + END]!;
  }

  /** The first node outside this one. Its children are `node + 1`, `after(node + 1)`, and so on up to this. */
  after(node: SyntaxNode): SyntaxNode {
    return this.fields[node * FIELDS + AFTER]!;
  }

  word(node: SyntaxNode): Word {
    return this.words.byId(this.fields[node * FIELDS + WORD]!);
  }

  source(node: SyntaxNode): string {
    return this.text.slice(this.start(node), this.end(node));
  }

  site(node: SyntaxNode): Site {
    return this.firstSite + node;
  }

  /** Without a node, the top-level nodes. */
  children(node?: SyntaxNode): SyntaxNode[] {
    const children: SyntaxNode[] = [];
    const after = node === undefined ? this.size : this.after(node);
    for (let child = (node ?? -1) + 1; child < after; child = this.after(child)) children.push(child);
    return children;
  }

  locate(start: number, end: number): Location {
    const [line, column] = this.position(start);
    const [endLine, endColumn] = this.position(end);
    return { file: this.file, line, column, endLine, endColumn };
  }

  locateNode(node: SyntaxNode): Location {
    return this.locate(this.start(node), this.end(node));
  }

  /** The label of a definition that has one. */
  labelOf(node: SyntaxNode): SyntaxNode | undefined {
    const isLabelled = this.kind(node) === NodeKind.Definition && this.kind(node + 1) === NodeKind.DefinitionLabel;
    return isLabelled ? node + 1 : undefined;
  }

  /** The inverse of `locate`. */
  offset(line: number, column: number): number {
    return ((this.lineStarts ??= findLineStarts(this.text))[line - 1] ?? this.text.length) + column - 1;
  }

  /** Appends a node with no children. Those appended before it is finished become its descendants. */
  add(kind: NodeKind, start: number, end: number, word: Word): SyntaxNode {
    const at = this.size * FIELDS;
    if (at === this.fields.length) this.grow();
    const { fields } = this;
    fields[at] = kind;
    fields[at + START] = start;
    fields[at + END] = end;
    fields[at + AFTER] = this.size + 1;
    fields[at + WORD] = word.id;
    return this.size++;
  }

  finish(node: SyntaxNode, end: number, flag: NodeFlag): void {
    const at = node * FIELDS;
    this.fields[at]! |= flag;
    this.fields[at + END] = end;
    this.fields[at + AFTER] = this.size;
  }

  private grow(): void {
    const fields = new Int32Array(this.fields.length * 2);
    fields.set(this.fields);
    this.fields = fields;
  }

  private position(offset: number): [line: number, column: number] {
    const starts = (this.lineStarts ??= findLineStarts(this.text));
    const line = Math.max(1, countUpTo(starts, offset));
    return [line, Math.max(0, offset - starts[line - 1]!) + 1];
  }
}

function findLineStarts(text: string): number[] {
  // Editors do not show a byte order mark, so it takes no column.
  const starts = [text.startsWith('\uFEFF') ? 1 : 0];
  for (const { index, 0: lineEnd } of text.matchAll(/\r\n?|\n/g)) starts.push(index + lineEnd.length);
  return starts;
}
