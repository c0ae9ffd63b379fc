/** The protocol's messages, to and from bytes. */
import protobuf from 'protobufjs';
import { TCP_LIMITS } from '../../engine/settings/tcp-limits.ts';
import schema from '../../../resources/tcp/tcp-message.proto?raw';

export const MessageType = { SETUP: 0, DATA: 1, START: 2, STOP: 3, RECONNECT: 4 } as const;
export const DataType = { DOUBLE: 0, INT64: 3, BOOL: 12, STRING: 13, BYTES: 14, COMMUNICATION_ID: 15 } as const;

export interface VariableDescription {
  readonly entityID: number;
  readonly ID: number;
  readonly dataType: number;
  readonly dimensions: readonly number[];
  readonly opcode_string_handle: string;
}

export interface Variable {
  readonly metaData: VariableDescription | null;
  readonly data: Buffer;
}

export interface SetupMessage {
  readonly entities: Readonly<Record<string, number>>;
  readonly objects: Readonly<Record<string, number>>;
  readonly commands: Readonly<Record<string, number>>;
  readonly commandDescriptions: readonly { readonly description: VariableDescription | null; readonly name: string }[];
}

export interface TcpMessage {
  readonly messageType: number;
  readonly setupMessage?: SetupMessage;
  readonly dataMessage?: { readonly variables: readonly Variable[] };
}

/** The message can follow "because". */
export class Malformed extends Error {}

const TCP_MESSAGE = protobuf.parse(schema, { keepCase: true }).root.lookupType('tcp_io_device.TCPMessage');

export function encodeMessage(message: TcpMessage): Uint8Array {
  return TCP_MESSAGE.encode(message).finish();
}

/** @throws Malformed */
export function decodeMessage(bytes: Buffer): TcpMessage {
  let decoded: protobuf.Message & Partial<TcpMessage>;
  try {
    decoded = TCP_MESSAGE.decode(bytes);
  } catch (error) {
    throw new Malformed('it is not a TCPMessage in protobuf', { cause: error });
  }
  const most = TCP_LIMITS.variablesPerMessage;
  if (
    Math.max(decoded.dataMessage?.variables.length ?? 0, decoded.setupMessage?.commandDescriptions.length ?? 0) > most
  )
    throw new Malformed(`it has more than ${most.toLocaleString('en')} variables`);
  return { messageType: MessageType.SETUP, ...TCP_MESSAGE.toObject(decoded, { defaults: true, longs: Number }) };
}
