/** The types that members, operands and variables are declared with. */

export type PrimitiveKind = 'nb' | 'us' | 'ts' | 'bl' | 'st' | 'fid' | 'nid' | 'did';

export interface Type {
  readonly kind: PrimitiveKind | 'any' | 'nil' | 'xpr' | 'set' | 'class';
  /** Of a `class`. Kept as a name, because a class may serve as a type above its declaration. */
  readonly className: string;
  /** Of a `set` written `[::C]`. */
  readonly element: Type | undefined;
}

const plainType = (kind: Type['kind']): Type => ({ kind, className: '', element: undefined });
export const classType = (className: string): Type => ({ kind: 'class', className, element: undefined });
export const setType = (element: Type): Type => ({ kind: 'set', className: '', element });

export const ANY = plainType('any');
export const NIL = plainType('nil');
export const XPR = plainType('xpr');
export const SET = plainType('set');
/** The view of an object whose class is not known. A path may go on to a member of any kind of view. */
export const ANY_VIEW = plainType('set');

export const PRIMITIVES: Readonly<Record<PrimitiveKind, Type>> = {
  nb: plainType('nb'),
  us: plainType('us'),
  ts: plainType('ts'),
  bl: plainType('bl'),
  st: plainType('st'),
  fid: plainType('fid'),
  nid: plainType('nid'),
  did: plainType('did'),
};

/** The type that a name stands for in a declaration. */
export function namedType(name: string): Type {
  if (Object.hasOwn(PRIMITIVES, name)) return PRIMITIVES[name as PrimitiveKind];
  return name === 'xpr' ? XPR : classType(name);
}

const DESCRIPTIONS: Readonly<Record<Exclude<Type['kind'], 'class'>, string>> = {
  nb: 'a number',
  us: 'a duration',
  ts: 'a timestamp',
  bl: 'a Boolean',
  st: 'a string',
  fid: 'a device function',
  nid: 'a node id',
  did: 'a device id',
  any: 'any value',
  nil: 'nil',
  xpr: 'an expression',
  set: 'a set',
};

export function describeType({ kind, className }: Type): string {
  return kind === 'class' ? `${/^[aeiou]/i.test(className) ? 'an' : 'a'} ${className}` : DESCRIPTIONS[kind];
}
