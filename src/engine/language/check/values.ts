/**
 * Turns forms into values, checking each against the slot that it fills.
 *
 * After an error the value is `nil` and the walk goes on. Whatever the error makes doubtful is walked in the `unknown`
 * region, which still finds misspelt names but reports nothing that could follow from the error.
 */
import { Expression, Labelled, Wildcard, type Value } from '../../terms/value.ts';
import type { Declaration } from '../preprocess/declarations.ts';
import type { Form } from '../preprocess/form.ts';
import { ANY, SET, type Type } from '../types.ts';
import { quote } from '../wording.ts';
import type { Context, Region } from './context.ts';
import { UNKNOWN_TYPE, type Names } from './names.ts';
import { checkShape } from './shapes.ts';
import { ANY_SLOT, type Slot, type Slots } from './slots.ts';
import { reportUnknownClass } from './unknown-names.ts';

/** Of the template, the patterns and the two sets of guards. */
const MODEL_REGIONS: readonly Region[] = ['pattern', 'pattern', 'guard', 'guard'];

const NILS: readonly Value[] = Array.from({ length: 64 }, () => null);

/** An array to fill in. A slice has no holes and no spare room, which counts when a program keeps a million of them. */
export function nils(length: number): Value[] {
  return length <= NILS.length ? NILS.slice(0, length) : Array.from({ length }, () => null);
}

export class ValueBuilder {
  constructor(
    private readonly context: Context,
    private readonly slots: Slots,
    private readonly names: Names,
  ) {}

  value(form: Form, slot: Slot, region: Region): Value {
    switch (form.kind) {
      case 'word': {
        const { literal } = form.word;
        if (literal === undefined) return this.names.use(form, slot, region);
        this.slots.checkWritten(form, literal.type, slot);
        return literal.value;
      }
      case 'expression':
        return this.expression(form, slot, region);
      case 'set':
        return this.set(form, slot, region);
      case 'variable':
        return this.names.variable(form, slot, region);
      case 'label':
        return this.label(form, slot, region);
      case 'wildcard':
      case 'rest':
        return this.wildcard(form, region, false);
      case 'parameter':
      case 'faulty':
        return this.salvage(form.items);
    }
  }

  /** The class or operator at the head of an expression, or `undefined` after reporting why there is none. */
  head(form: Form): Declaration | undefined {
    const { declarations, reporter } = this.context;
    const head = form.items[0];
    if (head?.kind === 'faulty') return undefined;
    if (head?.kind !== 'word' || head.word.literal !== undefined) {
      reporter.error('missing-head', 'An expression starts with a class or an operator. A set is written [a b].', form);
      return undefined;
    }
    const declaration = declarations.heads.get(head.word.text);
    if (declaration !== undefined) this.context.resolutions?.note(head, 'head');
    if (declaration === undefined) reportUnknownClass(this.context, head, head.word);
    else if (declaration.isTemplate || declaration.cls.kind === 'set') {
      const reason = declaration.isTemplate ? 'a template, which has no values' : 'a set class, so write [a b]';
      reporter.error('not-a-head', `${quote(head.word.text)} is ${reason}.`, head);
    } else return declaration;
    return undefined;
  }

  /** Gives an expression the members that its form has. */
  fill(expression: Expression, declaration: Declaration, form: Form, region: Region): void {
    const { names } = this;
    const { scope, reporter } = this.context;
    const { role } = declaration.cls;
    const { isInProgram, model } = names;
    const errorCount = reporter.errorCount;
    const mark = scope.mark();
    const isMatched = allowsWildcards(region);
    const isModel = !isMatched && (role === 'cst' || role === 'mdl');
    if (isModel) names.model = form;
    if (role === 'pgm' || role === '|pgm') names.isInProgram = true;
    this.members(expression.members, declaration, form, 1, region);
    // A program may build several states and models, each with variables of its own.
    if (isModel) scope.release(mark);
    names.model = model;
    names.isInProgram = isInProgram;
    if (!isMatched && reporter.errorCount === errorCount) checkShape(this.context, expression, form);
  }

  /** A value of a set class, such as a view. */
  namedSet(form: Form, declaration: Declaration, region: Region): Value[] {
    const values = nils(form.items.length);
    this.members(values, declaration, form, 0, region);
    return values;
  }

  /** Walks forms whose meaning is lost, for the errors in them and the variables that they declare. */
  salvage(forms: readonly Form[]): null {
    this.context.reporter.consequence();
    for (const form of forms) this.value(form, ANY_SLOT, 'unknown');
    return null;
  }

  private expression(form: Form, slot: Slot, region: Region): Value {
    const declaration = this.head(form);
    if (declaration === undefined) return this.salvage(form.items.slice(form.items[0]?.kind === 'word' ? 1 : 0));
    if (slot.type.kind !== 'xpr') this.slots.checkWritten(form, declaration.result, slot);
    const expression = new Expression(declaration.cls, nils(form.items.length - 1), form.site);
    this.fill(expression, declaration, form, region);
    return expression;
  }

  /** `first` is the index among the form's items of the first member. */
  private members(values: Value[], declaration: Declaration, form: Form, first: number, region: Region): void {
    const { items } = form;
    const slots = this.slots.ofMembers(declaration);
    const count = items.length - first;
    const hasRest = items[items.length - 1]?.kind === 'rest';
    if (hasRest ? count - 1 > slots.length : count !== slots.length) {
      // A `::` in the wrong place explains the count, and is reported as that.
      const strayRest = items.find((item, index) => item.kind === 'rest' && index < items.length - 1);
      if (strayRest) this.wildcard(strayRest, 'skeleton', false);
      else this.slots.reportCount(declaration, hasRest ? count - 1 : count, form);
      this.salvage(items.slice(first));
      return;
    }
    const outerMismatch = this.slots.mismatch;
    this.slots.mismatch = undefined;
    for (let index = 0; index < count; index++) {
      const item = items[first + index]!;
      if (item.kind === 'rest') {
        values[index] = this.wildcard(item, region, index === count - 1);
        continue;
      }
      const inner = memberRegion(declaration, index, region);
      // In a template or in `red`, a skeleton may have to match a set or an atom.
      const slot = slots[index]!;
      values[index] = this.value(item, inner === 'skeleton' && slot.type.kind === 'xpr' ? ANY_SLOT : slot, inner);
    }
    this.slots.mismatch = outerMismatch;
  }

  private set(form: Form, slot: Slot, region: Region): Value {
    const setClass = this.slots.setClassOf(slot.type);
    if (setClass !== undefined) return this.namedSet(form, setClass, region);
    this.slots.checkWritten(form, SET, slot);
    const { items } = form;
    const element = this.slots.ofElements(slot);
    const values = nils(items.length);
    for (let index = 0; index < items.length; index++) {
      const item = items[index]!;
      values[index] =
        item.kind === 'rest'
          ? this.wildcard(item, region, index === items.length - 1)
          : this.value(item, element, region);
    }
    return values;
  }

  private wildcard(form: Form, region: Region, isLast: boolean): Wildcard {
    const { reporter } = this.context;
    const wildcard = form.kind === 'rest' ? Wildcard.REST : Wildcard.ONE;
    if (!allowsWildcards(region)) {
      reporter.error(
        'misplaced-wildcard',
        `"${wildcard.text}" is a wildcard, which can only stand in a pattern.`,
        form,
      );
    } else if (wildcard === Wildcard.REST && !isLast && region !== 'unknown') {
      reporter.error('misplaced-wildcard', '"::" matches all the remaining members, so it must come last.', form);
    }
    return wildcard;
  }

  private label(form: Form, slot: Slot, region: Region): Value {
    const { names } = this;
    const inner = form.items[0]!;
    const { word, type, cast } = names.declared(form, this.typeOf(inner));
    // A guard may be there only to label its value, whatever that is.
    const innerSlot = slot.type.kind === 'xpr' ? ANY_SLOT : slot;
    if (inner.kind !== 'expression' && inner.kind !== 'set' && inner.kind !== 'faulty' && inner.origin === 0) {
      const advice = region === 'guard' ? `${word.text}:(id …)` : 'a space after the colon for a variable';
      this.context.reporter.error('bad-label', `A label names an expression or a set. Write ${advice}.`, form);
      names.bind(word, this.context.scope.newVariable(word), UNKNOWN_TYPE);
      return this.salvage(form.items);
    }
    if (region === 'guard') return new Labelled(names.assigned(form, word), this.value(inner, innerSlot, region));
    if (region === 'data' || region === 'pattern') {
      const copiedBefore = names.copiedSize;
      const value = this.value(inner, innerSlot, region);
      names.bind(word, value, type, inner.size + names.copiedSize - copiedBefore);
      return value;
    }
    const variable = this.context.scope.newVariable(word, cast);
    const value = this.value(inner, innerSlot, region);
    names.bind(word, variable, type);
    return new Labelled(variable, value);
  }

  private typeOf({ kind, items, word }: Form): Type {
    if (kind === 'set') return SET;
    if (kind === 'word') return word.literal?.type ?? ANY;
    return this.context.declarations.heads.get(items[0]?.word.text ?? '')?.result ?? UNKNOWN_TYPE;
  }
}

function allowsWildcards(region: Region): boolean {
  return region === 'skeleton' || region === 'pattern' || region === 'unknown';
}

export function memberRegion({ cls }: Declaration, index: number, outer: Region): Region {
  if (allowsWildcards(outer)) return outer;
  switch (cls.role) {
    case 'pgm':
    case '|pgm':
      return 'program';
    case 'ptn':
    case '|ptn':
      return index === 0 ? 'skeleton' : 'program';
    case 'cst':
    case 'mdl':
      return MODEL_REGIONS[index] ?? outer;
    default:
      return outer;
  }
}
