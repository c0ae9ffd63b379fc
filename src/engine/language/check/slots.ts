/** What may fill a member. */
import type { Declaration } from '../preprocess/declarations.ts';
import type { Form } from '../preprocess/form.ts';
import { ANY, describeType, type Type } from '../types.ts';
import { counted, quote } from '../wording.ts';
import type { Context } from './context.ts';

/** A place for a value. One that can take any value needs no description, since it is never wrong. */
export interface Slot {
  readonly type: Type;
  /** Such as `The member "after" of fact`. */
  readonly description: string;
}

export const ANY_SLOT: Slot = { type: ANY, description: '' };
export const ANY_ELEMENT: Slot = { type: ANY, description: '' };

interface Mismatch {
  readonly found: Type;
  readonly expected: Type;
}

/** Builds the slots of a class once, not for each expression. */
export class Slots {
  /** The last wrong type among the members that are being checked. Members out of order are one mistake. */
  mismatch: Mismatch | undefined;
  private readonly members = new Map<Declaration, readonly Slot[]>();
  private readonly elements = new Map<Slot, Slot>();

  constructor(private readonly context: Context) {}

  ofMembers(declaration: Declaration): readonly Slot[] {
    let slots = this.members.get(declaration);
    if (slots === undefined) {
      const { cls } = declaration;
      slots = declaration.members.map(({ name, type }) => ({
        type,
        description: cls.kind === 'operator' ? `Operand ${name} of ${cls.name}` : `The member "${name}" of ${cls.name}`,
      }));
      this.members.set(declaration, slots);
    }
    return slots;
  }

  ofElements(set: Slot): Slot {
    if (set.type.element === undefined) return ANY_ELEMENT;
    let slot = this.elements.get(set);
    if (slot === undefined) {
      slot = { type: set.type.element, description: set.description.replace('The member', 'Each element of') };
      this.elements.set(set, slot);
    }
    return slot;
  }

  /** The declaration of the type, if its values are sets with named members. */
  setClassOf(type: Type): Declaration | undefined {
    const declaration = type.kind === 'class' ? this.context.declarations.heads.get(type.className) : undefined;
    return declaration?.cls.kind === 'set' ? declaration : undefined;
  }

  /** Checks a value that is written out. */
  checkWritten(form: Form, type: Type, slot: Slot): void {
    const expected = slot.type;
    if (expected === type || expected === ANY || type === ANY) return;
    if (expected.kind === 'xpr' ? type.kind === 'class' || type.kind === 'nil' : this.agrees(type, expected)) return;
    const previous = this.mismatch;
    this.mismatch = { found: type, expected };
    if (previous?.expected === type && previous.found !== type) return this.context.reporter.consequence();
    const found = form.kind === 'word' && type.kind !== 'nil' ? `${quote(form.word.text)} is` : 'this is';
    const message = `${slot.description} must be ${describeType(expected)}, but ${found} ${describeType(type)}.`;
    this.context.reporter.error('wrong-type', message + adviceFor(type, expected), form);
  }

  /** Checks a variable, a local label or a path. Where a class is expected, any of these will do. */
  checkComputed(form: Form, type: Type, slot: Slot): void {
    if (slot.type.kind !== 'class' && slot.type.kind !== 'xpr') this.checkWritten(form, type, slot);
  }

  reportCount({ cls }: Declaration, given: number, form: Form): void {
    const { memberNames, kind, name } = cls;
    const expected = counted(memberNames.length, kind === 'operator' ? 'operand' : 'member');
    const isListed = kind !== 'operator' && memberNames.length > 0 && memberNames.length <= 12;
    const message = `${quote(name)} takes ${expected}${isListed ? ` (${memberNames.join(' ')})` : ''}, but is given ${given}.`;
    const lacksThreshold = given === memberNames.length - 1 && memberNames[given] === 'psln_thr';
    const remedy = lacksThreshold ? ({ kind: 'append-threshold', className: name, given } as const) : undefined;
    this.context.reporter.mendable('member-count', message, form, remedy);
  }

  private agrees(type: Type, expected: Type): boolean {
    if (expected.kind === 'class') return type.kind === 'nil' || type.className === expected.className;
    return type.kind === expected.kind || (expected.kind === 'set' && this.setClassOf(type) !== undefined);
  }
}

function adviceFor(found: Type, expected: Type): string {
  if (expected.kind === 'ts' && found.kind === 'us') return ' Write a time as 0s:100ms:0us, or as (+ now 100ms).';
  if (expected.kind === 'us' && found.kind === 'nb') return ' Add a unit: s, ms or us.';
  return expected.kind === 'set' && found.kind === 'nil' ? ' The empty set is |[].' : '';
}
