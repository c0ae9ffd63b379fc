/**
 * One simulator, across all its connections.
 *
 * Invariant: whatever it sends, what is held for it and said about it stays within `TCP_LIMITS`.
 */
import type { Socket } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import { noop, sumBy } from 'es-toolkit';
import { TCP_LIMITS } from '../../engine/settings/tcp-limits.ts';
import { printable } from '../../engine/language/wording.ts';
import type { OutsidePort } from '../../engine/run/outside/outside-device.ts';
import { printAddress, type Connection } from '../../engine/settings/connections.ts';
import type { Datum } from '../../engine/trace/outside.ts';
import { Deframer, framed, Oversized } from './framing.ts';
import { decodeMessage, encodeMessage, Malformed, MessageType } from './messages.ts';
import type { SetupMessage, TcpMessage, Variable } from './messages.ts';
import { Setup, Untranslatable, type Reading } from './setup.ts';
import { dial, listen, type Line } from './sockets.ts';

export interface PeerContext {
  readonly port: OutsidePort;
  readonly isLockStep: boolean;
  readonly signal: AbortSignal;
  /** Something has come that the run may be waiting for. */
  readonly wake: () => void;
}

/** How long a simulator has to read the last commands and hang up. Closing on unread data would discard them. */
const FAREWELL_MS = 300;
const KEEP_ALIVE_MS = 10_000;
const NAMES_SHOWN = 10;

export class Peer implements Line {
  address: string;
  readonly signal: AbortSignal;
  /** Resolves when the signal has come and every socket is closed. */
  readonly closed: Promise<void>;
  private socket: Socket | undefined;
  /** It outlasts a connection, so that a simulator that comes back may simply go on. */
  private setup: Setup | undefined;
  private isStarted = false;
  private frames: { readonly readings: readonly Reading[]; readonly bytes: number }[] = [];
  private onRoom: () => void = noop;
  /** When a frame last came. Never, while its silence has been told of. */
  private heardMs = Infinity;
  private readonly noteCounts = new Map<string, number>();
  private readonly said = new Set<string>();

  constructor(
    private readonly connection: Connection,
    private readonly context: PeerContext,
  ) {
    this.address = printAddress(connection);
    this.signal = context.signal;
    this.signal.addEventListener('abort', () => this.hangUp());
    this.closed = (connection.role === 'dial' ? dial : listen)(connection, this);
  }

  get isConnected(): boolean {
    return this.socket?.writable === true;
  }

  waitsFor(isFrameNext: boolean): string | undefined {
    const needsFrame = isFrameNext && this.context.isLockStep && this.isStarted && this.frames.length === 0;
    if (this.setup && !needsFrame) return undefined;
    if (this.isConnected) return `${this.setup ? 'the next frame' : 'SETUP'} from the ${this.name}`;
    return this.connection.role === 'dial' ? `the ${this.name} to answer` : `a simulator to connect to ${this.address}`;
  }

  start(): void {
    if (!this.isStarted) this.sendStart();
    this.isStarted = true;
  }

  /** In lock-step frames are kept until the start, or the one that they fell in would depend on the network. */
  takeFrame(): readonly Reading[] {
    const { isLockStep } = this.context;
    if (isLockStep && !this.isStarted) return [];
    const frame = this.frames.shift();
    this.onRoom();
    if (!isLockStep && this.isConnected && performance.now() - this.heardMs > TCP_LIMITS.silenceMs) {
      this.heardMs = Infinity;
      this.warn('tcp-silent', `has sent no frame for ${TCP_LIMITS.silenceMs / 1000} s. The run goes on without.`);
    }
    return frame?.readings ?? [];
  }

  /** @returns why it was not sent, which can follow "because" */
  send(name: string, args: readonly Datum[]): string | undefined {
    try {
      const variables = this.setup ? [this.setup.variableOf(name, args)] : [];
      if (!this.setup || !this.isConnected) return 'there is no connection';
      if (!this.write({ messageType: MessageType.DATA, dataMessage: { variables } })) return 'earlier ones are unread';
      if (args.length > 2) this.warnOnce('tcp-command', `gets only the entity and the first value of ${name}.`);
      return undefined;
    } catch (error) {
      if (error instanceof Untranslatable) return error.message;
      throw error;
    }
  }

  refuse(name: string, reason: string): void {
    this.warnOnce('tcp-command-refused', `was not sent the command ${name}, because ${reason}.`);
  }

  readonly note: OutsidePort['note'] = (severity, code, message) => {
    const count = (this.noteCounts.get(code) ?? 0) + 1;
    if (count > TCP_LIMITS.notes || this.signal.aborted) return;
    this.noteCounts.set(code, count);
    this.context.port.note(
      severity,
      code,
      count < TCP_LIMITS.notes ? message : `${message} No more of these are told.`,
    );
    this.context.wake();
  };

  async serve(socket: Socket): Promise<void> {
    if (this.signal.aborted) return void socket.destroy();
    this.socket = socket.setNoDelay().setKeepAlive(true, KEEP_ALIVE_MS);
    if (this.isStarted) this.heardMs = performance.now();
    this.note('info', 'tcp-connected', `The ${this.name} is connected.`);
    const deframer = new Deframer();
    const next = this.connection.role === 'dial' ? 'Dialling again.' : 'Waiting for it to come back.';
    const fault = await this.read(socket, deframer);
    this.socket = undefined;
    if (fault instanceof Oversized) {
      const limit = `and the limit is ${TCP_LIMITS.messageBytes / 2 ** 20} MiB`;
      this.warn('tcp-oversized', `announced a message of ${fault.length} bytes, ${limit}, so it was cut off. ${next}`);
    } else {
      const how = deframer.isInMessage ? ' in the middle of a message' : '';
      this.warn('tcp-lost', `was lost: ${fault ? 'the connection broke' : 'it hung up'}${how}. ${next}`);
    }
    this.context.wake();
  }

  private get name(): string {
    return `simulator ${this.connection.role === 'dial' ? 'at' : 'on'} ${this.address}`;
  }

  /** @returns the fault that ended the connection, if one did */
  private async read(socket: Socket, deframer: Deframer): Promise<Error | undefined> {
    try {
      for await (const chunk of socket) {
        for (const bytes of deframer.messagesIn(chunk)) {
          if (this.signal.aborted) continue;
          this.receive(bytes);
          while (this.isFull && !this.signal.aborted) await this.room();
        }
        // A flood must leave time for the run, and for Stop.
        await setImmediate();
      }
      return undefined;
    } catch (error) {
      if (error instanceof Oversized || (error instanceof Error && error === socket.errored)) return error;
      if (this.signal.aborted) return undefined;
      throw error;
    }
  }

  private get isFull(): boolean {
    const { frames } = this;
    return frames.length >= TCP_LIMITS.queuedFrames || sumBy(frames, ({ bytes }) => bytes) >= TCP_LIMITS.queuedBytes;
  }

  private room(): Promise<void> {
    const ahead = `The ${this.name} is ${this.frames.length} frames ahead, so it is held back. No frame is lost.`;
    if (!this.noteCounts.has('tcp-ahead')) this.note('info', 'tcp-ahead', ahead);
    return new Promise((resolve) => (this.onRoom = resolve));
  }

  private receive(bytes: Buffer): void {
    try {
      const { messageType, setupMessage, dataMessage } = decodeMessage(bytes);
      if (messageType === MessageType.SETUP) this.setUp(setupMessage);
      else if (messageType === MessageType.DATA) this.queue(dataMessage?.variables ?? [], bytes.length);
      else this.warnOnce('tcp-stray', `sent a message of type ${messageType}. Only SETUP (0) and DATA (1) count.`);
      this.context.wake();
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      this.warn('tcp-malformed', `sent a malformed message, which is dropped because ${error.message}.`);
    }
  }

  private setUp(message: SetupMessage | undefined): void {
    if (!message) throw new Malformed('it has neither a messageType nor a setupMessage');
    const { labels, commandNames, clashes } = (this.setup = new Setup(message));
    const lacking = labels.filter((label) => !this.context.port.has(label));
    if (lacking.length > 0) this.warnOnce('tcp-unknown-name', `has names that the sources lack: ${listed(lacking)}.`);
    const unused = commandNames.filter((name) => !this.context.port.hasCommand(name));
    if (unused.length > 0)
      this.warnOnce('tcp-unknown-name', `has commands that the sources never name: ${listed(unused)}.`);
    if (clashes.length > 0) this.warnOnce('tcp-repeated-id', `gives ids that are taken to ${listed(clashes)}.`);
    if (this.isStarted) this.sendStart();
  }

  private queue(variables: readonly Variable[], bytes: number): void {
    const { setup } = this;
    if (!setup) return this.warnOnce('tcp-stray', 'sent DATA before SETUP, so it is dropped.');
    const readings = variables.flatMap((variable) => {
      try {
        return setup.readingOf(variable);
      } catch (error) {
        if (!(error instanceof Untranslatable)) throw error;
        this.warnOnce('tcp-variable', `sent a variable that is dropped, because ${error.message}.`);
        return [];
      }
    });
    this.heardMs = performance.now();
    if (!this.context.isLockStep && this.frames.pop()) {
      this.warnOnce('tcp-ahead', 'sent more than one frame in a frame. On the real clock only the latest counts.');
    }
    this.frames.push({ readings, bytes });
  }

  private sendStart(): void {
    this.heardMs = performance.now();
    this.write({ messageType: MessageType.START });
  }

  private write(message: TcpMessage): boolean {
    const { socket } = this;
    if (!socket?.writable || socket.writableLength > TCP_LIMITS.unsentBytes) return false;
    socket.write(framed(encodeMessage(message)));
    return true;
  }

  private hangUp(): void {
    const { socket } = this;
    this.onRoom();
    socket?.end();
    setTimeout(() => socket?.destroy(), FAREWELL_MS).unref();
  }

  private warn(code: string, predicate: string): void {
    this.note('warning', code, `The ${this.name} ${predicate}`);
  }

  private warnOnce(code: string, predicate: string): void {
    if (this.said.has(predicate) || this.noteCounts.get(code) === TCP_LIMITS.notes) return;
    this.said.add(predicate);
    this.warn(code, predicate);
  }
}

function listed(names: readonly string[]): string {
  const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : '';
  return printable(names.slice(0, NAMES_SHOWN).join(', ')) + more;
}
