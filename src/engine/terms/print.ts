/** Values as Replicode text, on one line. */
import { Duration, printDuration, printTimestamp, Timestamp } from './time.ts';
import {
  Atom,
  Binder,
  Expression,
  isSet,
  Labelled,
  ObjectValue,
  Path,
  Variable,
  Wildcard,
  type Value,
} from './value.ts';

export interface PrintStyle {
  /** The name to print for a reference, or nothing to print the object in place. */
  readonly nameOf?: (object: ObjectValue) => string | undefined;
  /** Significant digits of a fraction. Whole numbers keep all of theirs. */
  readonly digits?: number;
  /** Write variables as `X:`, as the patterns of a state or model do. */
  readonly declaring?: boolean;
  /** Leave out the `psln_thr` that ends every object. The result reads better but does not compile. */
  readonly brief?: boolean;
}

/** Enough for any value an author writes, and few enough to hide the rounding of sums such as 0.1 + 0.2. */
const USUAL_DIGITS = 12;

/** A running program can nest values without limit; past this depth they print as `…`. */
const DEEPEST_PRINTED = 256;

/**
 * References without a name are printed in place. Objects that each refer to the last one twice would double the text
 * each time, so after this many the rest go by a made-up name.
 */
const MOST_REFERENCES_IN_PLACE = 64;

export function printNumber(value: number, digits: number = USUAL_DIGITS): string {
  if (value === Infinity) return 'forever';
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(digits)));
}

/** The author's label; failing that, a made-up name for an object that its members do not tell from others. */
export function usualName(object: ObjectValue): string | undefined {
  return object.label ?? (object.cls.isSymbol ? madeUpName(object) : undefined);
}

export function madeUpName({ cls, id }: ObjectValue): string {
  return `${cls.name}_${id}`;
}

export function printValue(value: Value, style: PrintStyle = {}): string {
  return new Printer(style).value(value, 0);
}

/** The expression itself, even if it is an object with a name. */
export function printExpression(expression: Expression, style: PrintStyle = {}): string {
  return new Printer(style).expression(expression, 0);
}

/** A fact as `printExpression` gives it in brief, for when its payload has been printed already. */
export function printFactOf(payload: string, { cls, members }: Expression): string {
  const printer = new Printer({ brief: true });
  let text = `(${cls.name} ${payload}`;
  for (let at = 1; at < members.length - 1; at++) text += ` ${printer.value(members[at] ?? null, 1)}`;
  return `${text})`;
}

class Printer {
  private referencesLeft = MOST_REFERENCES_IN_PLACE;

  constructor(private readonly style: PrintStyle) {}

  value(value: Value, depth: number): string {
    if (typeof value === 'number') return printNumber(value, this.style.digits);
    if (typeof value === 'string') return `"${value}"`;
    if (typeof value === 'boolean') return String(value);
    if (value === null) return 'nil';
    if (depth > DEEPEST_PRINTED) return '…';
    if (value instanceof ObjectValue) return this.reference(value, depth);
    if (value instanceof Expression) return this.expression(value, depth);
    if (isSet(value)) return `[${this.members(value, value.length, depth + 1)}]`;
    if (value instanceof Timestamp) return printTimestamp(value.us);
    if (value instanceof Duration) return printDuration(value.us);
    if (value instanceof Atom || value instanceof Wildcard) return value.text;
    return this.code(value, depth);
  }

  expression({ cls, members }: Expression, depth: number): string {
    const endsInThreshold = cls.kind === 'object' && members.length === cls.memberNames.length;
    const shown = members.length - Number(this.style.brief === true && endsInThreshold);
    return shown > 0 ? `(${cls.name} ${this.members(members, shown, depth + 1)})` : `(${cls.name})`;
  }

  /** The first `count` of them. Every event prints some, so no list is built on the way. */
  private members(members: readonly Value[], count: number, depth: number): string {
    let text = count > 0 ? this.value(members[0] ?? null, depth) : '';
    for (let at = 1; at < count; at++) text += ` ${this.value(members[at] ?? null, depth)}`;
    return text;
  }

  private reference(object: ObjectValue, depth: number): string {
    const name = (this.style.nameOf ?? usualName)(object);
    if (name !== undefined) return name;
    return this.referencesLeft-- > 0 ? this.expression(object, depth) : madeUpName(object);
  }

  private code(code: Variable | Binder | Labelled | Path, depth: number): string {
    if (code instanceof Variable) return this.style.declaring === true ? declaration(code) : code.name;
    if (code instanceof Binder) return declaration(code.variable);
    if (code instanceof Labelled) return declaration(code.variable) + this.labelled(code.value, depth + 1);
    const steps = code.steps.map((step) => (step.kind === 'member' ? step.name : step.kind));
    return [this.root(code, depth + 1), ...steps].join('.');
  }

  /** A label can only touch an expression or a set, but a macro or an outer program may have left anything there. */
  private labelled(value: Value, depth: number): string {
    const text = this.value(value, depth);
    return text.startsWith('(') || text.startsWith('[') ? text : `(id ${text})`;
  }

  private root({ root }: Path, depth: number): string {
    if (root === 'this') return root;
    return root instanceof Variable ? root.name : this.reference(root, depth);
  }
}

function declaration({ name, cast }: Variable): string {
  return cast === undefined ? `${name}:` : `${name}#${cast}:`;
}
