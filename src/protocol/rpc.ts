import type { BirpcReturn } from 'birpc';
import { createBirpc } from 'birpc';

/** A two-way channel of text. A socket, a message port and a child process each adapt to it. */
export interface Port {
  post(message: string): void;
  onMessage(listener: (message: string) => void): void;
  onClose(listener: () => void): void;
}

export type Peer<Remote extends object, Local extends object> = BirpcReturn<Remote, Local>;

/** Offers `local` to the other end of `port`. Calls still waiting when the port closes are rejected. */
export function connect<Remote extends object, Local extends object>(port: Port, local: Local): Peer<Remote, Local> {
  const peer = createBirpc<Remote, Local>(local, {
    post: (message: string) => port.post(message),
    on: (listener) => port.onMessage(listener),
    serialize: (message: { e?: unknown }) => JSON.stringify({ ...message, e: message.e && messageOf(message.e) }),
    deserialize: parseMessage,
    // A native dialog stays open for as long as the user likes.
    timeout: -1,
  });
  port.onClose(() => peer.$close(new Error('The connection was lost.')));
  return peer;
}

/** An error travels as its message alone. Text that is no message becomes the answer to no call, and is ignored. */
function parseMessage(text: string): object {
  try {
    const message: { e?: string } = JSON.parse(text);
    return { ...message, e: message.e && new Error(message.e) };
  } catch {
    return {};
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
