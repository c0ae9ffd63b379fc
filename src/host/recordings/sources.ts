/** The sources within a recording. They compile to the same program on any machine, and read no file. */
import { compile, type Compilation } from '../../engine/language/compile.ts';
import { BUNDLED_FILES } from '../../engine/language/library.ts';
import { requestOf, type Snapshot } from '../../protocol/snapshot.ts';

export interface RecordedSources {
  readonly snapshot: Snapshot;
  /** The bundled files as they were. */
  readonly library: Readonly<Record<string, string>>;
  /** Where the file system led each path that a source names: from, as written, to. */
  readonly links: readonly (readonly [string, string, string])[];
}

export function recordedSources(snapshot: Snapshot, links: RecordedSources['links'] = []): RecordedSources {
  return { snapshot, library: Object.fromEntries(BUNDLED_FILES), links };
}

export function compileRecorded({ snapshot, library, links }: RecordedSources): Compilation {
  const request = requestOf(snapshot);
  const targets = new Map(links.map(([from, written, to]) => [`${from}\0${written}`, to]));
  const resolve = (from: string, written: string): string =>
    targets.get(`${from}\0${written}`) ?? request.loader.resolve(from, written);
  return compile({ ...request, loader: { ...request.loader, resolve }, library: new Map(Object.entries(library)) });
}
