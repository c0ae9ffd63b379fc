/**
 * A Masterplan's sources as they stand in the window, saved or not.
 *
 * Invariant: the analysis worker and the run process compile the same snapshot in the same way, so a definition has
 * the same id in the graph and in the trace, and a run reads no file.
 */
import { dirname, resolve } from 'pathe';
import { compile, type Compilation, type CompileRequest } from '../engine/language/compile.ts';
import { withoutForeignBytes } from './foreign-bytes.ts';

/** `text` is null for a file that does not exist. `fault` says why one that does cannot be read. */
export interface Source {
  readonly text: string | null;
  readonly fault?: string;
}

export interface Snapshot {
  readonly seed: string;
  readonly classes: string | null;
  readonly load: readonly string[];
  readonly sources: Readonly<Record<string, Source>>;
}

export function compileSnapshot(snapshot: Snapshot): Compilation {
  return compile(requestOf(snapshot));
}

/** `onRead` hears of every file that the compiler asks for, whether or not the snapshot holds it. */
export function requestOf(snapshot: Snapshot, onRead?: (file: string) => void): CompileRequest {
  const read = (file: string): string | undefined => {
    onRead?.(file);
    const { text = null, fault } = snapshot.sources[file] ?? {};
    if (fault !== undefined) throw new Error(fault);
    return text === null ? undefined : withoutForeignBytes(text);
  };
  return {
    seed: snapshot.seed,
    classes: snapshot.classes ?? undefined,
    load: snapshot.load,
    loader: { resolve: (from, written) => resolve(dirname(from), written), read },
  };
}
