/** Compares the argument lists that models and programs give one device command. A `!dfn` does not bind them. */
import { functionName } from '../../../executive/programs/dialect.ts';
import { isSet, ObjectValue, Wildcard, type Value } from '../../../terms/value.ts';
import { append, type DeviceCommand, type Survey } from './survey.ts';

export interface CommandUse extends DeviceCommand {
  /** A model plans it, a program's pattern takes it, or it is built. */
  readonly role: 'planned' | 'taken' | 'built';
  /** Nothing, if the list is left open. */
  readonly args: readonly Value[] | undefined;
}

/** A use that disagrees with those which it should meet. */
export interface Misfit {
  readonly name: string;
  readonly use: CommandUse;
  readonly other: CommandUse;
  /** The object that stands in another place. Without one, the lengths differ. */
  readonly moved?: ObjectValue;
}

/** Each use is compared with every other, so this keeps the work linear. */
const MOST_USES = 64;

export function misfitsOf(survey: Survey): Misfit[] {
  return [...usesByName(survey)]
    .filter(([, uses]) => uses.length <= MOST_USES)
    .flatMap(([name, uses]) => {
      const judged = uses.filter(({ role, args }) => role !== 'built' && args !== undefined);
      const found = judged.flatMap((use) => miscounted(use, uses) ?? misordered(use, uses) ?? []);
      // Two that only disagree with each other are one mistake, which is shown at the model.
      const isEcho = ({ use, other }: Omit<Misfit, 'name'>): boolean =>
        use.role === 'taken' && found.some((each) => each.use === other);
      return found.filter((misfit) => !isEcho(misfit)).map((misfit) => ({ ...misfit, name }));
    });
}

function usesByName(survey: Survey): Map<string, CommandUse[]> {
  const uses = new Map<string, CommandUse[]>();
  for (const command of survey.deviceCommands) {
    const name = functionName(command.code);
    const owner = command.patternOwner?.code.cls.role;
    if (name === undefined || owner === 'cst') continue;
    const list = survey.resolve(command.code.members[1]);
    const args = isSet(list) && !list.includes(Wildcard.REST) ? list : undefined;
    append(uses, name, {
      ...command,
      args,
      role: owner === undefined ? 'built' : owner === 'mdl' ? 'planned' : 'taken',
    });
  }
  return uses;
}

function partnersOf(use: CommandUse, uses: readonly CommandUse[]): CommandUse[] {
  return uses.filter(({ role }) => (role === 'taken') !== (use.role === 'taken'));
}

/** A length that both sides use is an overload. What a program builds from its own input is no such side. */
function miscounted(use: CommandUse, uses: readonly CommandUse[]): Omit<Misfit, 'name'> | undefined {
  const partners = partnersOf(use, uses).filter(({ definition }) => definition !== use.definition);
  const length = use.args?.length;
  if (partners.some(({ args }) => (args === undefined ? use.role === 'planned' : args.length === length)))
    return undefined;
  const votes = ({ args }: CommandUse): number => uses.filter((each) => each.args?.length === args?.length).length;
  const other = partners.find((each) => each.args !== undefined && votes(each) >= votes(use));
  return other && { use, other };
}

/** All the other uses have an object in one place, and this one has it in another. */
function misordered(use: CommandUse, uses: readonly CommandUse[]): Omit<Misfit, 'name'> | undefined {
  const others = uses.filter((each) => each !== use && each.args?.length === use.args?.length);
  const [other] = partnersOf(use, others);
  if (other?.args === undefined) return undefined;
  const isMoved = (object: Value, index: number): object is ObjectValue =>
    object instanceof ObjectValue &&
    use.args?.[index] !== object &&
    use.args?.includes(object) === true &&
    others.every(({ args }) => args?.[index] === object);
  const moved = other.args.find(isMoved);
  return moved && { use, other, moved };
}
