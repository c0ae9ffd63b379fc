/** Says which Masterplan a file may belong to, and describes one to the window. */
import { chunk, compact, memoize, once } from 'es-toolkit';
import { basename, dirname, normalize } from 'pathe';
import { isSourceFile } from '../../engine/language/file-kinds.ts';
import type { Diagnostic } from '../../engine/language/diagnostic.ts';
import { startOfFile } from '../../engine/language/sources.ts';
import type { ResolvedTarget } from '../../protocol/contract.ts';
import { MANIFEST_NAME } from '../../protocol/contract.ts';
import { withoutForeignBytes } from '../../protocol/foreign-bytes.ts';
import { filesNamedBy } from '../../protocol/references.ts';
import { isWithin } from '../files/access.ts';
import { isSettingsFile } from '../files/listing.ts';
import { readTextFile } from '../files/text-files.ts';
import { InputError } from '../target/input-error.ts';
import { resolveTarget } from '../target/resolve-target.ts';

const READ_AT_ONCE = 32;

/**
 * The nearest masterplan.json above `file`, a settings.xml that starts it, the outermost seed among `files` that loads
 * it, and the file itself. These are guesses: the window compiles each to see whether it really reads the file.
 */
export function findTargets(file: string, files: readonly string[]): Promise<string[]> {
  return targetFinder(files)(file);
}

/** `findTargets` for many files, with each of `files` read only once. */
export function targetFinder(files: readonly string[]): (file: string) => Promise<string[]> {
  const settingsFiles = files.filter(isSettingsFile);
  const allLoaders = once(() => findLoaders(files.filter(isSourceFile)));
  const seedOf = memoize((path: string) => describeTarget(path).masterplan?.seed ?? '');
  return async (file) => {
    if (isSettingsFile(file)) return [file];
    if (!isSourceFile(file)) return [];
    const manifest = settingsFiles.findLast(
      (path) => basename(path) === MANIFEST_NAME && isWithin(dirname(path), file),
    );
    const loaders = await allLoaders();
    const chain = new Set([file]);
    for (const link of chain) chain.add(loaders.get(link) ?? link);
    const settings = settingsFiles.find((path) => basename(path) !== MANIFEST_NAME && chain.has(seedOf(path)));
    return [...new Set([manifest, settings, [...chain].at(-1), file])].filter((path) => path !== undefined);
  };
}

/** For each file that is loaded, the first file that loads it. */
async function findLoaders(files: readonly string[]): Promise<Map<string, string>> {
  const loaders = new Map<string, string>();
  for (const batch of chunk(files, READ_AT_ONCE)) {
    const sources = await Promise.all(batch.map((file) => readTextFile(file).catch(() => null)));
    for (const { path, text } of compact(sources)) {
      for (const loaded of filesNamedBy(path, text))
        if (loaded !== path && !loaders.has(loaded)) loaders.set(loaded, path);
    }
  }
  return loaders;
}

export function describeTarget(path: string, text?: string): ResolvedTarget {
  try {
    const { title, seed, classes, load, settings, lint, warnings } = resolveTarget(path, {
      text: text && withoutForeignBytes(text),
    });
    const masterplan = {
      title: title ?? basename(seed),
      seed: normalize(seed),
      classes: classes === undefined ? null : normalize(classes),
      load: load.map(normalize),
      settings,
      openaera: lint?.openaera,
    };
    return { path, masterplan, diagnostics: warnings.map(withForwardSlashes) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const diagnostics = error.diagnostics.length > 0 ? error.diagnostics : [unreadable(path, error.message)];
    return { path, masterplan: null, diagnostics: diagnostics.map(withForwardSlashes) };
  }
}

function withForwardSlashes(diagnostic: Diagnostic): Diagnostic {
  return { ...diagnostic, file: normalize(diagnostic.file) };
}

function unreadable(file: string, message: string): Diagnostic {
  return { ...startOfFile(file), severity: 'error', code: 'unreadable-file', message, related: [] };
}
