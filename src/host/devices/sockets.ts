/** The sockets of one connection, one after another: dialled until there is an answer, or awaited on a port. */
import { once } from 'node:events';
import { createConnection, createServer, type Socket } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { noop } from 'es-toolkit';
import { TCP_LIMITS } from '../../engine/settings/tcp-limits.ts';
import { isLoopback, printAddress, type Connection } from '../../engine/settings/connections.ts';
import type { OutsidePort } from '../../engine/run/outside/outside-device.ts';

export interface Line {
  /** With the port that was given, if any was asked for. */
  address: string;
  readonly signal: AbortSignal;
  readonly note: OutsidePort['note'];
  /** Resolves when the socket has closed. */
  serve(socket: Socket): Promise<void>;
}

const REASONS: Readonly<Record<string, string>> = {
  ECONNREFUSED: 'nothing listens there',
  ENOTFOUND: 'there is no such host',
  EADDRINUSE: 'the port is in use',
  EADDRNOTAVAIL: 'that is not an address of this computer',
  EACCES: 'permission is denied',
};

export async function dial({ host, port }: Connection, line: Line): Promise<void> {
  const { signal, address } = line;
  for (let isFirstTry = true; !signal.aborted;) {
    const socket = createConnection({ host, port }).on('error', noop);
    const fault = await once(socket, 'connect', { signal }).then(noop, reasonOf);
    if (fault === undefined) await line.serve(socket);
    socket.destroy();
    if (fault !== undefined && isFirstTry) {
      line.note('info', 'tcp-dialling', `No answer from ${address}: ${fault}. Dialling again once a second.`);
    }
    isFirstTry = false;
    await setTimeout(TCP_LIMITS.redialMs, undefined, { signal }).catch(noop);
  }
}

/** A simulator may be back before its loss has been noticed, so one more may wait for its turn. */
export async function listen({ host, port }: Connection, line: Line): Promise<void> {
  const { signal, note } = line;
  let present = 0;
  let served: Promise<unknown> = Promise.resolve();
  const server = createServer({ pauseOnConnect: true }, (socket) => {
    socket.on('error', noop);
    if (present > 0)
      note('info', 'tcp-busy', `Another connection came to ${line.address}, which serves one at a time.`);
    if (present > 1) return void socket.destroy();
    present++;
    served = served.then(() => line.serve(socket)).then(() => present--);
  });
  server.on('error', (error) => note('error', 'tcp-listen', `Cannot listen on ${line.address}: ${reasonOf(error)}.`));
  server.listen({ host, port, signal }, () => {
    const bound = server.address();
    if (typeof bound === 'object' && bound) line.address = printAddress({ host, port: bound.port });
    const reach = isLoopback({ host }) ? '' : ' Other computers can connect, and there is no password.';
    note('info', 'tcp-listening', `Listening on ${line.address}.${reach}`);
  });
  await once(signal, 'abort');
  await served;
}

function reasonOf({ code = '', message }: NodeJS.ErrnoException): string {
  return REASONS[code] ?? (code || message);
}
