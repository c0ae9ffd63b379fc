import { PORT_GRANTED, PORT_REQUESTED, SOCKET_PATH } from '../../protocol/contract.ts';
import type { Port } from '../../protocol/rpc.ts';

const RETRY_MS = 1000;

export const isDesktop = location.protocol === 'app:';

/** Waits for as long as it takes. */
export function openPort(): Promise<Port> {
  return new Promise(isDesktop ? askPreloadScript : openSocket);
}

function askPreloadScript(opened: (port: Port) => void): void {
  window.addEventListener('message', function granted({ source, data, ports: [port] }) {
    if (source !== window || data !== PORT_GRANTED || port === undefined) return;
    window.removeEventListener('message', granted);
    opened(adapt(port, (message) => port.postMessage(message)));
    port.start();
  });
  window.postMessage(PORT_REQUESTED, '*');
}

function openSocket(opened: (port: Port) => void): void {
  const socket = new WebSocket(new URL(SOCKET_PATH, location.href).href.replace(/^http/, 'ws'));
  const retry = (): void => void setTimeout(openSocket, RETRY_MS, opened);
  socket.addEventListener('close', retry);
  socket.addEventListener('open', () => {
    socket.removeEventListener('close', retry);
    opened(adapt(socket, (message) => socket.send(message)));
  });
}

function adapt(channel: EventTarget, post: Port['post']): Port {
  return {
    post,
    onMessage: (listener) =>
      channel.addEventListener('message', (event) => event instanceof MessageEvent && listener(event.data)),
    onClose: (listener) => channel.addEventListener('close', listener),
  };
}
