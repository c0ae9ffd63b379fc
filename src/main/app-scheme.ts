/** Serves the window's files from `app:`, which unlike `file:` is an origin of its own and can carry headers. */
import { readFile } from 'node:fs/promises';
import { protocol } from 'electron';
import { lookup } from 'mrmime';
import { join } from 'pathe';
import { isWithin } from '../host/files/access.ts';
import { PAGES_FOLDER } from '../host/installation.ts';
import { PAGE_HEADERS } from '../host/page-headers.ts';

const SCHEME = 'app';
const ORIGIN = `${SCHEME}://workbench`;
export const PAGE_URL = `${ORIGIN}/index.html`;

export function isOwnUrl(url: string): boolean {
  return url === ORIGIN || url.startsWith(`${ORIGIN}/`);
}

/** Must come before the app is ready. */
export function declareAppScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
}

export function serveAppScheme(): void {
  protocol.handle(SCHEME, ({ url }) => respond(url).catch(() => new Response(null, { status: 404 })));
}

/** Node reads the files, because a fuse takes from `file:` the privileges that a packaged app's archive may need. */
async function respond(url: string): Promise<Response> {
  const file = join(PAGES_FOLDER, decodeURIComponent(new URL(url).pathname));
  if (!isOwnUrl(url) || !isWithin(PAGES_FOLDER, file)) return new Response(null, { status: 403 });
  const headers = { ...PAGE_HEADERS, 'Content-Type': lookup(file) ?? 'application/octet-stream' };
  return new Response(await readFile(file), { headers });
}
