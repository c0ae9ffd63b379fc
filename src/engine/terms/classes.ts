/** What can stand at the head of an expression: a class or an operator. */

/** The classes that the engine gives a meaning to. It finds them by name, in whichever standard library is loaded. */
const STANDARD_CLASSES = [
  'ent',
  'ont',
  'fact',
  '|fact',
  'pred',
  'goal',
  'success',
  'sim',
  'cmd',
  'icmd',
  'pgm',
  '|pgm',
  'ptn',
  '|ptn',
  'ipgm',
  'icpp_pgm',
  'cst',
  'mdl',
  'icst',
  'imdl',
  'ti',
  'perf',
  'grp',
  'mk.val',
  'mk.rdx',
  'mk.grp_pair',
  'mk.new',
  'mk.low_res',
  'mk.low_sln',
  'mk.high_sln',
  'mk.low_act',
  'mk.high_act',
  'mk.sln_chg',
  'mk.act_chg',
] as const;

/** The operators know these by name too, but a classes file need not declare them. */
const VECTOR_CLASSES = ['vec2', 'vec3', 'vec', 'quat'] as const;

export type StandardClass = (typeof STANDARD_CLASSES)[number];
export type Role = StandardClass | (typeof VECTOR_CLASSES)[number] | 'other';
export const REQUIRED_CLASSES: readonly StandardClass[] = STANDARD_CLASSES;

const ROLES = new Map<string, Role>([...STANDARD_CLASSES, ...VECTOR_CLASSES].map((name) => [name, name]));

/** Only an `object` can be defined or injected. The values of a `set` class, such as views, are plain sets. */
export type ClassKind = 'object' | 'structure' | 'set' | 'operator';

export class ReplicodeClass {
  /** The name, if it is a standard one. Unlike a name cut from source text, it compares by address. */
  readonly role: Role;
  /** `fact` or `|fact`. */
  readonly isFact: boolean;
  /** `cst` or `mdl`. */
  readonly isSchema: boolean;
  /** Its objects act, so their views have an activation. */
  readonly hasActivation: boolean;
  /** Its objects stand for themselves: reasoning tells them apart by identity, never by their members. */
  readonly isSymbol: boolean;
  readonly isMarker: boolean;

  constructor(
    readonly name: string,
    readonly kind: ClassKind,
    readonly memberNames: readonly string[],
  ) {
    const role = kind === 'operator' ? 'other' : (ROLES.get(name) ?? 'other');
    this.role = role;
    this.isFact = role === 'fact' || role === '|fact';
    this.isSchema = role === 'cst' || role === 'mdl';
    this.hasActivation = this.isSchema || role === 'ipgm' || role === 'icpp_pgm';
    this.isSymbol = this.isSchema || role === 'ent' || role === 'ont' || role === 'grp';
    this.isMarker = kind === 'object' && name.startsWith('mk.');
  }
}
