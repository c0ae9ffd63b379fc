/** The gestures on a world, for a Masterplan that keeps it in a world file. */
import { NodeKind, type SyntaxNode, type SyntaxTree } from '../../language/syntax/tree.ts';
import { isWorldFile } from '../../language/file-kinds.ts';
import { stemOf } from '../../learning/abstraction.ts';
import { descendants, type Written } from '../editor/syntax.ts';
import { sectionsOf, termsOf } from '../editor/world-words.ts';
import { indentBefore, lineEndOf } from '../lint/text/editing.ts';
import type { Editing } from './editing.ts';
import { isVariable, term, termOrAnything, using, variablesIn } from './fields.ts';
import type { AttributeFact, WorldGesture } from './gesture.ts';
import { INDENT, nextLine } from './lines.ts';
import { freeName, mapWords } from './words.ts';

export class WorldFile {
  private readonly trees: readonly SyntaxTree[];

  constructor(private readonly editing: Editing) {
    this.trees = editing.analysis.compilation.trees.filter(({ file }) => isWorldFile(file));
  }

  setInitialValue(gesture: WorldGesture & { kind: 'initial-value' }): void {
    const [object, attribute, value] = [term(gesture.object), term(gesture.attribute), term(gesture.value)];
    const place = `${object}.${attribute}`;
    const written = this.sections('state').flatMap((section) => valuesOf(section, place));
    const [last, senses] = [written.at(-1), this.editing.analysis.names.world!.readings];
    if (last) this.edit(last.tree, last.tree.start(last.node), last.tree.end(last.node), value);
    else this.addUnder(this.sections('state').at(-1), 'state', [`${place} ${value}`]);
    const isSensed = senses.some(
      (each) => each.attribute.label === attribute && (each.thing?.label ?? object) === object,
    );
    if (!last && !isSensed) this.addUnder(this.sections('sense').at(-1), 'sense', [place]);
  }

  /** It joins the command's rule if there is one, since only the first rule that matches is used. */
  addEffect({ when, sets, conditions = [] }: WorldGesture & { kind: 'effect' }): undefined {
    const { analysis } = this.editing;
    const command = term(when.command);
    const args = (when.args ?? []).map((field) => using(termOrAnything(field)));
    const rule = this.sections('on').find((each) => takes(each, command, args, (word) => isVariable(analysis, word)));
    const theirs = rule && argumentsOf(rule)!.map(using);
    const lines = new EffectLines(this.editing, theirs ?? args);
    args.forEach((given, index) => lines.equate(given, theirs?.[index] ?? given));
    for (const condition of conditions) lines.require(condition);
    lines.set(using(term(sets.object)), term(sets.attribute), using(term(sets.value)));
    const pattern = args.map((each) => (isVariable(analysis, each) ? `${each}:` : each));
    this.addUnder(rule, `on ${command} [${pattern.join(' ')}]`, lines.lines);
    return undefined;
  }

  private sections(keyword: 'state' | 'sense' | 'on'): Written[] {
    return this.trees.flatMap((tree) => sectionsOf(tree, keyword).map((node) => ({ tree, node })));
  }

  /** Without a section, it starts one at the end of the file. */
  private addUnder(section: Written | undefined, heading: string, lines: readonly string[]): void {
    const tree = section?.tree ?? this.trees.at(-1)!;
    const below = section && tree.children(section.node).findLast((node) => tree.kind(node) === NodeKind.Statement);
    const indent = (below && indentBefore(tree, tree.start(below))) || INDENT;
    const offset = section ? nextLine(tree.text, tree.end(section.node)) : tree.text.length;
    const lead = offset === 0 || /[\r\n]/.test(tree.text.charAt(offset - 1)) ? [] : [''];
    const all = [
      ...lead,
      ...(section ? [] : offset === 0 ? [heading] : ['', heading]),
      ...lines.map((line) => indent + line),
      '',
    ];
    this.edit(tree, offset, offset, all.join(lineEndOf(tree)));
  }

  private edit({ file }: SyntaxTree, start: number, end: number, text: string): void {
    this.editing.reviseWorld({ file, start, end, text });
  }
}

/** The lines of one effect, each under the conditions before it. */
class EffectLines {
  readonly lines: string[] = [];
  private depth = 0;
  /** What each of the author's variables is called in the rule. */
  private readonly known = new Map<string, string>();

  constructor(
    private readonly editing: Editing,
    private readonly taken: readonly string[],
  ) {}

  /** Makes what the author wrote stand for a value that the rule has. */
  equate(written: string, value: string, negated = false): void {
    if (written === ':') return;
    if (!this.isOpen(written)) {
      if (this.spelt(written) !== value) this.open(`if (${negated ? '<>' : '='} ${value} ${this.spelt(written)})`);
    } else if (this.taken.includes(value)) this.known.set(written, value);
    else this.add(`let ${this.declare(written)}: ${value}`);
  }

  require({ object, attribute, value, negated }: AttributeFact): void {
    const thing = this.thing(using(termOrAnything(object)), term(attribute));
    this.equate(using(termOrAnything(value)), `${thing}.${term(attribute)}`, negated);
  }

  /** In the value, the attribute's name with a capital stands for what it was before. */
  set(object: string, attribute: string, value: string): void {
    const { analysis } = this.editing;
    const place = `${this.thing(object, attribute)}.${attribute}`;
    const stem = stemOf(analysis.objectNamed(attribute));
    if (this.isOpen(stem) && variablesIn(analysis, value).includes(stem)) this.known.set(stem, place);
    this.add(`set ${place} ${this.spelt(value)}`);
  }

  private thing(written: string, attribute: string): string {
    if (written !== ':' && !this.isOpen(written)) return this.spelt(written);
    const name = this.declare(written === ':' ? 'Thing' : written);
    this.open(`for ${name}: in (all ${attribute})`);
    return name;
  }

  private isOpen(word: string): boolean {
    return isVariable(this.editing.analysis, word) && !this.known.has(word);
  }

  private declare(word: string): string {
    const name = freeName(word, (each) => this.taken.includes(each) || [...this.known.values()].includes(each));
    this.known.set(word, name);
    return name;
  }

  private spelt(text: string): string {
    return mapWords(text, (word) => this.known.get(word) ?? word);
  }

  private open(line: string): void {
    this.add(line);
    this.depth++;
  }

  private add(line: string): void {
    this.lines.push(INDENT.repeat(this.depth) + line);
  }
}

/** The values that a section gives a place. */
function valuesOf(section: Written, place: string): Written[] {
  const { tree } = section;
  const lines = [section.node, ...descendants(section)].filter((node) => tree.kind(node) === NodeKind.Statement);
  return lines.flatMap((line) => {
    const terms = termsOf({ tree, node: line });
    const pairs = ['state', 'set'].includes(tree.source(terms[0]!)) ? terms.slice(1) : terms;
    const isValue = (_: SyntaxNode, index: number): boolean =>
      index % 2 === 1 && tree.source(pairs[index - 1]!) === place;
    return tree.source(pairs[0] ?? line).includes('.') ? pairs.filter(isValue).map((node) => ({ tree, node })) : [];
  });
}

function argumentsOf(rule: Written): string[] | undefined {
  const [, , list] = termsOf(rule);
  return list === undefined ? undefined : rule.tree.children(list).map((node) => rule.tree.source(node));
}

/** Whether the rule takes the command, and has a name for each argument that the effect asks about. */
function takes(rule: Written, command: string, args: readonly string[], isOpen: (word: string) => boolean): boolean {
  const theirs = argumentsOf(rule);
  if (theirs?.length !== args.length || rule.tree.source(rule.node + 2) !== command) return false;
  return args.every((given, index) => {
    const own = theirs[index]!;
    return given === ':' || given === own || (own !== ':' && (own.endsWith(':') || isOpen(given)));
  });
}
