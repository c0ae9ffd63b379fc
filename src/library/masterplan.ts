import { loadTarget, type LoadedTarget } from '../cli/load-target.ts';
import { compile as compileSources } from '../engine/language/compile.ts';
import { memoryLoader } from '../engine/language/loader.ts';
import { DEFAULT_SETTINGS } from '../engine/settings/settings.ts';
import { expandExample } from '../host/target/example-names.ts';
import type { CompileOptions, CompileTextOptions, Masterplan } from './api.ts';
import { MasterplanError } from './error.ts';
import { checkKeys, checkString, errorOf, publicDiagnostic, shown, withPublicErrors } from './faults.ts';
import { startRun } from './run.ts';

const SEED = 'seed.replicode';
const CLASSES = 'classes.replicode';

/**
 * Compiles what `masterplan run` would: a project's folder, a masterplan.json, a seed, an OpenAERA settings.xml, or a
 * bundled example such as `example:ferry`.
 * @throws MasterplanError with every diagnostic, if one is an error
 */
export function compile(path: string, options: CompileOptions = {}): Masterplan {
  checkKeys(options, ['classes', 'load'], 'option');
  const { classes, load = [] } = options;
  if (!Array.isArray(load)) throw new MasterplanError(`load must be an array of paths, not ${shown(load)}.`);
  for (const each of [path, classes ?? '', ...load]) checkString(each, 'A path');
  if (path.includes('\n')) throw new MasterplanError('compile takes a path. For Replicode itself, use compileText.');
  return withPublicErrors(() => {
    const named = expandExample(path);
    return masterplanOf(named, loadTarget(named, { classes, load }));
  });
}

/**
 * Compiles a seed without reading any file. Diagnostics call the texts `seed.replicode` and `classes.replicode`.
 * @throws MasterplanError with every diagnostic, if one is an error
 */
export function compileText(seed: string, options: CompileTextOptions = {}): Masterplan {
  checkKeys(options, ['classes'], 'option');
  const texts: Record<string, string> = { [SEED]: checkString(seed, 'The seed') };
  if (options.classes !== undefined) texts[CLASSES] = checkString(options.classes, 'The classes');
  const request = { seed: SEED, classes: CLASSES in texts ? CLASSES : undefined, load: [] };
  const { program, diagnostics, trees } = compileSources({ ...request, loader: memoryLoader(texts) });
  const target = { ...request, settings: DEFAULT_SETTINGS, warnings: [] };
  return masterplanOf(SEED, { target, program, diagnostics, sources: [], trees, links: [] });
}

function masterplanOf(named: string, loaded: LoadedTarget): Masterplan {
  const { program, diagnostics, target } = loaded;
  if (program === undefined) throw errorOf(diagnostics);
  return {
    warnings: diagnostics.map(publicDiagnostic),
    settings: Object.freeze(structuredClone(target.settings)),
    start: (options = {}) => startRun({ ...loaded, named, program }, options),
  };
}
