/** What the system asks the app to open: by an argument, a double click or a drop on its icon. */
import { existsSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { dirname, join, resolve } from 'pathe';
import * as z from 'zod/mini';
import { realPath } from '../host/files/access.ts';
import type { Opening } from '../protocol/contract.ts';
import { MANIFEST_NAME } from '../protocol/contract.ts';

const SENT = z.object({ paths: z.array(z.string()) });

/** Unless it is packaged, Electron's first argument is the app. A Linux desktop may give a file as a URL. */
export function pathsAmong(args: readonly string[], isPackaged: boolean): string[] {
  return args
    .filter((arg) => !arg.startsWith('-'))
    .slice(isPackaged ? 0 : 1)
    .map((arg) => resolve(arg.startsWith('file:///') ? fileURLToPath(arg) : arg));
}

export function pathsSentIn(data: unknown): string[] {
  return z.safeParse(SENT, data).data?.paths ?? [];
}

/** A file opens in the nearest project at or above it, or else in its own folder. Nothing if there is no such path. */
export function openingOf(named: string): Opening | undefined {
  if (!existsSync(named)) return undefined;
  const path = realPath(named);
  if (statSync(path).isDirectory()) return { folder: path, file: null };
  return { folder: projectAround(dirname(path)) ?? dirname(path), file: path };
}

function projectAround(folder: string): string | undefined {
  if (existsSync(join(folder, MANIFEST_NAME))) return folder;
  return dirname(folder) === folder ? undefined : projectAround(dirname(folder));
}
