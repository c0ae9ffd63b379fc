/** The text that a run was made from, beside what the project has now. */
import { dirname, join, relative } from 'pathe';
import type { Snapshot } from '../../protocol/snapshot.ts';
import { textOf } from '../workspace/documents.ts';
import { currentPath, isBundled, useWorkspace } from '../workspace/workspace.ts';

export interface RecordedSource {
  /** Where the file is to be found now. */
  readonly path: string;
  readonly text: string;
  readonly since: 'unchanged' | 'changed' | 'missing';
}

/** What has changed comes first, then the seed. */
export async function compareSources({ seed, sources }: Snapshot): Promise<RecordedSource[]> {
  const files = Object.entries(sources).flatMap(([file, { text }]) =>
    text === null || isBundled(file) ? [] : { file, text },
  );
  const compared = await Promise.all(
    files
      .toSorted((a, b) => Number(b.file === seed) - Number(a.file === seed))
      .map(({ file, text }) => lookUp(placesOf(file, seed), text)),
  );
  return compared.toSorted((a, b) => Number(b.since === 'changed') - Number(a.since === 'changed'));
}

/** A recording may have come with its project from another folder or machine. */
function placesOf(file: string, seed: string): [string, ...string[]] {
  const { folder } = useWorkspace.getState();
  const own = currentPath(file);
  if (folder === null || currentPath(seed).startsWith(`${folder}/`)) return [own];
  return [join(folder, relative(dirname(seed), file)), own];
}

async function lookUp(places: [string, ...string[]], text: string): Promise<RecordedSource> {
  for (const path of places) {
    // What cannot be read is as good as missing.
    const now = await textOf(path).catch(() => null);
    if (now !== null) return { path, text, since: plain(now) === plain(text) ? 'unchanged' : 'changed' };
  }
  return { path: places.at(-1) ?? places[0], text, since: 'missing' };
}

function plain(text: string): string {
  return text.replace(/^\uFEFF/, '').replaceAll(/\r\n?/g, '\n');
}
