/**
 * The folder of automatic recordings, which any number of windows share.
 *
 * Invariant: only a file with an automatic name goes, and never while it is written or open.
 * Guarded by test/recordings/window.test.ts.
 */
import { randomUUID } from 'node:crypto';
import { appendFileSync, readdirSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'pathe';
import { RECORDING_EXTENSION, type Ending, type RecordingInfo } from '../../protocol/recordings.ts';
import { isRunning } from '../files/processes.ts';
import { encodeBlock, newHeader, reading } from './format.ts';
import { aboutOf, mayStillGrow } from './liveness.ts';
import { isAutomatic } from './automatic-names.ts';
import { TRIMMING_SUFFIX } from './writer.ts';

const OPEN_MARK = /^(.+)\.(\d+)-[\da-f-]+\.open$/;

/** Reads only the frames of the blocks. */
export function infoOf(path: string): RecordingInfo {
  return reading(path, (file) => {
    const last = [...file.blocks()].at(-1);
    const ending = last?.type === 'end' ? file.content<'end'>(last) : null;
    const isLive = ending === null && mayStillGrow(file, path);
    return { path, about: aboutOf(file), bytes: file.size, endUs: last?.atUs ?? 0, ending, isLive };
  });
}

/** Nothing for a file that has just gone, or that this version cannot read. */
export function infoIfReadable(path: string): RecordingInfo | undefined {
  try {
    return infoOf(path);
  } catch {
    return undefined;
  }
}

/** Newest first. */
export function recordingsIn(folder: string): string[] {
  if (statSync(folder, { throwIfNoEntry: false }) === undefined) return [];
  const names = readdirSync(folder).filter((name) => name.endsWith(RECORDING_EXTENSION));
  return names.sort((a, b) => (a < b ? 1 : -1)).map((name) => join(folder, name));
}

/** Tells the other windows that the file is in use, until the function that it gives is called or this process ends. */
export function markOpen(path: string): () => void {
  const mark = `${path}.${process.pid}-${randomUUID()}.open`;
  try {
    if (isAutomatic(path)) writeFileSync(mark, '');
  } catch {
    // A folder that cannot be written can still be read.
    return () => undefined;
  }
  return () => rmSync(mark, { force: true });
}

/** The names of the files that are open. Marks left by processes that are gone are cleared away. */
function openIn(folder: string): Set<string> {
  const open = new Set<string>();
  for (const mark of readdirSync(folder)) {
    const [, name, pid] = OPEN_MARK.exec(mark) ?? [];
    if (name === undefined) continue;
    if (isRunning(Number(pid))) open.add(name);
    else rmSync(join(folder, mark), { force: true });
  }
  return open;
}

function objectionToRemoving(path: string, open: ReadonlySet<string>): string | undefined {
  if (open.has(basename(path))) return 'it is open';
  return infoIfReadable(path)?.isLive ? 'its run is still going on' : undefined;
}

function erase(path: string): void {
  for (const file of [path, path + TRIMMING_SUFFIX]) rmSync(file, { force: true });
}

export function remove(path: string): void {
  const objection = objectionToRemoving(path, openIn(dirname(path)));
  if (objection !== undefined) throw new Error(objection);
  erase(path);
}

/** The newest always stays. */
export function prune(folder: string, budgetBytes: number, mostFiles: number): void {
  const automatic = recordingsIn(folder).filter(isAutomatic);
  if (automatic.length === 0) return;
  const open = openIn(folder);
  let bytes = 0;
  for (const [rank, path] of automatic.entries()) {
    bytes += statSync(path, { throwIfNoEntry: false })?.size ?? 0;
    const isBeyond = rank > 0 && (bytes > budgetBytes || rank >= mostFiles);
    if (isBeyond && objectionToRemoving(path, open) === undefined) erase(path);
  }
}

export function isWrittenByAnother(path: string): boolean {
  return reading(path, (file) => {
    const about = aboutOf(file);
    return about !== null && about.pid !== process.pid && mayStillGrow(file, path);
  });
}

/** Ends a recording whose writer is gone, in place of any block that it left half written. */
export function seal(path: string, ending: Ending): void {
  const last = reading(path, (file) => [...file.blocks()].at(-1));
  if (last?.type === 'end') return;
  if (last === undefined) writeFileSync(path, newHeader());
  else truncateSync(path, last.end);
  appendFileSync(path, encodeBlock('end', last?.atUs ?? 0, ending));
  rmSync(path + TRIMMING_SUFFIX, { force: true });
}
