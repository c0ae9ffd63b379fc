/** What a simulator's SETUP says: how its variables become readings, and how commands become its variables. */
import { isUtf8 } from 'node:buffer';
import { range } from 'es-toolkit';
import { printable } from '../../engine/language/wording.ts';
import { isDatumSet } from '../../engine/run/outside/datum.ts';
import type { Datum } from '../../engine/trace/outside.ts';
import { DataType, Malformed, type SetupMessage, type Variable, type VariableDescription } from './messages.ts';

export interface Reading {
  readonly object: string;
  readonly attribute: string;
  readonly value: Datum;
}

/** One variable or command has no counterpart on the other side. The message can follow "because". */
export class Untranslatable extends Error {}

const WORD_BYTES = 8;
const NO_ENTITY = -1;
const LONGEST_NAME = 100;

export class Setup {
  /** The entities and attributes, which the sources should have. */
  readonly labels: readonly string[];
  /** The commands that it lists, which the sources should give. */
  readonly commandNames: readonly string[];
  /** The names whose id an earlier one has too. */
  readonly clashes: readonly string[];
  private readonly entityIds: ReadonlyMap<string, number>;
  private readonly entities: ReadonlyMap<number, string>;
  private readonly attributes: ReadonlyMap<number, string>;
  private readonly commands = new Map<string, VariableDescription>();

  constructor({ entities, objects, commands, commandDescriptions }: SetupMessage) {
    const named = [entities, objects, commands].flatMap((ids) => Object.entries(ids));
    if (named.some(([name]) => name.length > LONGEST_NAME)) {
      throw new Malformed(`it has a name of more than ${LONGEST_NAME} characters`);
    }
    const seen = new Set<number>();
    this.clashes = named.filter(([, id]) => seen.size === seen.add(id).size).map(([name]) => name);
    this.labels = [...Object.keys(entities), ...Object.keys(objects)];
    this.commandNames = Object.keys(commands);
    this.entityIds = new Map(Object.entries(entities));
    this.entities = byId(entities);
    this.attributes = byId(objects);
    for (const { name, description } of commandDescriptions) {
      if (description && Object.hasOwn(commands, name)) this.commands.set(name, description);
    }
  }

  /** @throws Malformed, which spoils the whole message, or Untranslatable */
  readingOf({ metaData, data }: Variable): Reading {
    if (!metaData) throw new Malformed('a variable has no metaData');
    const value = this.valueOf(metaData, data);
    const attribute = this.attributes.get(metaData.ID);
    if (attribute === undefined) throw new Untranslatable(`SETUP has no object with the id ${metaData.ID}`);
    const object = this.entityWith(metaData.entityID);
    if (value !== undefined) return { object, attribute, value };
    const type = typeName(metaData.dataType);
    throw new Untranslatable(`the ${attribute} of ${object} has the dataType ${type}, which Replicode has no value of`);
  }

  /** @throws Untranslatable */
  variableOf(name: string, [entity, value]: readonly Datum[]): Variable {
    const description = this.commands.get(name);
    if (!description) throw new Untranslatable('SETUP does not both list and describe that command');
    const metaData = { ...description, entityID: this.idOf(entity) };
    return { metaData, data: value === undefined ? Buffer.alloc(0) : this.bytesOf(description, value) };
  }

  private valueOf({ dataType, opcode_string_handle: handle }: VariableDescription, data: Buffer): Datum | undefined {
    const integers = (): number[] => wordsIn(data).map((at) => Number(data.readBigInt64LE(at)));
    switch (dataType) {
      case DataType.DOUBLE:
        return shaped(
          handle,
          wordsIn(data).map((at) => data.readDoubleLE(at)),
        );
      case DataType.INT64:
        return shaped(handle, integers());
      case DataType.BOOL:
        return shaped(handle, Array.from(data, Boolean));
      case DataType.STRING:
        if (!isUtf8(data)) throw new Malformed('a STRING is not UTF-8');
        return data.toString();
      case DataType.COMMUNICATION_ID:
        return integers().flatMap((id) => (id === NO_ENTITY ? [] : { label: this.entityWith(id) }));
      default:
        return undefined;
    }
  }

  private bytesOf(description: VariableDescription, value: Datum): Buffer {
    const { dataType, dimensions, opcode_string_handle: handle } = description;
    if (dataType === DataType.STRING) return typeof value === 'string' ? Buffer.from(value) : misfit('a string');
    const isOne = handle === '' && dimensions.every((size) => size === 1);
    const members = membersIn(value);
    if (dataType === DataType.COMMUNICATION_ID) {
      // Readings give an entity as [hand] or [], so a command may too.
      const ids = (members ?? [value]).map((member) => (member === null ? NO_ENTITY : this.idOf(member)));
      if (isOne && ids.length > 1) misfit('one entity');
      return Buffer.concat((isOne && ids.length === 0 ? [NO_ENTITY] : ids).map(integerBytes));
    }
    if (members === undefined && !isOne) misfit('a set or a structure');
    if (members !== undefined && isOne && dimensions.length > 0) misfit('a single value');
    return Buffer.concat((members ?? [value]).map((member) => plainBytes(dataType, member)));
  }

  private entityWith(id: number): string {
    const label = this.entities.get(id);
    if (label === undefined) throw new Untranslatable(`SETUP has no entity with the id ${id}`);
    return label;
  }

  private idOf(entity: Datum | undefined): number {
    if (typeof entity !== 'object' || entity === null || !('label' in entity)) return misfit('a labelled entity');
    const id = this.entityIds.get(entity.label);
    if (id === undefined) throw new Untranslatable(`SETUP does not list the entity ${entity.label}`);
    return id;
  }
}

/** The names come from the simulator, and end up in messages. */
function byId(ids: Readonly<Record<string, number>>): Map<number, string> {
  return new Map(Object.entries(ids).map(([name, id]) => [id, printable(name)]));
}

function wordsIn(data: Buffer): number[] {
  if (data.length % WORD_BYTES === 0) return range(0, data.length, WORD_BYTES);
  throw new Malformed(`a variable's data has a length of ${data.length}, and each number takes ${WORD_BYTES} bytes`);
}

function shaped(handle: string, members: readonly Datum[]): Datum {
  if (handle === '') return members.length === 1 ? members[0]! : members;
  if (handle === 'set') return members;
  // The one member of a vec is the set of its numbers.
  return { class: printable(handle.slice(0, LONGEST_NAME)), members: handle === 'vec' ? [members] : members };
}

/** Nothing for a single value. */
function membersIn(value: Datum): Datum[] | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  const members = isDatumSet(value) ? value : 'members' in value ? value.members : undefined;
  return members?.flatMap((member) => membersIn(member) ?? [member]);
}

function plainBytes(dataType: number, value: Datum): Buffer {
  if (dataType === DataType.BOOL) return typeof value === 'boolean' ? Buffer.of(Number(value)) : misfit('booleans');
  if (dataType !== DataType.DOUBLE && dataType !== DataType.INT64) return misfit(`the dataType ${typeName(dataType)}`);
  if (typeof value !== 'number') return misfit('numbers');
  if (dataType === DataType.INT64) return integerBytes(value);
  const bytes = Buffer.alloc(WORD_BYTES);
  bytes.writeDoubleLE(value);
  return bytes;
}

function integerBytes(value: number): Buffer {
  if (!(Math.abs(value) < 2 ** 63)) misfit('numbers that fit in an INT64');
  const bytes = Buffer.alloc(WORD_BYTES);
  bytes.writeBigInt64LE(BigInt(Math.trunc(value)));
  return bytes;
}

function typeName(dataType: number): string {
  return dataType === DataType.BYTES ? 'BYTES' : String(dataType);
}

function misfit(wanted: string): never {
  throw new Untranslatable(`its description asks for ${wanted}`);
}
