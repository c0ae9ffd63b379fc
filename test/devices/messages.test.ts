import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import which from 'which';
import type { Datum } from '../../src/engine/trace/outside.ts';
import { Deframer, framed, Oversized } from '../../src/host/devices/framing.ts';
import { TCP_LIMITS } from '../../src/engine/settings/tcp-limits.ts';
import { DataType, decodeMessage, encodeMessage, Malformed, MessageType } from '../../src/host/devices/messages.ts';
import type { VariableDescription } from '../../src/host/devices/messages.ts';
import { Setup, Untranslatable } from '../../src/host/devices/setup.ts';
import { CUBE, dataOf, described, doubles, integers, MOVE, SETUP } from './simulator.ts';

const { DOUBLE, INT64, BOOL, STRING, BYTES, COMMUNICATION_ID } = DataType;
const cube = { label: 'cube' };
const vec3 = { class: 'vec3', members: [1, 2, 3] };
const hex = (bytes: Uint8Array) => Buffer.from(bytes).toString('hex');

function moving(given: Partial<VariableDescription>): Setup {
  return new Setup({
    ...SETUP,
    commandDescriptions: [{ name: 'move', description: described({ ID: MOVE, ...given }) }],
  });
}

test("the bytes are those of OpenAERA's field numbers", () => {
  expect(hex(framed(encodeMessage({ messageType: MessageType.START })))).toBe('02000000000000000802');
  const variable = moving({ dataType: BOOL, opcode_string_handle: 'set' }).variableOf('move', [cube, [true]]);
  expect(hex(encodeMessage(dataOf(variable)))).toBe('08011a150a130a0e08021004180c2201012a03736574120101');
});

describe.skipIf(which.sync('protoc', { nothrow: true }) === null)('against protoc (skipped without it)', () => {
  const protoc = (mode: 'encode' | 'decode', input: string | Uint8Array) =>
    execFileSync('protoc', [`--${mode}=tcp_io_device.TCPMessage`, '-Iresources/tcp', 'tcp-message.proto'], { input });

  test('what it encodes is understood', () => {
    const setupText = `setupMessage { entities { key: "hand" value: 0 } objects { key: "position" value: -3 }
      commands { key: "move" value: 4 } commandDescriptions { name: "move" description { ID: 4 dimensions: [1, 1] } } }`;
    const setup = new Setup(decodeMessage(protoc('encode', setupText)).setupMessage!);
    const dataText = `messageType: DATA timestamp: 18446744073709551615 dataMessage { timeSpan: 5
      variables { metaData { ID: -3 dataType: STRING } data: "\\303\\251" } variables { metaData { ID: -3 } } }`;
    const { messageType, dataMessage } = decodeMessage(protoc('encode', dataText));
    expect(messageType).toBe(MessageType.DATA);
    expect(dataMessage?.variables.map((variable) => setup.readingOf(variable))).toEqual([
      { object: 'hand', attribute: 'position', value: 'é' },
      { object: 'hand', attribute: 'position', value: [] },
    ]);
    expect(setup.variableOf('move', [{ label: 'hand' }, 1.5]).data).toEqual(doubles(1.5));
  });

  test('it decodes a command, and encodes it to the same bytes', () => {
    const bytes = encodeMessage(
      dataOf(moving({ dataType: INT64, dimensions: [1, 1] }).variableOf('move', [cube, 7.9])),
    );
    const text = protoc('decode', bytes).toString();
    expect(text.replace(/\s+/g, ' ')).toBe(
      'messageType: DATA dataMessage { variables { metaData { entityID: 2 ID: 4 dataType: INT64 dimensions: 1 ' +
        'dimensions: 1 } data: "\\007\\000\\000\\000\\000\\000\\000\\000" } } ',
    );
    expect(hex(protoc('encode', text))).toBe(hex(bytes));
  });
});

test.for<[number, string, Buffer, Datum]>([
  [DOUBLE, '', doubles(0.1), 0.1],
  [DOUBLE, '', doubles(1, 2), [1, 2]],
  [DOUBLE, 'set', doubles(1), [1]],
  [DOUBLE, 'vec3', doubles(1, 2, 3), vec3],
  [DOUBLE, 'vec', doubles(1, 2), { class: 'vec', members: [[1, 2]] }],
  [INT64, '', integers(-5), -5],
  [BOOL, '', Buffer.of(1), true],
  [BOOL, 'set', Buffer.of(0, 1), [false, true]],
  [STRING, '', Buffer.from('grün'), 'grün'],
  [COMMUNICATION_ID, '', integers(CUBE), [cube]],
  [COMMUNICATION_ID, '', integers(-1), []],
])('type %i with handle "%s" goes both ways', ([dataType, opcode_string_handle, data, value]) => {
  const given = { dataType, opcode_string_handle, dimensions: [Math.ceil(data.length / 8)] };
  expect(moving(given).readingOf({ metaData: described(given), data }).value).toEqual(value);
  expect(moving(given).variableOf('move', [cube, value]).data).toEqual(data);
});

test('what has no counterpart is not translated', () => {
  const setup = moving({ dataType: INT64 });
  for (const given of [{ entityID: 9 }, { ID: 9 }, { dataType: BYTES }, { dataType: COMMUNICATION_ID }]) {
    expect(() => setup.readingOf({ metaData: described(given), data: integers(99) })).toThrow(Untranslatable);
  }
  expect(() => setup.readingOf({ metaData: described({ dataType: BYTES }), data: integers(9) })).toThrow(
    'the position of hand has the dataType BYTES',
  );
  for (const args of [[], [5], [{ label: 'self' }, 1], [cube, 'one'], [cube, Infinity], [cube, vec3]]) {
    expect(() => setup.variableOf('move', args)).toThrow(Untranslatable);
  }
  expect(() => setup.variableOf('grab', [cube])).toThrow(Untranslatable);
  expect(setup.variableOf('move', [cube]).data).toHaveLength(0);
});

test('however a stream is cut, it gives the same messages', () => {
  const property = fc.property(fc.array(fc.uint8Array()), fc.infiniteStream(fc.nat(30)), (messages, cuts) => {
    const [stream, deframer, found] = [Buffer.concat(messages.map(framed)), new Deframer(), [] as Buffer[]];
    for (let at = 0; at < stream.length;) {
      found.push(...deframer.messagesIn(stream.subarray(at, (at += cuts.next().value))));
    }
    expect([found.map(hex), deframer.isInMessage]).toEqual([messages.map(hex), false]);
  });
  fc.assert(property, { seed: 1 });
});

test('an oversized message is refused at its header', () => {
  const read = (length: bigint) => [...new Deframer().messagesIn(Buffer.from(BigUint64Array.of(length).buffer))];
  expect(read(BigInt(TCP_LIMITS.messageBytes))).toEqual([]);
  for (const length of [BigInt(TCP_LIMITS.messageBytes + 1), 2n ** 64n - 1n])
    expect(() => read(length)).toThrow(Oversized);
});

test('a damaged message is understood or refused, and nothing else', () => {
  const sound = [
    { messageType: MessageType.SETUP, setupMessage: SETUP },
    dataOf(...Object.values(DataType).map((dataType) => ({ metaData: described({ dataType }), data: integers(1) }))),
  ].map(encodeMessage);
  const outcomes = new Set<unknown>();
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 3 });
  const property = fc.property(fc.constantFrom(...sound), damage, fc.nat(600), (message, changes, length) => {
    const bytes = Buffer.from(message);
    for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
    try {
      const { setupMessage, dataMessage } = decodeMessage(bytes.subarray(0, length));
      const setup = new Setup(setupMessage ?? SETUP);
      for (const variable of dataMessage?.variables ?? []) setup.readingOf(variable);
      encodeMessage(dataOf(setup.variableOf('move', [cube, 1])));
      outcomes.add('understood');
    } catch (error) {
      outcomes.add((error as Error).constructor);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
  expect(outcomes).toEqual(new Set(['understood', Malformed, Untranslatable]));
});
