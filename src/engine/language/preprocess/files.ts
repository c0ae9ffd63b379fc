/** Finds and opens the files of a compilation, each at most once. */
import { SOURCE_LIMITS } from '../../settings/source-limits.ts';
import { BUNDLED_PREFIX } from '../library.ts';
import type { Loader } from '../loader.ts';
import type { Place, Reporter } from '../reporter.ts';
import { startOfFile, type Sources } from '../sources.ts';
import type { SyntaxTree } from '../syntax/tree.ts';
import { limitText, quote } from '../wording.ts';

const STANDARD_NAME = 'std.replicode';

export class Files {
  /** Whether a file could not be read, so that names may be unknown through no fault of their own. */
  isIncomplete = false;
  /** The standard library in use. A Masterplan has only one. */
  standard: string | undefined;
  /** Canonical names. */
  private readonly opened = new Set<string>();
  /** The canonical names of the files that are being read, outermost first. */
  private readonly active: string[] = [];

  constructor(
    readonly loader: Loader,
    private readonly library: ReadonlyMap<string, string>,
    private readonly sources: Sources,
    private readonly reporter: Reporter,
  ) {}

  /** Hands the classes file or the seed to `read`, unless it has been read. It keeps the name it was given by. */
  openRoot(file: string, read: (tree: SyntaxTree) => void): void {
    const place = startOfFile(file);
    const tree = this.attempt(file, place, () => {
      const name = this.library.has(file) ? file : this.loader.resolve(file, baseName(file));
      if (this.opened.has(name)) return undefined;
      return this.open(name, file, this.library.get(file) ?? this.loader.read(file), place);
    });
    this.within(tree, read);
  }

  /** The same for the file that a `!load` names. The bundled files stand in for missing ones of their names. */
  load(from: string, written: string, place: Place, read: (tree: SyntaxTree) => void): void {
    const path = written.replaceAll('\\', '/');
    const bundled = BUNDLED_PREFIX + path.replace(/^\.\//, '');
    const tree = this.attempt(written, place, () => {
      const name = this.library.has(from) ? bundled : this.loader.resolve(from, path);
      if (this.active.includes(name)) {
        this.reporter.warning('load-cycle', `${quote(written)} is already being loaded, so this is skipped.`, place);
      }
      if (this.opened.has(name)) return undefined;
      const text = this.library.get(name) ?? this.loader.read(name);
      if (text !== undefined || !this.library.has(bundled)) return this.open(name, name, text, place);
      return this.opened.has(bundled) ? undefined : this.open(bundled, bundled, this.library.get(bundled), place);
    });
    this.within(tree, read);
  }

  private open(name: string, shownName: string, text: string | undefined, place: Place): SyntaxTree | undefined {
    if (text === undefined) throw new Error(`there is no file ${shownName}`);
    if (this.sources.size + text.length > SOURCE_LIMITS.sourceSize) {
      throw new Error(`it takes the Masterplan beyond ${limitText('sourceSize')}`);
    }
    if (this.active.length >= SOURCE_LIMITS.loadDepth) throw new Error(`it lies beyond ${limitText('loadDepth')}`);
    if (baseName(name) === STANDARD_NAME && !this.claimStandard(name, place)) return undefined;
    this.opened.add(name);
    this.active.push(name);
    return this.sources.add(shownName, text);
  }

  private claimStandard(name: string, place: Place): boolean {
    this.standard ??= name;
    if (this.standard !== name && !this.library.has(name)) {
      const message = `The standard library is already loaded from ${this.standard}, so this one is skipped.`;
      this.reporter.warning('second-library', message, place);
    }
    return this.standard === name;
  }

  private attempt(path: string, place: Place, open: () => SyntaxTree | undefined): SyntaxTree | undefined {
    try {
      return open();
    } catch (error) {
      const reason = (error instanceof Error ? error.message : String(error)).replace(/\.$/, '');
      const advice = path.startsWith('"') ? ' A path is written without quotes.' : '';
      this.isIncomplete = true;
      this.reporter.error(
        'cannot-load',
        `Cannot load ${quote(baseName(path))}: ${reason.slice(0, 500)}.${advice}`,
        place,
      );
      return undefined;
    }
  }

  private within(tree: SyntaxTree | undefined, read: (tree: SyntaxTree) => void): void {
    if (tree === undefined) return;
    read(tree);
    this.active.pop();
  }
}

function baseName(file: string): string {
  return file.slice(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\'), file.lastIndexOf(':')) + 1);
}
