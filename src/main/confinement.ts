/** Keeps the page where it is, and grants it nothing but the clipboard. docs/security.md has the whole checklist. */
import type { WebContents } from 'electron';
import { session } from 'electron';
import { isOwnUrl } from './app-scheme.ts';

/** For the editor's context menu. */
const GRANTED: readonly string[] = ['clipboard-read', 'clipboard-sanitized-write'];

export function confineContents(contents: WebContents): void {
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  contents.on('will-navigate', (event) => event.preventDefault());
  contents.on('will-attach-webview', (event) => event.preventDefault());
}

/** Left alone, Electron grants every permission, and downloads a dictionary. */
export function confineSession(): void {
  const { defaultSession } = session;
  const isGranted = (permission: string, url: string): boolean => GRANTED.includes(permission) && isOwnUrl(url);
  defaultSession.setPermissionCheckHandler((_contents, permission, origin) => isGranted(permission, origin));
  defaultSession.setPermissionRequestHandler((_contents, permission, answer, { requestingUrl }) =>
    answer(isGranted(permission, requestingUrl)),
  );
  defaultSession.setSpellCheckerEnabled(false);
}
