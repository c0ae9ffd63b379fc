/** Serves the window's files from `app:`, which unlike `file:` is an origin of its own and can carry headers. */
import { pathToFileURL } from 'node:url';
import { net, protocol } from 'electron';
import { join } from 'pathe';
import { isWithin } from '../host/files/access.ts';
import { PAGES_FOLDER } from '../host/installation.ts';
import { PAGE_HEADERS } from '../host/page-headers.ts';

const SCHEME = 'app';
export const PAGE_URL = `${SCHEME}://workbench/index.html`;

/** Must come before the app is ready. */
export function declareAppScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
}

export function serveAppScheme(): void {
  protocol.handle(SCHEME, async (request) => {
    const file = join(PAGES_FOLDER, decodeURIComponent(new URL(request.url).pathname));
    if (!isWithin(PAGES_FOLDER, file)) return new Response(null, { status: 403 });
    const { body, status, headers } = await net.fetch(pathToFileURL(file).href);
    return new Response(body, { status, headers: { ...Object.fromEntries(headers), ...PAGE_HEADERS } });
  });
}
