/** The other end of the TCP device, and a run of the command to connect it to. */
import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { expect, onTestFinished, vi } from 'vitest';
import { masterplan } from '../../src/cli/masterplan.ts';
import { Deframer, framed } from '../../src/host/devices/framing.ts';
import { DataType, decodeMessage, encodeMessage, MessageType } from '../../src/host/devices/messages.ts';
import type { SetupMessage, TcpMessage, Variable, VariableDescription } from '../../src/host/devices/messages.ts';
import { Capture } from '../cli/harness.ts';

export const [HAND, CUBE, POSITION, MOVE] = [1, 2, 3, 4];
const PATIENCE = { timeout: 15_000, interval: 5 };

/** Prints each reading, and answers each position of the hand with a move of the cube by as much. */
export const ECHO = `
start:(pgm [] [] [] [(cmd ready ["test"] 1)] 1) |[]
(ipgm start [] RUN_ONCE 0us VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever stdin nil 1]]
print:(pgm [] [(ptn (fact (mk.val Thing: position Value: :) ::) [])] [] [(prb [1 "print" "saw" [Thing Value]])] 1) |[]
(ipgm print [] RUN_ALWAYS 0us VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever stdin nil 1]]
echo:(pgm [] [(ptn (fact (mk.val hand position Value: :) ::) [])] [] [(cmd move [cube Value] 1)] 1) |[]
(ipgm echo [] RUN_ALWAYS 0us VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever stdin nil 1]]
`;

export function described(given: Partial<VariableDescription> = {}): VariableDescription {
  return {
    entityID: HAND,
    ID: POSITION,
    dataType: DataType.DOUBLE,
    dimensions: [1],
    opcode_string_handle: '',
    ...given,
  };
}

export const SETUP: SetupMessage = {
  entities: { hand: HAND, cube: CUBE },
  objects: { position: POSITION },
  commands: { move: MOVE },
  commandDescriptions: [{ name: 'move', description: described({ ID: MOVE }) }],
};

export const doubles = (...numbers: number[]): Buffer => Buffer.from(Float64Array.from(numbers).buffer);
export const integers = (...numbers: number[]): Buffer => Buffer.from(BigInt64Array.from(numbers, BigInt).buffer);

export function dataOf(...variables: Variable[]): TcpMessage {
  return { messageType: MessageType.DATA, dataMessage: { variables } };
}

export class Simulator {
  /** `START`, or a command as its entity's id and its number. */
  readonly heard: string[] = [];
  readonly closed: Promise<unknown>;

  constructor(readonly socket: Socket) {
    const deframer = new Deframer();
    this.closed = new Promise((resolve) => socket.on('close', resolve).on('error', resolve));
    socket.on('data', (chunk: Buffer) => {
      for (const bytes of deframer.messagesIn(chunk)) {
        const [variable] = decodeMessage(bytes).dataMessage?.variables ?? [];
        this.heard.push(variable ? `${variable.metaData?.entityID} ${variable.data.readDoubleLE()}` : 'START');
      }
    });
    onTestFinished(() => void socket.destroy());
  }

  send(message: TcpMessage): this {
    this.socket.write(framed(encodeMessage(message)));
    return this;
  }

  setUp(setupMessage = SETUP): this {
    return this.send({ messageType: MessageType.SETUP, setupMessage });
  }

  /** A frame for each. */
  positions(numbers: readonly number[], entityID = HAND): this {
    for (const number of numbers) this.send(dataOf({ metaData: described({ entityID }), data: doubles(number) }));
    return this;
  }

  hears(count: number): Promise<void> {
    return vi.waitFor(() => expect(this.heard.length).toBeGreaterThanOrEqual(count), PATIENCE);
  }
}

/** A simulator that waits to be dialled. */
export async function server(): Promise<{ port: number; answer: () => Promise<Simulator> }> {
  const listening = createServer().listen(0, '127.0.0.1');
  const sockets: Socket[] = [];
  listening.on('connection', (socket) => sockets.push(socket));
  onTestFinished(() => void listening.close());
  await once(listening, 'listening');
  const answer = async () => new Simulator(await vi.waitUntil(() => sockets.shift(), PATIENCE));
  return { port: (listening.address() as AddressInfo).port, answer };
}

interface Agent {
  readonly ended: Promise<{ exitCode: number; stdout: string; stderr: string; saw: string[] }>;
  readonly says: (words: string) => Promise<void>;
  readonly port: () => Promise<number>;
  readonly join: () => Promise<Simulator>;
}

/** The command in this process, on the TCP device. It listens on a free port unless `args` say otherwise. */
export function agent(name: string, target: string, ...args: string[]): Agent {
  const [stdout, stderr] = [new Capture(), new Capture()];
  const settings = ['io_device=tcp_io_device', 'client_configurations=0', 'tcp_timeout=20000'];
  const all = [name, target, ...settings.flatMap((setting) => ['--set', setting]), ...args];
  const ended = masterplan(all, { stdout, stderr }).then((exitCode) => ({
    exitCode,
    stdout: stdout.text,
    stderr: stderr.text,
    /** Each reading as `ms thing value`. */
    saw: [...stdout.text.matchAll(/(\d+)s:(\d+)ms:\d+us: saw\n +(.*)\n +(.*)/g)].map(
      ([, s, ms, thing, value]) => `${Number(s) * 1000 + Number(ms)} ${thing} ${value}`,
    ),
  }));
  const says = (words: string) => vi.waitFor(() => expect(stderr.text).toContain(words), PATIENCE);
  const port = async () => (await says('Listening'), Number(/Listening on 127\.0\.0\.1:(\d+)/.exec(stderr.text)?.[1]));
  return { ended, says, port, join: async () => new Simulator(connect(await port(), '127.0.0.1')) };
}
