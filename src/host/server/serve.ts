/** The workbench in a browser: the window's files over HTTP, and the host over a socket, on loopback only. */
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { createServer } from 'node:http';
import sirv from 'sirv';
import { WebSocketServer } from 'ws';
import { FILE_LIMITS } from '../../engine/settings/file-limits.ts';
import { SOCKET_PATH } from '../../protocol/contract.ts';
import { PAGES_FOLDER } from '../installation.ts';
import { PAGE_HEADERS } from '../page-headers.ts';
import { startChildProcess } from '../runs/child-process.ts';
import { openSession } from '../session/session.ts';
import { InputError } from '../target/input-error.ts';
import { Admission, LOOPBACK } from './admission.ts';
import { socketPort } from './socket-port.ts';

export interface ServeOptions {
  readonly folder: string;
  /** A free one if 0 or absent. */
  readonly port?: number;
}

export interface Server {
  /** Holds the token, so whoever has it can edit the folder. */
  readonly url: string;
  close(): Promise<void>;
}

export async function serve({ folder, port = 0 }: ServeOptions): Promise<Server> {
  if (!existsSync(PAGES_FOLDER)) throw new InputError('The window has not been built. Run "npm run build" first.');
  const admission = new Admission();
  const platform = { served: folder, copiesFolder: folder, startRunProcess: startChildProcess };
  const server = createServer(servePages(admission));
  const sockets = new WebSocketServer({ noServer: true, maxPayload: FILE_LIMITS.windowMessageBytes });
  server.on('upgrade', (request, stream, head) => {
    if (admission.admit(request) === SOCKET_PATH) {
      sockets.handleUpgrade(request, stream, head, (socket) => openSession(socketPort(socket), platform));
    } else {
      stream.on('error', () => stream.destroy()).end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n');
    }
  });
  await once(server.listen(port, LOOPBACK), 'listening');
  const address = server.address();
  return {
    url: `http://${LOOPBACK}:${typeof address === 'object' ? address?.port : port}${admission.prefix}`,
    async close() {
      for (const socket of sockets.clients) socket.terminate();
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

function servePages(admission: Admission): RequestListener {
  const pages = sirv(PAGES_FOLDER, { etag: true });
  return (request, response) => {
    response.setHeaders(new Map(Object.entries(PAGE_HEADERS)));
    const path = admission.admit(request);
    if (path === undefined) {
      response.writeHead(403, { 'Content-Type': 'text/plain; charset=utf-8' });
      response.end('Open the whole address that "masterplan serve" printed.\n');
      return;
    }
    request.url = `/${path}`;
    pages(request, response);
  };
}
