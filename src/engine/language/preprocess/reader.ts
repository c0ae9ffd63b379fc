/**
 * The first pass: parses the classes file or the seed with all that it loads, and acts on the directives that decide
 * what there is to read. Macros are only noted here, since a name may be used above its `!def`.
 */
import { SOURCE_LIMITS } from '../../settings/source-limits.ts';
import type { Reporter } from '../reporter.ts';
import { didYouMean } from '../spelling.ts';
import { Parser } from '../syntax/parser.ts';
import type { Vocabulary } from '../syntax/term-parser.ts';
import { isExpression, isSetNode, NodeFlag, NodeKind, type SyntaxNode, type SyntaxTree } from '../syntax/tree.ts';
import { NO_WORD, WordMap, type Word } from '../syntax/words.ts';
import { limitText, quote } from '../wording.ts';
import type { Declarations } from './declarations.ts';
import type { Files } from './files.ts';

/** A definition, or a `!def`, `!counter` or `!undef` that has a name. If it is faulty, that has been reported. */
export interface Item {
  readonly tree: SyntaxTree;
  readonly node: SyntaxNode;
  readonly isFaulty: boolean;
}

/** How each directive is written, and how many arguments it takes if it has a fixed number. */
export const DIRECTIVES: ReadonlyMap<string, readonly [usage: string, count?: number]> = new Map([
  ['load', ['!load PATH', 1]],
  ['def', ['!def NAME VALUE, or !def (NAME parameter …) VALUE', 2]],
  ['counter', ['!counter NAME START', 2]],
  ['undef', ['!undef NAME', 1]],
  ['ifdef', ['!ifdef NAME', 1]],
  ['ifundef', ['!ifundef NAME', 1]],
  ['else', ['!else, alone on its line', 0]],
  ['endif', ['!endif, alone on its line', 0]],
  ['class', ['!class (NAME member …)']],
  ['op', ['!op (NAME :type …):type']],
  ['dfn', ['!dfn (NAME :type …)']],
]);

type Total = 'totalSize' | 'definitions';

interface MacroShape {
  readonly isHead: boolean;
  readonly isSet: boolean;
}

interface Conditional {
  readonly directive: SyntaxNode;
  /** Whether the lines around the conditional are kept. */
  readonly isReached: boolean;
  holds: boolean;
  hasElse: boolean;
}

/** The name that a `!def`, `!counter`, `!undef`, `!ifdef` or `!ifundef` is about, or `NO_WORD`. */
export function macroName(tree: SyntaxTree, directive: SyntaxNode): Word {
  const hasParameters = tree.word(directive).text === 'def' && tree.kind(directive + 1) === NodeKind.Expression;
  const name = directive + (hasParameters ? 2 : 1);
  return name < tree.after(directive) && tree.kind(name) === NodeKind.Word ? tree.word(name) : NO_WORD;
}

export class Reader implements Vocabulary {
  /** The sections of all the world files that have been read. */
  readonly worldItems: Item[] = [];
  /** Past a limit on the whole Masterplan nothing more is read, and what was read is not handed on. */
  isOversized = false;
  private readonly left: Record<Total, number> = { ...SOURCE_LIMITS };
  private readonly macros = new WordMap<MacroShape>();
  private items: Item[] = [];

  constructor(
    private readonly files: Files,
    private readonly declarations: Declarations,
    private readonly reporter: Reporter,
  ) {}

  /** The items of a file and of those it loads, in the order in which they take effect. */
  read(file: string): Item[] {
    this.items = [];
    this.files.openRoot(file, (tree) => this.readTree(tree));
    this.declarations.settle();
    return this.isOversized ? [] : this.items;
  }

  isHead(word: Word): boolean {
    return this.macros.get(word)?.isHead ?? this.declarations.heads.has(word.text);
  }

  isSetMacro(word: Word): boolean {
    return this.macros.get(word)?.isSet ?? false;
  }

  private readTree(tree: SyntaxTree): void {
    const parser = new Parser(tree, this, this.reporter);
    const conditionals: Conditional[] = [];
    for (let node = parser.next(); node !== undefined; node = parser.next()) {
      if (!this.admit(tree, node)) return;
      if (tree.kind(node) !== NodeKind.Directive) {
        const items = tree.kind(node) === NodeKind.Statement ? this.worldItems : this.items;
        items.push({ tree, node, isFaulty: tree.has(node, NodeFlag.Faulty) });
        continue;
      }
      this.directive(tree, node, conditionals);
      if (!keepsLines(conditionals)) parser.skipInactive();
    }
    for (const { directive } of conditionals) {
      this.reporter.error('unpaired-conditional', 'This conditional has no !endif in its file.', tree.site(directive));
    }
  }

  private admit(tree: SyntaxTree, item: SyntaxNode): boolean {
    const { left } = this;
    if (this.isOversized) return false;
    this.files.loader.watchMemory?.(SOURCE_LIMITS.definitions - left.definitions);
    left.totalSize -= tree.size - item;
    if (--left.definitions >= 0 && left.totalSize >= 0) return true;
    const limit = limitText(left.totalSize < 0 ? 'totalSize' : 'definitions');
    this.reporter.error('size-limit', `Here the Masterplan grows beyond ${limit}.`, tree.site(item));
    this.isOversized = this.files.isIncomplete = true;
    return false;
  }

  private directive(tree: SyntaxTree, node: SyntaxNode, conditionals: Conditional[]): void {
    const keyword = tree.word(node).text;
    const isFaulty = tree.has(node, NodeFlag.Faulty) || !this.checkUsage(tree, node);
    switch (keyword) {
      case 'load':
        if (isFaulty) return;
        return this.files.load(tree.file, tree.source(node + 1), tree.site(node + 1), (next) => this.readTree(next));
      case 'class':
      case 'op':
      case 'dfn':
        return this.declarations.declare(tree, node, isFaulty);
      case 'def':
      case 'counter':
      case 'undef':
        return this.noteMacro({ tree, node, isFaulty }, keyword);
      case 'ifdef':
      case 'ifundef': {
        const holds = (this.macros.get(macroName(tree, node)) !== undefined) === (keyword === 'ifdef');
        conditionals.push({ directive: node, isReached: keepsLines(conditionals), holds, hasElse: false });
        return;
      }
      case 'else':
      case 'endif':
        return this.endBranch(tree, node, conditionals);
    }
  }

  private checkUsage(tree: SyntaxTree, node: SyntaxNode): boolean {
    const keyword = tree.word(node).text;
    const [usage, expected] = DIRECTIVES.get(keyword) ?? [];
    const given = tree.children(node).length;
    if (usage === undefined) {
      const message = `There is no directive ${quote(`!${keyword}`)}.${didYouMean(keyword, DIRECTIVES.keys())}`;
      this.reporter.error('unknown-directive', message, tree.site(node));
      return false;
    }
    const needsName = keyword !== 'load' && expected !== undefined && expected > 0;
    let problem: string | undefined;
    if (given < (expected ?? 1)) problem = keyword === 'load' ? 'names no file' : 'lacks an argument';
    else if (given > (expected ?? given)) problem = 'has too many arguments';
    else if (needsName && !hasPlainNames(tree, node)) problem = 'has something else where a name belongs';
    else if (needsName && tree.children(node + 1).length > SOURCE_LIMITS.macroParameters + 1) {
      problem = `goes beyond ${limitText('macroParameters')}`;
    }
    if (problem) this.reporter.error('bad-directive', `This !${keyword} ${problem}. Write ${usage}.`, tree.site(node));
    return problem === undefined;
  }

  private noteMacro(item: Item, keyword: 'def' | 'counter' | 'undef'): void {
    const name = macroName(item.tree, item.node);
    if (name === NO_WORD) return;
    const hasBody = keyword === 'def' && !item.isFaulty;
    const shape = hasBody ? this.shapeOf(item) : { isHead: false, isSet: false };
    this.macros.set(name, keyword === 'undef' ? undefined : shape);
    this.items.push(item);
  }

  private shapeOf({ tree, node }: Item): MacroShape {
    const body = tree.after(node + 1);
    const kind = tree.kind(body);
    const hasParameters = tree.after(node + 1) > node + 3;
    const leadingWord = tree.word(isExpression(kind) && tree.after(body) > body + 1 ? body + 1 : body);
    return {
      isHead: hasParameters || (kind === NodeKind.Word && this.isHead(leadingWord)),
      isSet: isSetNode(kind) || this.isSetMacro(leadingWord),
    };
  }

  private endBranch(tree: SyntaxTree, node: SyntaxNode, conditionals: Conditional[]): void {
    const keyword = tree.word(node).text;
    const open = conditionals.at(-1);
    if (open === undefined || (keyword === 'else' && open.hasElse)) {
      const problem = open ? 'is the second of its conditional' : 'has no !ifdef or !ifundef above it';
      this.reporter.error('unpaired-conditional', `This !${keyword} ${problem}.`, tree.site(node));
    } else if (keyword === 'endif') {
      conditionals.pop();
    } else {
      open.holds = !open.holds;
      open.hasElse = true;
    }
  }
}

function keepsLines(conditionals: readonly Conditional[]): boolean {
  const innermost = conditionals.at(-1);
  return innermost === undefined || (innermost.isReached && innermost.holds);
}

/** Whether a directive's first argument is a name, or a name with the names of its parameters. */
function hasPlainNames(tree: SyntaxTree, directive: SyntaxNode): boolean {
  const isWord = (node: SyntaxNode): boolean => tree.kind(node) === NodeKind.Word;
  return macroName(tree, directive) !== NO_WORD && tree.children(directive + 1).every(isWord);
}
