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

export function printNumber(value: number, digits: number = USUAL_DIGITS): string {
  if (value === Infinity) return 'forever';
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(digits)));
}

/** The author's label; failing that, a made-up name for an object that its members do not tell from others. */
export function usualName(object: ObjectValue): string | undefined {
  return object.label ?? (object.cls.isSymbol ? `${object.cls.name}_${object.id}` : undefined);
}

export function printValue(value: Value, style: PrintStyle = {}, depth: number = 0): string {
  if (typeof value === 'number') return printNumber(value, style.digits);
  if (typeof value === 'string') return `"${value}"`;
  if (typeof value === 'boolean') return String(value);
  if (value === null) return 'nil';
  if (depth > DEEPEST_PRINTED) return '…';
  if (isSet(value)) return `[${value.map((member) => printValue(member, style, depth + 1)).join(' ')}]`;
  if (value instanceof Expression) {
    const name = value instanceof ObjectValue ? (style.nameOf ?? usualName)(value) : undefined;
    return name ?? printExpression(value, style, depth);
  }
  if (value instanceof Timestamp) return printTimestamp(value.us);
  if (value instanceof Duration) return printDuration(value.us);
  if (value instanceof Atom || value instanceof Wildcard) return value.text;
  return printCode(value, style, depth);
}

/** The expression itself, even if it is an object with a name. */
export function printExpression({ cls, members }: Expression, style: PrintStyle = {}, depth: number = 0): string {
  const endsInThreshold = cls.kind === 'object' && members.length === cls.memberNames.length;
  const shown = style.brief === true && endsInThreshold ? members.slice(0, -1) : members;
  let text = `(${cls.name}`;
  for (const member of shown) text += ` ${printValue(member, style, depth + 1)}`;
  return `${text})`;
}

function printCode(code: Variable | Binder | Labelled | Path, style: PrintStyle, depth: number): string {
  if (code instanceof Variable) return style.declaring === true ? `${code.name}:` : code.name;
  if (code instanceof Binder) return `${code.variable.name}:`;
  if (code instanceof Labelled) return `${code.variable.name}:${printValue(code.value, style, depth + 1)}`;
  const root = code.root === 'this' ? 'this' : printValue(code.root, { ...style, declaring: false }, depth + 1);
  return [root, ...code.steps.map((step) => (step.kind === 'member' ? step.name : step.kind))].join('.');
}
