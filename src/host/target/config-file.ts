import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Diagnostic } from '../../engine/language/diagnostic.ts';
import { beyondReportLimit } from '../../engine/language/reporter.ts';
import { FILE_LIMITS } from '../../engine/settings/file-limits.ts';
import { SOURCE_LIMITS } from '../../engine/settings/source-limits.ts';
import { canonicalName, readInput, resolveWritten } from './file-loader.ts';
import { InputError } from './input-error.ts';

/** The text of a masterplan.json or settings.xml, and what has been found wrong with it. Offsets index `text`. */
export class ConfigFile {
  readonly file: string;
  readonly folder: string;
  readonly text: string;
  private readonly found: Diagnostic[] = [];
  private readonly counts = { error: 0, warning: 0 };

  constructor(file: string, text: string = readInput(file)) {
    this.text = text;
    this.file = canonicalName(file);
    this.folder = path.dirname(this.file);
    if (text.length > FILE_LIMITS.configSize) this.failAtLimit(0, 'size', FILE_LIMITS.configSize, 'characters');
  }

  /** Throws once there are too many errors to go on. */
  report(severity: Diagnostic['severity'], offset: number, code: string, message: string): void {
    const earlier = this.counts[severity]++;
    if (earlier > SOURCE_LIMITS.diagnostics) return;
    const lines = this.text.slice(0, offset).split(/\r\n?|\n/);
    const line = lines.length;
    const column = (lines.at(-1) ?? '').length + 1;
    const [word = ' '] = /^("[^"\r\n]*"|\w+)/.exec(this.text.slice(offset)) ?? [];
    const place = { file: this.file, line, column, endLine: line, endColumn: column + word.length };
    if (earlier === SOURCE_LIMITS.diagnostics) {
      this.found.push(beyondReportLimit(severity, place));
      if (severity === 'error') this.finish();
      return;
    }
    // Messages quote the file, which may hold anything.
    this.found.push({ ...place, severity, code, message: message.replace(/\p{Cc}/gu, '\uFFFD'), related: [] });
  }

  /** Reports an error after which nothing more can be read. */
  fail(offset: number, code: string, message: string): never {
    this.report('error', offset, code, message);
    throw new InputError(this.inTextOrder());
  }

  failAtLimit(offset: number, name: 'size' | 'nesting', limit: number, unit: string): never {
    return this.fail(
      offset,
      `${name}-limit`,
      `This goes beyond the ${name} limit of ${limit.toLocaleString('en')} ${unit}.`,
    );
  }

  /** Finds an input beside this file, or else in one of `otherFolders`. Reports it if it is in none. */
  findInput(written: string, offset: number, otherFolders: readonly string[] = []): string {
    const beside = resolveWritten(this.folder, written);
    const places = new Set([beside, ...otherFolders.map((folder) => resolveWritten(folder, written))]);
    const found = [...places].find((place) => existsSync(place));
    if (found !== undefined) return found;
    const cause = written.includes('\uFFFD') ? ' The name has bytes that are not UTF-8: save this file as UTF-8.' : '';
    this.report('error', offset, 'missing-file', `There is no ${[...places].join(' and no ')}.${cause}`);
    return beside;
  }

  /** Throws if any error was reported. Otherwise gives the warnings. */
  finish(): readonly Diagnostic[] {
    if (this.found.some(({ severity }) => severity === 'error')) throw new InputError(this.inTextOrder());
    return this.inTextOrder();
  }

  private inTextOrder(): Diagnostic[] {
    return this.found.toSorted((a, b) => a.line - b.line || a.column - b.column);
  }
}
