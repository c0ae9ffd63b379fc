/** A window without a page: it speaks to a server that the test has started. */
import { once } from 'node:events';
import { WebSocket } from 'ws';
import { socketPort } from '../../src/host/server/socket-port.ts';
import type { HostApi } from '../../src/protocol/contract.ts';
import { connect, type Peer } from '../../src/protocol/rpc.ts';

export interface Window {
  readonly host: Peer<HostApi, object>;
  /** Cuts the connection without a word, which is all that a host learns of a window's death. */
  readonly cut: () => Promise<unknown>;
}

export async function openSocket(url: string, origin: string | undefined, headers = {}): Promise<WebSocket> {
  const socket = new WebSocket(`${url}host`, { origin, headers });
  await once(socket, 'open');
  return socket;
}

export async function openWindow(url: string, listeners: object = {}): Promise<Window> {
  const socket = await openSocket(url, new URL(url).origin);
  const closed = new Promise((resolve) => socket.once('close', resolve));
  return { host: connect<HostApi, object>(socketPort(socket), listeners), cut: () => (socket.terminate(), closed) };
}
