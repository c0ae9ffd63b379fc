/**
 * Who may talk to the server.
 *
 * Invariant: every request names the loopback address as its host, comes from no other origin, and carries the token.
 * The token is the first step of the path, because a cookie would also be sent to every other port on loopback.
 */
import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

export const LOOPBACK = '127.0.0.1';

export class Admission {
  readonly prefix = `/${randomBytes(18).toString('base64url')}/`;

  /** The path within the workbench that `request` asks for, or undefined if it is refused. */
  admit(request: IncomingMessage): string | undefined {
    const { host = '', origin } = request.headers;
    const port = request.socket.localPort === 80 ? '' : `:${request.socket.localPort}`;
    if (host !== LOOPBACK + port && host !== `localhost${port}`) return undefined;
    // A browser always names the origin of a socket, though not of a page that the user typed in.
    const needsOrigin = origin !== undefined || request.headers.upgrade !== undefined;
    if (needsOrigin && origin !== `http://${host}`) return undefined;
    const { url = '' } = request;
    const [given, expected] = [Buffer.from(url.slice(0, this.prefix.length)), Buffer.from(this.prefix)];
    return given.length === expected.length && timingSafeEqual(given, expected)
      ? url.slice(this.prefix.length)
      : undefined;
  }
}
