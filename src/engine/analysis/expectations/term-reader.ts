/**
 * Reads values from one line of text: the patterns of expectations, and the payloads that events carry. Both get the
 * program's own classes and objects, so the engine's matching can compare them.
 */
import type { Program } from '../../language/program.ts';
import { didYouMean } from '../../language/spelling.ts';
import { isCloser, Lexer, Token } from '../../language/syntax/lexer.ts';
import { literalAdvice } from '../../language/syntax/literal.ts';
import { NodeKind, type SyntaxTree } from '../../language/syntax/tree.ts';
import { Words } from '../../language/syntax/words.ts';
import { counted, limitText, quote } from '../../language/wording.ts';
import { SOURCE_LIMITS } from '../../settings/source-limits.ts';
import type { ReplicodeClass } from '../../terms/classes.ts';
import { comparedMembers, isOpen } from '../../terms/pattern-index.ts';
import { Atom, Expression, isSet, Variable, Wildcard, type Value } from '../../terms/value.ts';

export interface Vocabulary {
  readonly classes: ReadonlyMap<string, ReplicodeClass>;
  /** Labels and device functions. */
  readonly names: ReadonlyMap<string, Value>;
}

export function vocabularyOf({ classes, definitions }: Program, trees: readonly SyntaxTree[]): Vocabulary {
  const names = new Map<string, Value>();
  for (const tree of trees) {
    for (const item of tree.children()) {
      const declares = tree.kind(item) === NodeKind.Directive && tree.word(item).text === 'dfn';
      if (!declares || tree.after(item) === item + 1) continue;
      const { text } = tree.word(tree.children(item + 1)[0] ?? item + 1);
      names.set(text, new Atom('fid', text));
    }
  }
  for (const { object } of definitions) if (object.label !== undefined) names.set(object.label, object);
  return { classes, names };
}

/** What is wrong with the text, and between which offsets. */
export class ReadError extends Error {
  constructor(
    message: string,
    readonly start: number,
    readonly end: number,
  ) {
    super(message);
  }
}

/**
 * A `pattern` is checked, since a slip in it would match nothing. What the run printed is taken on trust: in `data` an
 * unknown name is an object that the run made, and in a `model` it is a variable.
 */
type Source = 'pattern' | 'data' | 'model';

export class TermReader {
  readonly lexer: Lexer;
  private readonly variables = new Map<string, Variable>();

  constructor(
    private readonly text: string,
    private readonly vocabulary: Vocabulary,
    private readonly source: Source,
  ) {
    this.lexer = new Lexer(text, new Words());
  }

  at(token: Token): boolean {
    return this.lexer.token === token;
  }

  term(depth: number = 0): Value {
    const { lexer } = this;
    if (depth > SOURCE_LIMITS.nesting) this.fail(`This is nested beyond ${limitText('nesting')}.`);
    switch (lexer.token) {
      case Token.OpenParen:
        return this.expression(depth);
      case Token.OpenSquare:
        lexer.next();
        return this.members(Token.CloseSquare, depth);
      case Token.EmptySet:
        return this.take([]);
      case Token.Wildcard:
        return this.take(Wildcard.ONE);
      case Token.Variable:
        return this.take(this.variable());
      case Token.Word:
        return this.take(this.word());
      case Token.Label:
        if (this.source === 'pattern') return this.fail('A pattern has no labels. Put a space after the colon.');
        lexer.next();
        return this.term(depth + 1);
      default:
        return this.expected('a value');
    }
  }

  /** Moves past the current token, which stood for `value`. */
  take<T>(value: T): T {
    this.lexer.next();
    return value;
  }

  expected(what: string, advice: string = ''): never {
    const { start, end } = this.lexer;
    const found = this.at(Token.End) ? 'the comment ends' : `found ${quote(this.text.slice(start, end))}`;
    return this.fail(`Expected ${what}, but ${found}.${advice}`);
  }

  /** About the current token, or about what has been read since `start`. */
  fail(message: string, start?: number): never {
    const { lexer } = this;
    if (start !== undefined) throw new ReadError(message, start, lexer.previousEnd);
    if (this.at(Token.End)) throw new ReadError(message, lexer.previousEnd, lexer.previousEnd);
    throw new ReadError(message, lexer.start, lexer.end);
  }

  private expression(depth: number): Expression {
    const { lexer } = this;
    const { classes } = this.vocabulary;
    const { start } = lexer;
    lexer.next();
    const cls = this.at(Token.Word) ? classes.get(lexer.word.text) : undefined;
    if (cls === undefined || (cls.kind === 'operator' && this.source === 'pattern')) {
      return this.expected('a class', didYouMean(lexer.word.text, classes.keys()));
    }
    lexer.next();
    const expression = new Expression(cls, this.members(Token.CloseParen, depth));
    const fault = this.source === 'pattern' ? shapeFault(expression) : undefined;
    return fault === undefined ? expression : this.fail(fault, start);
  }

  private members(closer: Token, depth: number): Value[] {
    const members: Value[] = [];
    while (!isCloser(this.lexer.token) && !this.at(Token.End) && members.at(-1) !== Wildcard.REST) {
      members.push(this.at(Token.Rest) ? this.take(Wildcard.REST) : this.term(depth + 1));
    }
    return this.at(closer) ? this.take(members) : this.expected(closer === Token.CloseParen ? '")"' : '"]"');
  }

  private variable(): Variable {
    const { text } = this.lexer.word;
    const variable = this.variables.get(text) ?? new Variable(text, this.variables.size);
    this.variables.set(text, variable);
    return variable;
  }

  private word(): Value {
    const { text, literal } = this.lexer.word;
    if (literal !== undefined) return literal.value;
    const { names } = this.vocabulary;
    const known = names.get(text) ?? this.variables.get(text);
    if (known !== undefined) return known;
    if (this.source !== 'pattern') return this.source === 'model' ? Wildcard.ONE : new Atom('fid', text);
    return this.fail(
      literalAdvice(text) ?? `${quote(text)} is not a label or a device function.${didYouMean(text, names.keys())}`,
    );
  }
}

/** The members that matching ignores, such as `psln_thr`, may be left out. */
function shapeFault({ cls, members }: Expression): string | undefined {
  const [name, args = []] = members;
  const isFunction = isOpen(name) || name instanceof Atom;
  if (cls.role === 'cmd' && !(isFunction && (isOpen(args) || isSet(args)))) {
    return 'A command is a device function and a set of arguments, as in (cmd move [h 15]).';
  }
  const needed = cls.memberNames.slice(0, comparedMembers(new Expression(cls, [...cls.memberNames])));
  const hasEnough = members.length >= needed.length || members.at(-1) === Wildcard.REST;
  if (hasEnough && members.length <= cls.memberNames.length) return undefined;
  return `${quote(cls.name)} takes ${counted(needed.length, 'member')} (${needed.join(' ')}), but is given ${members.length}.`;
}
