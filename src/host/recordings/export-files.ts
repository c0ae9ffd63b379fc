/**
 * Writes a recording for another tool, a little at a time.
 *
 * Invariant: nothing that exists is replaced, and an export that fails or is cancelled leaves no file behind.
 * Guarded by test/export/visualizer.test.ts and test/recordings/window.test.ts.
 */
import { appendFileSync, closeSync, existsSync, mkdirSync, openSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'pathe';
import { EXPORTERS } from '../../engine/run/recording/export-events.ts';
import type { Recording } from '../../engine/run/recording/recording.ts';
import type { Sliced } from '../../engine/run/sliced.ts';
import type { Exported, ExportFormat } from '../../protocol/recordings.ts';
import type { RecordingFile } from './recording-file.ts';
import { visualizerFiles, type Content } from './visualizer-files.ts';

const CHUNK_LENGTH = 2 ** 16;

/** For the Visualizer, `to` is a folder. */
export function* exportFiles(
  { recording, sources }: RecordingFile,
  format: ExportFormat,
  to: string,
): Sliced<Exported> {
  if (recording === undefined || sources === undefined) throw new Error('its run has not started');
  let warning: string | null = null;
  const files: [string, Content][] =
    format === 'visualizer'
      ? [...visualizerFiles(recording, sources, (text) => (warning = text))].map(([name, content]) => [
          join(to, name),
          content,
        ])
      : [[to, withProgress(EXPORTERS[format](recording), recording)]];
  const taken = files.find(([path]) => existsSync(path));
  if (taken) throw new Error(`${basename(taken[0])} already exists`);
  let made: string[] = [];
  try {
    for (const [path, content] of files) {
      const folder = mkdirSync(dirname(path), { recursive: true });
      const descriptor = openSync(path, 'wx');
      made.push(folder ?? path);
      yield* fill(descriptor, content);
    }
    made = [];
  } finally {
    for (const path of made) rmSync(path, { recursive: true, force: true });
  }
  return { warning };
}

/** There is about one piece to an event. */
function* withProgress(pieces: Iterable<string>, { store }: Recording): Content {
  let count = 0;
  for (const piece of pieces) yield* [piece, ++count / Math.max(1, store.endSeq - store.firstSeq)];
}

function* fill(descriptor: number, content: Content): Sliced<void> {
  try {
    let chunk = '';
    for (const piece of content) {
      if (typeof piece === 'number') yield piece;
      else chunk += piece;
      if (chunk.length < CHUNK_LENGTH) continue;
      appendFileSync(descriptor, chunk);
      chunk = '';
    }
    appendFileSync(descriptor, chunk);
  } finally {
    closeSync(descriptor);
  }
}
