import { create } from 'zustand';
import type { HostApi, WindowApi } from '../../protocol/contract.ts';
import { connect } from '../../protocol/rpc.ts';
import { openPort } from './ports.ts';

export const useConnection = create(() => ({ connected: false }));

let peer: HostApi | undefined;

/** While the connection is down, calls are rejected. */
export function host(): HostApi {
  if (peer === undefined) throw new Error('The host was called before the window had connected.');
  return peer;
}

/** Resolves at the first connection, and connects again whenever it is lost. */
export async function connectToHost(api: WindowApi, onReconnected: () => void): Promise<void> {
  const port = await openPort();
  peer = connect<HostApi, WindowApi>(port, api);
  useConnection.setState({ connected: true });
  port.onClose(() => {
    useConnection.setState({ connected: false });
    void connectToHost(api, onReconnected).then(onReconnected);
  });
}
