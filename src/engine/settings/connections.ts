/** The addresses of the TCP device, as the settings list them. */
import { TCP_LIMITS } from './tcp-limits.ts';
import type { Settings } from './settings.ts';

export interface Connection {
  readonly role: 'dial' | 'listen';
  readonly host: string;
  readonly port: number;
}

export const MOST_CONNECTIONS = TCP_LIMITS.connections;
/** For whatever would run a Masterplan again and again. */
export const ONE_RUN_ONLY =
  "This takes several runs, and a simulator on tcp_io_device serves one: nothing in OpenAERA's protocol sets it back to its start. Make one run at a time, or choose another io_device.";

const LOOPBACK = '127.0.0.1';
const USUAL: Connection = { role: 'listen', host: LOOPBACK, port: 8080 };
const ADDRESS = /^(?:(?:([\w.-]{1,253})|\[([\da-f:.]{2,45})\])\s*:\s*)?(\d{1,5})$/i;

export function entriesOf(list: string): string[] {
  return list.split(',').flatMap((entry) => entry.trim() || []);
}

/** Nothing unless each entry is a port, with or without a host. Port 0 asks for any that is free. */
export function parseConnections(role: Connection['role'], list: string): Connection[] | undefined {
  const connections = entriesOf(list).map((entry) => {
    const [, name, ipv6, port] = ADDRESS.exec(entry) ?? [];
    return { role, host: name ?? ipv6 ?? LOOPBACK, port: Number(port) };
  });
  const isSound = connections.every(({ port }) => port >= (role === 'dial' ? 1 : 0) && port < 2 ** 16);
  return isSound && connections.length <= MOST_CONNECTIONS ? connections : undefined;
}

/** Every socket that a run under these settings opens. */
export function connectionsOf({ io_device, server_configurations, client_configurations }: Settings): Connection[] {
  if (io_device !== 'tcp_io_device') return [];
  const listed = [
    ...(parseConnections('dial', server_configurations) ?? []),
    ...(parseConnections('listen', client_configurations) ?? []),
  ];
  return listed.length > 0 ? listed : [USUAL];
}

export function printAddress({ host, port }: Pick<Connection, 'host' | 'port'>): string {
  return host.includes(':') ? `[${host}]:${port}` : `${host}:${port}`;
}

/** As what a run would do: "listen on 127.0.0.1:8080". */
export function printConnection(connection: Connection): string {
  return `${connection.role === 'dial' ? 'dial' : 'listen on'} ${printAddress(connection)}`;
}

export function isLoopback({ host }: Pick<Connection, 'host'>): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1)$/i.test(host);
}
