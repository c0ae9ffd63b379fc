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

/** Leads a path where it led when the run was recorded. */
export function resolverOf({ snapshot, links }: RecordedSources): (from: string, written: string) => string {
  const { loader } = requestOf(snapshot);
  const targets = new Map(links.map(([from, written, to]) => [`${from}\0${written}`, to]));
  return (from, written) => targets.get(`${from}\0${written}`) ?? loader.resolve(from, written);
}

export function compileRecorded(sources: RecordedSources): Compilation {
  const request = requestOf(sources.snapshot);
  const loader = { ...request.loader, resolve: resolverOf(sources) };
  return compile({ ...request, loader, library: new Map(Object.entries(sources.library)) });
}
