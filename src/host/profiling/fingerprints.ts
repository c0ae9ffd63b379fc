/** What a result depends on besides its settings. Neither fingerprint depends on where the files lie. */
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'pathe';
import packageJson from '../../../package.json' with { type: 'json' };
import type { SyntaxTree } from '../../engine/language/syntax/tree.ts';
import { fingerprint } from '../files/text-files.ts';
import { CHILD_PROCESS_SCRIPT } from '../installation.ts';
import { defaultStateFolder } from '../state-paths.ts';
import { InputError, reasonOf } from '../target/input-error.ts';
import type { Header } from './results-file.ts';

const MOST_FILES_KEPT = 50;

/** The code counts as well as the version, which does not change with every build. */
export function fingerprintOfProduct(): string {
  const folder = dirname(CHILD_PROCESS_SCRIPT);
  const scripts = readdirSync(folder).filter((name) => name.endsWith('.js'));
  const code = scripts.sort().map((name) => fingerprint(readFileSync(join(folder, name))));
  return `${packageJson.version}+${fingerprint(code.join())}`;
}

/** `trees` are in the order in which they were compiled. */
export function fingerprintOfSources({ trees }: { readonly trees: readonly SyntaxTree[] }): string {
  return fingerprint(JSON.stringify(trees.map(({ file, text }) => [basename(file), text.replaceAll('\r\n', '\n')])));
}

/** Where results go unless a file is named: outside the project, among those of the latest Masterplans. */
export function keptResultsFile({ product, sources }: Header): string {
  const folder = join(defaultStateFolder(), 'results');
  const own = join(folder, `${fingerprint(product + sources)}.jsonl`);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const others = readdirSync(folder)
      .map((name) => join(folder, name))
      .filter((file) => file !== own)
      .map((file) => ({ file, atMs: statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
      .sort((a, b) => b.atMs - a.atMs);
    for (const { file } of others.slice(MOST_FILES_KEPT - 1)) rmSync(file, { force: true });
  } catch (error) {
    throw new InputError(`Cannot keep results in ${folder}: ${reasonOf(error)}. Name a file with --results.`);
  }
  return own;
}
