/** One walk over all definitions, which lists what the rules look at. It includes what programs build. */
import { functionName } from '../../../executive/programs/dialect.ts';
import type { Definition, Program } from '../../../language/program.ts';
import {
  Expression,
  hasRole,
  isSet,
  Labelled,
  membersOf,
  ObjectValue,
  Path,
  Variable,
  type Value,
} from '../../../terms/value.ts';
import { Kind, kindOf } from './kinds.ts';

/** As much of a program as a text with errors has too. */
export type Surveyed = Pick<Program, 'classes' | 'definitions' | 'locate' | 'world'>;

/** An expression, with the definition that it is or lies in. */
export interface Found {
  readonly definition: Definition;
  readonly code: Expression;
}

export interface ProgramCode extends Found {
  /** Its `ptn` inputs. A `|ptn` takes nearly anything, so no rule asks where its input would come from. */
  readonly inputs: readonly Expression[];
  readonly injections: Placement[];
  /** The `cmd` among its productions. */
  readonly ejections: Expression[];
}

/** An object with one of its views, in a definition or in an `inj`. */
export interface Placement {
  readonly definition: Definition;
  /** With local labels followed. */
  readonly object: Value;
  readonly view: readonly Value[];
  readonly injector: ProgramCode | undefined;
}

export interface DeviceCommand extends Found {
  /** The program, state or model in whose pattern it stands. Nothing, if it is defined or built. */
  readonly patternOwner: Found | undefined;
}

/** Positions in a view. */
export const ViewMember = {
  SYNC: 0,
  TIME: 1,
  SALIENCY: 2,
  RESILIENCE: 3,
  HOST: 4,
  ORIGIN: 5,
  ACTIVATION: 6,
  COV: 6,
  VISIBILITY: 7,
} as const;

const VIEW_KINDS = [Kind.NUMBER, Kind.TIMESTAMP, Kind.NUMBER, Kind.NUMBER, Kind.OBJECT];

/** Nothing, if a program computes it. */
export function hostOf({ view }: Placement): ObjectValue | undefined {
  const host = view[ViewMember.HOST];
  return host instanceof ObjectValue && host.cls.role === 'grp' ? host : undefined;
}

/** Whether a member of an injected view cannot be what its place calls for. The compiler checks only defined views. */
export function isJumbled({ view, injector }: Placement): boolean {
  if (injector === undefined) return false;
  return VIEW_KINDS.some((kinds, index) => (kindOf(view[index] ?? null) & kinds) === 0);
}

/** Whether it runs through a view, and so needs one with an activation. */
export function isRunnable({ cls }: Expression): boolean {
  return cls.hasActivation || cls.name === 'ins';
}

/** The member of that name, if the value is an expression that has one. */
export function memberNamed(value: Value | undefined, name: string): Value | undefined {
  return value instanceof Expression ? value.members[value.cls.memberNames.indexOf(name)] : undefined;
}

export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list === undefined) lists.set(key, [item]);
  else list.push(item);
}

export class Survey {
  readonly programs = new Map<Expression, ProgramCode>();
  /** States and models. */
  readonly schemas: Found[] = [];
  readonly placements: Placement[] = [];
  /** Those that are defined or built, not those in patterns. */
  readonly markers: Expression[] = [];
  /** Each `icst` and `imdl` in a pattern, by the program, state or model whose pattern it is. */
  readonly instancePatterns = new Map<Found, Expression[]>();
  /** Each `ipgm` and `ins`. */
  readonly instantiations: Found[] = [];
  /** Each `icmd`. */
  readonly commands: Found[] = [];
  /** Each `cmd`, in patterns too. */
  readonly deviceCommands: DeviceCommand[] = [];
  /** The names of the members that a `mod` or `set` changes. `*` if that cannot be told. */
  readonly adjusted = new Set<string>();
  /** The definitions that another one names. */
  readonly named = new Set<ObjectValue>();
  /** Whether some path takes the step `.mks`. */
  readsMarkers = false;
  private readonly placementsByObject = new Map<Value, Placement[]>();
  private readonly labels = new Map<Variable, Value>();
  private definition!: Definition;
  private program: ProgramCode | undefined;
  /** Set while the walk is inside a pattern. */
  private patternOwner: Found | undefined;

  constructor({ definitions, world }: Surveyed) {
    for (const object of world?.named ?? []) this.named.add(object);
    for (const definition of definitions) {
      this.definition = definition;
      this.expression(definition.object);
      for (const view of definition.views) {
        this.place(definition.object, view);
        this.walk(view);
      }
    }
  }

  placementsOf(object: Value): readonly Placement[] {
    return this.placementsByObject.get(object) ?? [];
  }

  /** What a local label stands for. Any other value is itself. */
  resolve(value: Value | undefined): Value {
    if (value instanceof Labelled) return value.value;
    return (value instanceof Variable ? this.labels.get(value) : undefined) ?? value ?? null;
  }

  /** Whether a running program may change a control value of this name. */
  isAdjusted(...names: string[]): boolean {
    return this.adjusted.has('*') || names.some((name) => this.adjusted.has(name));
  }

  private walk(value: Value | undefined): void {
    if (typeof value !== 'object' || value === null || value instanceof Variable) return;
    if (value instanceof ObjectValue) {
      if (value !== this.definition.object) this.named.add(value);
    } else if (value instanceof Expression) this.expression(value);
    else if (isSet(value)) for (const member of value) this.walk(member);
    else if (value instanceof Labelled) {
      this.labels.set(value.variable, value.value);
      this.walk(value.value);
    } else if (value instanceof Path) {
      this.readsMarkers ||= value.steps.at(-1)?.kind === 'mks';
      if (value.root !== 'this') this.walk(value.root);
    }
  }

  private expression(code: Expression): void {
    const { definition, patternOwner } = this;
    const { role, name } = code.cls;
    if (role === 'cmd') this.deviceCommands.push({ definition, code, patternOwner });
    if (patternOwner !== undefined) {
      if (role === 'icst' || role === 'imdl') append(this.instancePatterns, patternOwner, code);
      return this.walk(code.members);
    }
    if (role === 'pgm' || role === '|pgm') return this.programCode(code);
    if (code.cls.isSchema) return this.schema({ definition, code });
    if (role === 'ptn' || role === '|ptn') {
      this.pattern(code.members[0], this.program);
      return this.walk(code.members[1]);
    }
    this.walk(code.members);
    if (code.cls.isMarker) this.markers.push(code);
    else if (role === 'ipgm' || name === 'ins') this.instantiations.push({ definition, code });
    else if (role === 'icmd' && this.program !== undefined) this.command(code);
  }

  private pattern(value: Value | undefined, owner: Found | undefined): void {
    this.patternOwner = owner;
    this.walk(value);
    this.patternOwner = undefined;
  }

  private schema(found: Found): void {
    this.schemas.push(found);
    for (const [index, member] of found.code.members.entries()) {
      if (index < 2) this.pattern(member, found);
      // An assignment is no label: its variable has other values before it, and in the other direction.
      else for (const each of membersOf(member)) this.walk(each instanceof Labelled ? each.value : each);
    }
  }

  private programCode(code: Expression): void {
    const outer = this.program;
    const inputs = membersOf(this.resolve(code.members[1])).map((input) => this.resolve(input));
    const program: ProgramCode = {
      definition: this.definition,
      code,
      inputs: inputs.filter((input) => hasRole(input, 'ptn')),
      injections: [],
      ejections: [],
    };
    this.programs.set(code, program);
    this.program = program;
    this.walk(code.members);
    for (const production of membersOf(this.resolve(code.members[3]))) {
      const command = this.resolve(production);
      if (hasRole(command, 'cmd')) program.ejections.push(command);
    }
    this.program = outer;
  }

  private command(code: Expression): void {
    this.commands.push({ definition: this.definition, code });
    const name = functionName(code);
    const [first = null, second] = membersOf(this.resolve(code.members[1]));
    if (name === '_inj') {
      const view = this.resolve(second);
      // A view that is computed could be in any group, like one whose every member is computed.
      if (!isSet(view))
        this.place(
          this.resolve(first),
          Array.from({ length: 8 }, () => view),
        );
      else if (view.length > 0) this.place(this.resolve(first), view);
    } else if (name === '_mod' || name === '_set') {
      const step = first instanceof Path ? first.steps.at(-1) : undefined;
      const member = step?.kind === 'member' ? step.name : '*';
      // A program that is not running cannot wake itself.
      if (!(member === 'act' && first instanceof Path && first.root === 'this')) this.adjusted.add(member);
    }
  }

  private place(object: Value, view: readonly Value[]): void {
    const placement = { definition: this.definition, object, view, injector: this.program };
    this.placements.push(placement);
    this.program?.injections.push(placement);
    append(this.placementsByObject, object, placement);
  }
}
