/** The classes, operators and device functions that `!class`, `!op` and `!dfn` declare. */
import { SOURCE_LIMITS } from '../../settings/source-limits.ts';
import { ReplicodeClass, type ClassKind } from '../../terms/classes.ts';
import { Atom, type Site } from '../../terms/value.ts';
import type { Note, Reporter } from '../reporter.ts';
import { NodeKind, type SyntaxNode, type SyntaxTree } from '../syntax/tree.ts';
import { ANY, ANY_VIEW, classType, namedType, PRIMITIVES, SET, setType, type Type } from '../types.ts';
import { limitText, quote } from '../wording.ts';

export interface Member {
  readonly name: string;
  readonly type: Type;
}

/** A class or an operator. */
export interface Declaration {
  readonly cls: ReplicodeClass;
  readonly members: readonly Member[];
  /** The type of an expression with this head. */
  readonly result: Type;
  /** A template has no values, only members for other classes to take. */
  readonly isTemplate: boolean;
  readonly site: Site;
}

/** `:~` */
const HOLE: Member = { name: '~', type: ANY };

/** Abandons a declaration. */
class Nonsense extends Error {
  constructor(
    message: string,
    readonly site: Site,
  ) {
    super(message);
  }
}

export class Declarations {
  readonly heads = new Map<string, Declaration>();
  readonly functions = new Map<string, Atom>();
  /** Seeds in circulation are full of declarations that OpenAERA never reads, so there nonsense is only a warning. */
  isInSeed = false;
  /** Whether a declaration was ignored because its name was taken. */
  hasRepeats = false;
  /** Names whose declaration had an error. Their uses are not reported as well. */
  readonly faulty = new Set<string>();
  private readonly announced = new Set<string>();
  /** Those whose types have yet to be looked up. */
  private unsettled: Declaration[] = [];

  constructor(private readonly reporter: Reporter) {}

  declare(tree: SyntaxTree, directive: SyntaxNode, isFaulty: boolean): void {
    const { errorCount } = this.reporter;
    try {
      if (!isFaulty) this.read(tree, directive);
    } catch (error) {
      if (!(error instanceof Nonsense)) throw error;
      this.reject(error.message, error.site);
    }
    const name = directive + 2;
    if ((isFaulty || this.reporter.errorCount > errorCount) && name < tree.size) this.faulty.add(tree.word(name).text);
  }

  /** Drops the declarations that name a type which never came to be declared. */
  settle(): void {
    const isUnknown = ({ kind, className }: Type): boolean =>
      kind === 'class' && !this.heads.has(className) && !this.announced.has(className);
    for (const { cls, members, result, site } of this.unsettled) {
      const unknown = [...members.map(({ type }) => type.element ?? type), result].find(isUnknown)?.className;
      if (unknown === undefined) continue;
      const advice = this.reporter.suggest(unknown, () => [...Object.keys(PRIMITIVES), ...this.heads.keys()]);
      this.reject(`${quote(cls.name)} uses ${quote(unknown)}, which is no type or class.${advice}`, site);
      // Outside a seed this was an error already, and keeping the class spares its uses another.
      if (this.isInSeed) this.heads.delete(cls.name);
    }
    this.unsettled = [];
  }

  /** The set class of the views that objects of a class have. */
  viewOf({ role, hasActivation }: ReplicodeClass): Declaration | undefined {
    if (role === 'grp') return this.heads.get('grp_view');
    return this.heads.get(hasActivation ? 'pgm_view' : 'view');
  }

  private read(tree: SyntaxTree, directive: SyntaxNode): void {
    const keyword = tree.word(directive).text;
    const [signature = directive, ...rest] = tree.children(directive);
    if (keyword === 'class' && tree.kind(signature) === NodeKind.Word && rest.length === 0) {
      this.announced.add(tree.word(signature).text);
      return;
    }
    const [head, ...members] = tree.kind(signature) === NodeKind.Expression ? tree.children(signature) : [];
    if (head === undefined || tree.kind(head) !== NodeKind.Word || tree.word(head).literal) {
      throw new Nonsense(`Expected a name in parentheses, as in !${keyword} (name …).`, tree.site(signature));
    }
    const name = tree.word(head).text;
    const site = tree.site(head);
    if (keyword === 'dfn' ? this.functions.has(name) : this.heads.has(name)) return this.repeated(keyword, name, site);
    const reader = new SignatureReader(tree, this.heads);
    if (keyword === 'dfn') this.functions.set(name, new Atom('fid', name));
    else if (keyword === 'op') {
      // A path may go on from a view, though no declared type can say that `fvw` gives one.
      const result = name === 'fvw' ? ANY_VIEW : (reader.operands(rest)[0]?.type ?? ANY);
      this.add(name, 'operator', reader.operands(members), result, site);
    } else {
      if (rest[0] !== undefined) reader.refuse(rest[0], 'the end of the line');
      const isSetClass = reader.touches(head, members[0]) && tree.source(members[0]!) === '[]';
      const own = reader.members(isSetClass ? members.slice(1) : members);
      const isObject = name === '_obj' || reader.usedObjectTemplate;
      this.add(name, isSetClass ? 'set' : isObject ? 'object' : 'structure', own, classType(name), site);
    }
  }

  private add(name: string, kind: ClassKind, members: readonly Member[], result: Type, site: Site): void {
    const memberNames = members.map((member) => member.name);
    const cls = new ReplicodeClass(name, kind, memberNames);
    const declaration = { cls, members, result, isTemplate: members.includes(HOLE), site };
    this.heads.set(name, declaration);
    this.unsettled.push(declaration);
  }

  private repeated(keyword: string, name: string, site: Site): void {
    this.hasRepeats = true;
    const first = keyword === 'dfn' ? undefined : this.heads.get(name);
    const note: Note | undefined = first && { site: first.site, message: 'The first declaration is here.' };
    this.reporter.warning('declared-twice', `${quote(name)} is already declared, so this is ignored.`, site, note);
  }

  private reject(reason: string, site: Site): void {
    if (this.isInSeed) this.reporter.warning('bad-declaration', `This declaration is ignored. ${reason}`, site);
    else this.reporter.error('bad-declaration', reason, site);
  }
}

/** Reads the members or operands of one declaration. */
class SignatureReader {
  usedObjectTemplate = false;

  constructor(
    private readonly tree: SyntaxTree,
    private readonly heads: ReadonlyMap<string, Declaration>,
  ) {}

  members(nodes: readonly SyntaxNode[]): Member[] {
    return this.memberGroups(nodes).flat();
  }

  /** `:type :type …`, where each type may be left out. */
  operands(nodes: readonly SyntaxNode[]): Member[] {
    const operands: Member[] = [];
    for (let index = 0; index < nodes.length; index++) {
      const node = nodes[index]!;
      if (this.tree.kind(node) !== NodeKind.Wildcard) this.refuse(node, 'a colon and a type, as in :nb');
      const type = this.touches(node, nodes[index + 1]) ? this.type(nodes[++index]!) : ANY;
      operands.push({ name: String(operands.length + 1), type });
    }
    return operands;
  }

  touches(node: SyntaxNode, next: SyntaxNode | undefined): boolean {
    return next !== undefined && this.tree.end(node) === this.tree.start(next);
  }

  refuse(node: SyntaxNode, expected: string): never {
    throw new Nonsense(`Expected ${expected}, but found ${quote(this.tree.source(node))}.`, this.tree.site(node));
  }

  /** Each group is what one argument of a template stands for. */
  private memberGroups(nodes: readonly SyntaxNode[]): Member[][] {
    const groups: Member[][] = [];
    let count = 0;
    for (let index = 0; index < nodes.length; index++) {
      const node = nodes[index]!;
      const next = nodes[index + 1];
      const isHole =
        this.tree.kind(node) === NodeKind.Wildcard && this.touches(node, next) && this.tree.source(next!) === '~';
      if (isHole) index++;
      const group = isHole ? [HOLE] : this.memberGroup(node);
      count += group.length;
      if (count > SOURCE_LIMITS.classMembers) {
        throw new Nonsense(`The class grows beyond ${limitText('classMembers')}.`, this.tree.site(node));
      }
      groups.push(group);
    }
    return groups;
  }

  private memberGroup(node: SyntaxNode): Member[] {
    const { tree } = this;
    const kind = tree.kind(node);
    const name = tree.word(node).text;
    if (kind === NodeKind.Variable) return [{ name, type: ANY }];
    if (kind === NodeKind.Label) return [{ name, type: this.type(node + 1) }];
    if (kind === NodeKind.Members) return this.members(tree.children(node));
    if (kind === NodeKind.Expression) return this.fillTemplate(node);
    return kind === NodeKind.Word && name === 'nil' ? [] : this.refuse(node, 'a member, as in name:type');
  }

  private fillTemplate(node: SyntaxNode): Member[] {
    const [head = node, ...rest] = this.tree.children(node);
    const template = this.heads.get(this.tree.source(head));
    if (!template?.isTemplate) this.refuse(head, 'a template, which is a class with :~ among its members');
    const groups = this.memberGroups(rest);
    if (groups.length !== template.members.filter((member) => member === HOLE).length) {
      this.refuse(node, `one argument for each :~ of ${template.cls.name}, with several members in {…}`);
    }
    this.usedObjectTemplate ||= template.cls.kind === 'object';
    return template.members.flatMap((member) => (member === HOLE ? groups.shift()! : [member]));
  }

  private type(node: SyntaxNode): Type {
    const { tree } = this;
    if (tree.kind(node) === NodeKind.Word) return namedType(tree.word(node).text);
    if (tree.kind(node) === NodeKind.Set) {
      const kinds = tree.children(node).map((child) => tree.kind(child));
      if (kinds.length === 0) return SET;
      const isTyped = kinds.length === 2 && kinds[0] === NodeKind.Rest && kinds[1] === NodeKind.Word;
      if (isTyped) return setType(this.type(node + 2));
    }
    return this.refuse(node, 'a type, such as nb, a class, [] or [::class]');
  }
}
