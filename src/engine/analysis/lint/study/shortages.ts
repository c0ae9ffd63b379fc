/** The patterns that wait for something which never comes to their group. */
import { payloadOf } from '../../../reasoning/fact-pattern.ts';
import { Expression, hasRole, membersOf, ObjectValue, partsOf, Wildcard, type Value } from '../../../terms/value.ts';
import type { Flow, Supply } from './flow.ts';
import { shapeOf } from './shape-index.ts';
import { hostOf, type Found, type Placement, type ProgramCode, type Survey } from './survey.ts';

/** A pattern of something that runs. */
export interface Wait {
  /** The program, state or model that waits. */
  readonly owner: Found;
  /** The view through which it runs. */
  readonly placement: Placement;
  readonly pattern: Expression;
  readonly shape: Value;
}

export interface Shortage extends Wait {
  /** `absent`: nothing like it exists. `faint`: it is never salient. `elsewhere`: it stays in other groups. */
  readonly cause: 'absent' | 'faint' | 'elsewhere';
  /** The nearest thing to what it waits for. */
  readonly supply: Supply | undefined;
}

export function shortagesOf(survey: Survey, flow: Flow): Shortage[] {
  return waitsOf(survey, flow).flatMap((wait) => {
    const lack = lackOf(flow, wait.shape, hostOf(wait.placement), survey.programs.get(wait.owner.code));
    return lack === undefined ? [] : { ...lack, ...wait };
  });
}

export function waitsOf(survey: Survey, flow: Flow): Wait[] {
  const found: Wait[] = [];
  for (const placement of survey.placements) {
    const { object, definition } = placement;
    if (!(object instanceof Expression)) continue;
    const program = programOf(survey, object);
    const owner = program ?? { definition, code: object };
    // A state or model that is injected by its label is written elsewhere, where it is checked if it has a view.
    const patterns = program ? inputsOf(survey, program) : object === definition.object ? awaitedBy(object) : [];
    for (const pattern of patterns) {
      // The sign of a requirement says what it does to its model, not what it waits for.
      const isRequired =
        program === undefined && pattern === membersOf(object.members[1])[1] && object.cls.role === 'mdl';
      const shape = isRequired ? flow.shape('fact', shapeOf(payloadOf(pattern), survey)) : shapeOf(pattern, survey);
      found.push({ owner, placement, pattern, shape });
    }
  }
  return found;
}

/** Whether a program takes any object of some class. A loaded file may offer that service to seeds that never use it. */
export function isService({ shape, owner, pattern }: Shortage): boolean {
  return (
    owner.code.cls.role === 'pgm' && !pattern.cls.isFact && partsOf(shape).every((member) => member instanceof Wildcard)
  );
}

/** The program that an `ipgm` or an `ins` runs. */
export function programOf(survey: Survey, instance: Value): ProgramCode | undefined {
  if (!(instance instanceof Expression) || (instance.cls.role !== 'ipgm' && instance.cls.name !== 'ins'))
    return undefined;
  const code = survey.resolve(instance.members[0]);
  return code instanceof Expression ? survey.programs.get(code) : undefined;
}

export function inputsOf(survey: Survey, { inputs }: ProgramCode): Expression[] {
  return inputs.map(({ members }) => survey.resolve(members[0])).filter((skeleton) => skeleton instanceof Expression);
}

/** The nearest group in which the program gets all its inputs. */
export function homeOf(survey: Survey, flow: Flow, program: ProgramCode): ObjectValue | undefined {
  return homesOf(survey, flow, program)[0];
}

/** For each source of the program's first input, the nearest group in which it gets all its inputs. */
export function homesOf(survey: Survey, flow: Flow, program: ProgramCode): ObjectValue[] {
  const shapes = inputsOf(survey, program).map((input) => shapeOf(input, survey));
  const [first] = shapes;
  if (first === undefined) return [flow.group('stdin')].filter((group) => group !== undefined);
  const hosts = new Set<ObjectValue>();
  flow.supplies.some(first, (supply) => {
    const { host, placement, schema } = supply;
    // The standard library's further auto-focuses lie idle until the Masterplan puts something there.
    const isIdle = host !== undefined && !placement && !schema && flow.routes.primaries.indexOf(host) > 0;
    if (host !== undefined && !isIdle && !isOwnOutput(supply, program)) hosts.add(host);
    return false;
  });
  const suffices = (group: ObjectValue): boolean => shapes.every((shape) => !lackOf(flow, shape, group, program));
  return [...new Set([...hosts].flatMap((host) => [...flow.routes.hearers(host, isFact(first))].find(suffices) ?? []))];
}

/** A program cannot be started by what it injects itself. An anti-program runs without its inputs. */
function isOwnOutput({ placement }: Supply, program: ProgramCode | undefined): boolean {
  return program?.code.cls.role === 'pgm' && placement?.injector === program;
}

/** The command that the shape is a goal on. */
export function commandWanted(shape: Value): Expression | undefined {
  const goal = payloadOf(shape);
  const command = hasRole(goal, 'goal') ? payloadOf(goal.members[0]) : undefined;
  return hasRole(command, 'cmd') ? command : undefined;
}

/** Without a `program`, it is a state or model that waits. */
function lackOf(
  flow: Flow,
  shape: Value,
  group: ObjectValue | undefined,
  program: ProgramCode | undefined,
): Pick<Shortage, 'cause' | 'supply'> | undefined {
  let faint: Supply | undefined;
  let elsewhere: Supply | undefined;
  const isSupplied = flow.supplies.some(shape, (supply) => {
    if ((supply.isPredicted === true && program !== undefined) || isOwnOutput(supply, program)) return false;
    const reaches = flow.routes.reaches(supply.host, group, isFact(shape));
    if (supply.isFaint !== true && !reaches && tellingness(supply) > tellingness(elsewhere)) elsewhere = supply;
    if (supply.isFaint === true && reaches) faint ??= supply;
    return reaches && supply.isFaint !== true;
  });
  if (isSupplied) return undefined;
  return { cause: faint ? 'faint' : elsewhere ? 'elsewhere' : 'absent', supply: faint ?? elsewhere };
}

/** What the author wrote says more about a mistake than what any group with models may get. */
function tellingness(supply: Supply | undefined): number {
  return supply === undefined ? 0 : supply.placement ? 3 : supply.schema ? 2 : 1;
}

/** Of the kind that an auto-focus passes on. */
function isFact(shape: Value): boolean {
  return shape instanceof Expression && shape.cls.isFact && !hasRole(shape.members[0], 'icst');
}

/** A command and what a drive asks for are wanted, not awaited. A requirement must run beside its model. */
function awaitedBy({ cls, members }: Expression): Expression[] {
  if (!cls.isSchema) return [];
  const patterns = membersOf(members[1])
    .filter((pattern) => pattern instanceof Expression)
    .filter((pattern) => !(pattern instanceof ObjectValue));
  if (cls.role === 'cst') return patterns;
  const [left, right] = patterns;
  if (left === undefined || hasRole(payloadOf(left), 'cmd') || hasRole(payloadOf(right), 'ent')) return [];
  return right !== undefined && hasRole(payloadOf(right), 'imdl') ? [left, right] : [left];
}
