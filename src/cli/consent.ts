/**
 * What a run may do only with the user's say: open a socket, or write outside the project.
 *
 * Invariant: what the user typed is never asked about, and nothing in a project can answer for them.
 * Guarded by test/security/command.test.ts.
 */
import { existsSync, readlinkSync } from 'node:fs';
import { devNull } from 'node:os';
import { attempt } from 'es-toolkit';
import { basename, dirname, join, relative, resolve } from 'pathe';
import { printable } from '../engine/language/wording.ts';
import { connectionsOf, entriesOf, printConnection, type Connection } from '../engine/settings/connections.ts';
import type { Settings } from '../engine/settings/settings.ts';
import { isLink, isWithin, realPath } from '../host/files/access.ts';
import { InputError } from '../host/target/input-error.ts';
import type { Output } from './output.ts';

export interface ConsentOptions {
  readonly allowConnections?: boolean;
  readonly allowWrites?: boolean;
  readonly set?: Partial<Settings>;
}

const LISTS = { dial: 'server_configurations', listen: 'client_configurations' } as const;

/** `files` are those that the target names for its results. @throws InputError unless the run may go ahead */
export async function seekConsent(
  named: string,
  settings: Settings,
  files: readonly string[],
  { allowConnections, allowWrites, set = {} }: ConsentOptions,
  output: Output,
): Promise<void> {
  const isTyped = ({ role }: Connection): boolean =>
    (entriesOf(settings[LISTS[role]]).length > 0 ? LISTS[role] : 'io_device') in set;
  const sockets = allowConnections ? [] : connectionsOf(settings).filter((each) => !isTyped(each));
  const writes = allowWrites ? [] : files.flatMap((file) => strayingOf(file, projectOf(named)) ?? []);
  const wishes = [...sockets.map(printConnection), ...writes.map((file) => `write ${file}`)];
  if (wishes.length === 0) return;
  const request = printable(`${resolve(named)} asks to ${new Intl.ListFormat('en').format(wishes)}.`);
  if (await output.confirm(`${request} Allow it?`)) return;
  const options = [sockets.length > 0 && '--allow-connections', writes.length > 0 && '--allow-writes'].filter(Boolean);
  throw new InputError(`${request} Nothing was run. If you trust it, add ${options.join(' and ')}.`);
}

/** The folder of the settings file. OpenAERA keeps that in `AERA`, and its project is the whole checkout. */
function projectOf(named: string): string {
  const folder = dirname(realPath(named));
  return basename(folder) === 'AERA' && existsSync(join(folder, '../AERA.sln')) ? dirname(folder) : folder;
}

/** Where the file really is and why that matters, unless it is plainly the project's own. */
function strayingOf(file: string, project: string): string | undefined {
  if (file === devNull) return undefined;
  const [, real] = attempt(() => realPath(file));
  if (real === null) return file;
  if (isLink(real)) return `${resolve(dirname(real), readlinkSync(real))} (through the link ${real})`;
  if (!isWithin(project, real)) return `${real} (outside ${project})`;
  // Other programs obey such files, as git does its hooks.
  return /(^|\/)\./.test(relative(project, real)) ? `${real} (a hidden file)` : undefined;
}
