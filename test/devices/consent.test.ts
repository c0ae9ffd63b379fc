import { MessageChannel, type MessagePort } from 'node:worker_threads';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { Settings } from '../../src/engine/settings/settings.ts';
import { openSession } from '../../src/host/session/session.ts';
import type { HostApi } from '../../src/protocol/contract.ts';
import { connect, type Port } from '../../src/protocol/rpc.ts';
import type { RunRequest } from '../../src/protocol/run.ts';
import { scratch } from '../cli/scratch.ts';
import { requestFor } from '../workbench/masterplans.ts';

const STARTED = 'A process was to be started.';

/** Its host has no processes to run in, so no socket is ever opened. */
function openWindow(): HostApi {
  const { port1, port2 } = new MessageChannel();
  const portOf = (port: MessagePort): Port => ({
    post: (message) => port.postMessage(message),
    onMessage: (listener) => port.on('message', listener),
    onClose: (listener) => port.on('close', listener),
  });
  const startRunProcess = () => {
    throw new Error(STARTED);
  };
  openSession(portOf(port1), { served: null, copiesFolder: scratch()(), startRunProcess });
  onTestFinished(() => port1.close());
  return connect<HostApi, object>(portOf(port2), {});
}

function listening(change: Partial<Settings> = {}, seed = '/mine/seed.replicode'): RunRequest {
  const { snapshot, settings } = requestFor('', 100);
  return { snapshot: { ...snapshot, seed }, settings: { ...settings, io_device: 'tcp_io_device', ...change } };
}

test('the host starts only what was allowed for that project and those addresses, until it is forgotten', async () => {
  vi.stubEnv('MASTERPLAN_STATE_DIR', scratch()());
  const host = openWindow();
  await expect(host.run(listening())).rejects.toThrow('not been allowed to listen on 127.0.0.1:8080');
  await expect(host.test(listening())).rejects.toThrow('not been allowed');
  await host.allowConnections(listening());
  await expect(host.test(listening())).rejects.toThrow(STARTED);
  for (const other of [
    listening({ client_configurations: '0.0.0.0:8080' }),
    listening({ server_configurations: '8080' }),
    listening({}, '/theirs/seed.replicode'),
  ]) {
    expect(await host.mayConnect(other)).toBe(false);
    await expect(host.run(other)).rejects.toThrow('not been allowed');
  }
  expect(await openWindow().mayConnect(listening())).toBe(true);
  await host.forgetConnections();
  expect(await openWindow().mayConnect(listening())).toBe(false);
});
