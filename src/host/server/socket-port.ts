import type { WebSocket } from 'ws';
import type { Port } from '../../protocol/rpc.ts';

export function socketPort(socket: WebSocket): Port {
  // A broken or oversized frame closes the socket, which is all that its users need to know.
  socket.on('error', () => undefined);
  return {
    post: (message) => socket.send(message),
    onMessage: (listener) => socket.on('message', (data: Buffer) => listener(data.toString())),
    onClose: (listener) => socket.once('close', listener),
  };
}
