/**
 * Macros and counters: turns syntax into forms, expanding from the inside out.
 *
 * Invariant: a form that leaves this module is within the limits on nesting and expansion, and the work spent on it is
 * too. What comes out of a macro's body takes the site of the use; an argument keeps its own.
 */
import { SOURCE_LIMITS } from '../../settings/source-limits.ts';
import type { Site } from '../../terms/value.ts';
import type { Reporter } from '../reporter.ts';
import type { Resolutions } from '../resolutions.ts';
import { NodeKind, type SyntaxNode, type SyntaxTree } from '../syntax/tree.ts';
import { NO_WORD, WordMap, type Word, type Words } from '../syntax/words.ts';
import { counted, limitText, quote } from '../wording.ts';
import type { Declarations } from './declarations.ts';
import { Form, NO_FORMS, type FormKind } from './form.ts';
import { macroName, type Item } from './reader.ts';

type Limit = 'nesting' | 'macroDepth' | 'expansion' | 'totalExpansion';

interface Macro {
  readonly name: Word;
  readonly parameters: readonly Word[];
  /** A body that ran into a limit is that limit: only a use of it is an error. A counter has its next value. */
  body: Form | Limit | number;
  /** Stands in, above the first `!def` of its name, for the last one. */
  readonly isForward: boolean;
  readonly site: Site;
}

interface Use {
  readonly macro: Macro;
  readonly args: readonly Form[];
  readonly site: Site;
}

/** Abandons the expansion of a term. */
class Overrun extends Error {
  constructor(readonly limit: Limit) {
    super(limit);
  }
}

const NO_PARAMETERS: readonly Word[] = [];

export class Macros {
  /** Every name that has been a macro or a counter, for suggestions. */
  names = new Set<string>();
  private macros = new WordMap<Macro>();
  private isFrozen = false;
  /** Which macros apply. A body leaves forward ones to the time of its use; a forward body leaves all to then. */
  private applies: 'all' | 'defined' | 'none' = 'all';
  /** Those of the macro that is being defined. */
  private parameters = NO_PARAMETERS;
  /** The use in the author's text that is being expanded, or was last. */
  private outermost: Use | undefined;
  private macroDepth = 0;
  private steps = 0;
  private totalSteps = 0;

  constructor(
    private readonly words: Words,
    private readonly declarations: Declarations,
    private readonly reporter: Reporter,
    private readonly resolutions?: Resolutions,
  ) {}

  /** These macros, for text that must leave no mark on them: a counter gives its next value, but does not count on. */
  frozen(reporter: Reporter): Macros {
    const copy = new Macros(this.words, this.declarations, reporter);
    [copy.names, copy.macros, copy.isFrozen] = [this.names, this.macros, true];
    return copy;
  }

  /** Makes the last `!def` of each new name available above its first. */
  anticipate(items: readonly Item[]): void {
    for (const item of items.toReversed()) {
      const { tree, node } = item;
      if (tree.kind(node) !== NodeKind.Directive || tree.word(node).text !== 'def') continue;
      if (this.macros.get(macroName(tree, node)) === undefined) this.define(item, true);
    }
  }

  /** Acts on a `!def`, `!counter` or `!undef`. */
  apply(item: Item): void {
    const keyword = item.tree.word(item.node).text;
    if (keyword === 'undef') this.macros.set(macroName(item.tree, item.node), undefined);
    else if (keyword === 'def') this.define(item, false);
    else this.install(item, NO_PARAMETERS, item.isFaulty ? 0 : this.counterStart(item), false);
  }

  /** The form of a term in a definition. */
  expand(tree: SyntaxTree, node: SyntaxNode): Form {
    const wasExhausted = this.totalSteps > SOURCE_LIMITS.totalExpansion;
    const form = this.withinLimits(tree, node);
    if (form instanceof Form) return form;
    const { macro, site } = this.outermost ?? { site: tree.site(node) };
    if (wasExhausted && this.reporter.errorCount > 0) this.reporter.consequence();
    else {
      const message = `${macro ? `The macro ${quote(macro.name.text)}` : 'This'} expands beyond ${limitText(form)}.`;
      const note = macro && { site: macro.site, message: 'It is defined here.' };
      this.reporter.error(form === 'nesting' ? 'nesting-limit' : 'expansion-limit', message, site, note);
    }
    return faulty(site);
  }

  private define(item: Item, isForward: boolean): void {
    const { tree, node } = item;
    const site = tree.site(node);
    if (item.isFaulty) return this.install(item, NO_PARAMETERS, faulty(site), isForward);
    const [name, ...parameters] = tree.children(node + 1).map((child) => tree.word(child));
    this.applies = isForward ? 'none' : 'defined';
    this.parameters = parameters;
    let body = this.withinLimits(tree, tree.after(node + 1));
    this.applies = 'all';
    this.parameters = NO_PARAMETERS;
    const word = name ?? tree.word(node + 1);
    if (!isForward && body instanceof Form && uses(body, word, parameters.length > 0)) {
      this.reporter.error(
        'endless-macro',
        `The macro ${quote(word.text)} uses itself, so it would expand without end.`,
        site,
      );
      body = faulty(site);
    }
    this.install(item, parameters, body, isForward);
  }

  private install({ tree, node }: Item, parameters: readonly Word[], body: Macro['body'], isForward: boolean): void {
    const name = macroName(tree, node);
    this.names.add(name.text);
    this.macros.set(name, { name, parameters, body, isForward, site: tree.site(node) });
  }

  private counterStart({ tree, node }: Item): number {
    const argument = tree.after(node + 1);
    const other = tree.kind(argument) === NodeKind.Word ? this.macros.get(tree.word(argument))?.body : undefined;
    if (typeof other === 'number') return other;
    const form = this.expand(tree, argument);
    const start = form.word.literal?.value;
    if (typeof start === 'number' && Number.isSafeInteger(start)) return start;
    if (form.kind !== 'faulty') {
      this.reporter.error('bad-directive', 'A counter starts from a whole number or another counter.', form);
    }
    return 0;
  }

  private withinLimits(tree: SyntaxTree, node: SyntaxNode): Form | Limit {
    this.outermost = undefined;
    this.macroDepth = 0;
    this.steps = 0;
    try {
      const form = this.fromSyntax(tree, node);
      // A shared argument costs one step here, but its whole size to whoever walks the form.
      const shared = form.size - (tree.after(node) - node) - this.steps;
      if (shared > 0) this.spend(shared);
      return form.height > SOURCE_LIMITS.nesting ? 'nesting' : form;
    } catch (error) {
      if (error instanceof Overrun) return error.limit;
      throw error;
    }
  }

  private fromSyntax(tree: SyntaxTree, node: SyntaxNode): Form {
    const site = tree.site(node);
    switch (tree.kind(node)) {
      case NodeKind.Word: {
        const word = tree.word(node);
        const isParameter = this.parameters.length > 0 && this.parameters.includes(word);
        return isParameter ? new Form('parameter', word, NO_FORMS, site, 0) : this.word(word, site, 0, 0);
      }
      case NodeKind.Expression:
      case NodeKind.BareExpression: {
        const items = this.childrenFromSyntax(tree, node);
        return this.expression(items, items.length > 0 ? tree.word(node + 1) : NO_WORD, site, 0, 0);
      }
      case NodeKind.Variable:
        return new Form('variable', tree.word(node), NO_FORMS, site, 0);
      case NodeKind.Wildcard:
        return new Form('wildcard', NO_WORD, NO_FORMS, site, 0);
      case NodeKind.Rest:
        return new Form('rest', NO_WORD, NO_FORMS, site, 0);
      default: {
        const kind: FormKind = tree.kind(node) === NodeKind.Label ? 'label' : 'set';
        return new Form(kind, tree.word(node), this.childrenFromSyntax(tree, node), site, 0);
      }
    }
  }

  private childrenFromSyntax(tree: SyntaxTree, node: SyntaxNode): Form[] {
    const forms: Form[] = [];
    const after = tree.after(node);
    for (let child = node + 1; child < after; child = tree.after(child)) forms.push(this.fromSyntax(tree, child));
    return forms;
  }

  /** Copies a part of a macro's body for one use, and expands it again. */
  private fromBody(form: Form, use: Use, depth: number): Form {
    if (depth > SOURCE_LIMITS.nesting) throw new Overrun('nesting');
    this.spend(1);
    const { kind, word } = form;
    const origin = form.origin || form.site;
    if (kind === 'parameter') return use.args[use.macro.parameters.indexOf(word)]!;
    if (kind === 'word') return this.word(word, use.site, origin, depth);
    const items = form.items.map((item) => this.fromBody(item, use, depth + 1));
    if (kind !== 'expression') return new Form(kind, word, items, use.site, origin);
    return this.expression(
      items,
      form.items[0]?.kind === 'word' ? form.items[0].word : NO_WORD,
      use.site,
      origin,
      depth,
    );
  }

  private word(word: Word, site: Site, origin: Site, depth: number): Form {
    const macro = this.lookUp(word);
    // Without arguments, the name of a macro with parameters is just a name: a label may spell it.
    if (macro === undefined || macro.parameters.length > 0) return new Form('word', word, NO_FORMS, site, origin);
    this.resolutions?.note({ site, origin }, 'macro');
    return this.call({ macro, args: NO_FORMS, site }, depth);
  }

  /** `items` are expanded already. `writtenHead` is the first of them as it was before that. */
  private expression(items: Form[], writtenHead: Word, site: Site, origin: Site, depth: number): Form {
    const head = items[0];
    const macro = head?.kind === 'word' ? this.lookUp(head.word) : undefined;
    if (macro !== undefined) {
      this.resolutions?.note(head!, 'macro');
      const args = items.slice(1);
      return args.length === macro.parameters.length
        ? this.call({ macro, args, site }, depth)
        : this.miscounted(macro, new Form('faulty', NO_WORD, args, site, origin));
    }
    const isMacroAlone = items.length === 1 && head!.kind !== 'parameter' && this.lookUp(writtenHead) !== undefined;
    if (isMacroAlone && !(head!.kind === 'word' && this.declarations.heads.has(head!.word.text))) return head!;
    return new Form('expression', NO_WORD, items, site, origin);
  }

  private call(use: Use, depth: number): Form {
    const result = this.resultOf(use, depth);
    if (this.macroDepth === 0) this.resolutions?.expansions.set(use.site, { definition: use.macro.site, result });
    return result;
  }

  private resultOf(use: Use, depth: number): Form {
    const { macro, site } = use;
    const { body } = macro;
    if (this.macroDepth === 0) this.outermost = use;
    if (typeof body === 'string') throw new Overrun(body);
    if (typeof body === 'number') {
      if (!this.isFrozen) macro.body = body + 1;
      return new Form('word', this.words.of(String(body)), NO_FORMS, site, macro.site);
    }
    if (++this.macroDepth > SOURCE_LIMITS.macroDepth) throw new Overrun('macroDepth');
    const form = this.fromBody(body, use, depth);
    this.macroDepth--;
    if (form.size > SOURCE_LIMITS.definitionSize + SOURCE_LIMITS.expansion) throw new Overrun('expansion');
    return form;
  }

  private miscounted({ name, parameters, site }: Macro, call: Form): Form {
    const expected = `${counted(parameters.length, 'argument')} (${parameters.map(({ text }) => text).join(' ')})`;
    const message = `The macro ${quote(name.text)} takes ${expected}, but is given ${call.items.length}.`;
    this.reporter.error('macro-arguments', message, call, { site, message: 'It is defined here.' });
    return call;
  }

  private lookUp(word: Word): Macro | undefined {
    const macro = this.macros.get(word);
    if (macro === undefined || this.applies === 'all') return macro;
    return this.applies === 'defined' && !macro.isForward ? macro : undefined;
  }

  private spend(steps: number): void {
    if ((this.steps += steps) > SOURCE_LIMITS.expansion) throw new Overrun('expansion');
    if ((this.totalSteps += steps) > SOURCE_LIMITS.totalExpansion) throw new Overrun('totalExpansion');
  }
}

function faulty(site: Site): Form {
  return new Form('faulty', NO_WORD, NO_FORMS, site, 0);
}

/** Whether expanding `form` would call the macro `name`, which happens only at a head if it has parameters. */
function uses(form: Form, name: Word, hasParameters: boolean): boolean {
  const candidate = hasParameters ? (form.kind === 'expression' ? form.items[0] : undefined) : form;
  if (candidate?.kind === 'word' && candidate.word === name) return true;
  return form.items.some((item) => uses(item, name, hasParameters));
}
