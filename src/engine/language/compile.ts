/**
 * Text to a checked program. The classes file and then the seed each go through two passes: the reader parses them
 * and follows loads, conditionals and declarations; the checker expands macros and builds the objects.
 *
 * Invariant: no text makes `compile` throw, though the loader's `watchMemory` may. Guarded by compile.test.ts.
 */
import type { Context } from './check/context.ts';
import { DefinitionChecker } from './check/definitions.ts';
import { Scope } from './check/scope.ts';
import { checkStandardClasses, checkStandardObjects } from './check/standard.ts';
import type { Diagnostic } from './diagnostic.ts';
import { BUNDLED_CLASSES, BUNDLED_EJECTOR, BUNDLED_FILES, BUNDLED_STANDARD } from './library.ts';
import type { Loader } from './loader.ts';
import { checkPostscript, type Knowledge } from './postscript.ts';
import { Declarations } from './preprocess/declarations.ts';
import { Files } from './preprocess/files.ts';
import { Macros } from './preprocess/macros.ts';
import { Reader, type Item } from './preprocess/reader.ts';
import { replay, type DefinitionForms } from './preprocess/replay.ts';
import type { Definition, Program } from './program.ts';
import { Reporter } from './reporter.ts';
import { Resolutions } from './resolutions.ts';
import { Sources, startOfFile } from './sources.ts';
import type { SyntaxTree } from './syntax/tree.ts';
import { checkWorld } from './world/check-world.ts';
import { hasEjector } from './world/ejector.ts';
import type { WorldDescription } from './world/world.ts';
import { isWorldFile } from './file-kinds.ts';

const NATIVE_PROGRAMS = ['auto_focus', 'test_program'];

export interface CompileRequest {
  readonly seed: string;
  /** Compiled before the seed. By default, the bundled `user.classes.replicode`. */
  readonly classes?: string;
  /** Compiled after the seed, as if it ended with a `!load` of each. World files are among them. */
  readonly load?: readonly string[];
  readonly loader: Loader;
  /** The texts of the bundled files, by name. By default, those of this version. */
  readonly library?: ReadonlyMap<string, string>;
  /** The names that an `icpp_pgm` may give. By default, `auto_focus` and `test_program`. */
  readonly nativePrograms?: readonly string[];
  /** Whether to give `Compilation.names`. */
  readonly recordNames?: boolean;
}

/** What an editor needs to know about names, errors or not. */
export interface RecordedNames {
  readonly resolutions: Resolutions;
  readonly declarations: Declarations;
  /** In the order in which they take effect. */
  readonly items: readonly Item[];
  /** Those that were sound enough to have an object. */
  readonly definitions: readonly Definition[];
  /** As much of it as could be read. */
  readonly world: WorldDescription | undefined;
}

export interface Compilation {
  /** Present only if no diagnostic is an error. */
  readonly program: Program | undefined;
  readonly diagnostics: readonly Diagnostic[];
  /** Every file that was read, bundled ones included. */
  readonly files: readonly string[];
  /** The text and syntax of each of those files, errors or not. */
  readonly trees: readonly SyntaxTree[];
  readonly names?: RecordedNames;
  /** The seed's name among those files. */
  readonly seed: string;
  /** How each definition of the program was written, by its id. Each call expands them all anew. */
  forms(): readonly DefinitionForms[];
}

export function compile(request: CompileRequest): Compilation {
  const { sources, reader, context } = prepare(request);
  const { reporter, declarations, resolutions } = context;
  const classes = request.classes ?? BUNDLED_CLASSES;
  const checker = new DefinitionChecker(context);

  const classItems = reader.read(classes);
  const hasLibrary = hasStandardClasses(context, request, classes);
  if (hasLibrary) checker.check(classItems);
  declarations.isInSeed = true;
  const seedParts = readSeed(request, reader, sources);
  // Without the standard classes nearly every definition would be in error, so only syntax is reported.
  const world = hasLibrary && !reader.isOversized ? checkSeed(seedParts, reader, checker, context) : undefined;
  const parts = [classItems, seedParts.first, seedParts.ejector, seedParts.later];
  if (reporter.errorCount === 0) {
    checkStandardObjects(context, checker.definitions, startOfFile(classes));
  }
  const known = { sources, vocabulary: reader, context };

  return {
    program: reporter.errorCount === 0 ? programOf(checker.definitions, world, known, request) : undefined,
    diagnostics: reporter.diagnostics(),
    files: sources.trees.map(({ file }) => file),
    trees: sources.trees,
    names: resolutions && {
      resolutions,
      declarations,
      items: parts.flat(),
      definitions: checker.definitions,
      world,
    },
    seed: request.seed,
    forms: () => replay(parts, sources, declarations),
  };
}

/**
 * The library's ejector goes right after the file that brings the world. So a file that is loaded later still
 * moves no definition to another id.
 */
interface SeedParts {
  readonly hasWorld: boolean;
  readonly first: readonly Item[];
  ejector: readonly Item[];
  readonly later: readonly Item[];
}

function readSeed({ seed, load = [] }: CompileRequest, reader: Reader, { trees }: Sources): SeedParts {
  const worldCount = (): number => trees.filter(({ file }) => isWorldFile(file)).length;
  const read = [seed, ...load].map((file) => ({ items: reader.read(file), worlds: worldCount() }));
  const worlds = worldCount();
  const cut = worlds === 0 ? read.length : read.findIndex((each) => each.worlds === worlds) + 1;
  const [first = [], later = []] = [read.slice(0, cut), read.slice(cut)].map((part) =>
    part.flatMap(({ items }) => items),
  );
  return { hasWorld: worlds > 0, first, ejector: [], later };
}

function checkSeed(
  parts: SeedParts,
  reader: Reader,
  checker: DefinitionChecker,
  context: Context,
): WorldDescription | undefined {
  checker.check(parts.first);
  if (!parts.hasWorld) return undefined;
  if (!hasEjector(checker.definitions)) parts.ejector = reader.read(BUNDLED_EJECTOR);
  checker.check(parts.ejector);
  checker.check(parts.later);
  return checkWorld(context, reader.worldItems);
}

function prepare(request: CompileRequest): { sources: Sources; reader: Reader; context: Context } {
  const { loader, library = BUNDLED_FILES, nativePrograms = NATIVE_PROGRAMS } = request;
  const sources = new Sources();
  const { words } = sources;
  const reporter = new Reporter(sources);
  const files = new Files(loader, library, sources, reporter);
  const declarations = new Declarations(reporter);
  const resolutions = request.recordNames ? new Resolutions() : undefined;
  const macros = new Macros(words, declarations, reporter, resolutions);
  const context = { words, files, declarations, macros, scope: new Scope(), reporter, resolutions, nativePrograms };
  return { sources, reader: new Reader(files, declarations, reporter), context };
}

function hasStandardClasses(context: Context, request: CompileRequest, classes: string): boolean {
  const { files, reporter, declarations } = context;
  if (files.isIncomplete && files.standard === undefined) return false;
  // A class that was declared above the bundled library has taken the place of the library's own.
  if (files.standard === BUNDLED_STANDARD && !declarations.hasRepeats) return true;
  const bundled = prepare(request);
  bundled.reader.read(BUNDLED_STANDARD);
  const { errorCount } = reporter;
  checkStandardClasses(context, bundled.context.declarations, startOfFile(classes));
  return reporter.errorCount === errorCount;
}

/** Keeps the sources alive, and what their names mean. */
function programOf(
  definitions: readonly Definition[],
  world: WorldDescription | undefined,
  known: Knowledge,
  request: CompileRequest,
): Program {
  const { sources, context } = known;
  const texts = new Map(sources.trees.map(({ file, text }) => [file, text]));
  const textOf = (file: string): string | undefined => texts.get(file);
  const declared = [...context.declarations.heads.values()].filter(({ isTemplate }) => !isTemplate);
  return {
    classes: new Map(declared.map(({ cls }) => [cls.name, cls])),
    definitions,
    world,
    locate: (site) => sources.locate(site),
    textOf,
    postscript: (file, text) => checkPostscript(known, file, text),
    revise(changed, load = []) {
      const loader: Loader = {
        resolve: (from, path) => (load.includes(from) ? from : request.loader.resolve(from, path)),
        read: (file) => (Object.hasOwn(changed, file) ? changed[file] : textOf(file)),
      };
      return compile({ ...request, load: [...(request.load ?? []), ...load], loader, recordNames: false });
    },
  };
}
