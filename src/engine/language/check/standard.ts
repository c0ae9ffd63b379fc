/** Checks that the standard library in use has what the executive looks for by name. The bundled one is the measure. */
import { REQUIRED_CLASSES } from '../../terms/classes.ts';
import type { Location } from '../diagnostic.ts';
import type { Declarations } from '../preprocess/declarations.ts';
import type { Definition } from '../program.ts';
import { quote } from '../wording.ts';
import type { Context } from './context.ts';

const VIEW_CLASSES = ['view', 'pgm_view', 'grp_view'];
const REQUIRED_OBJECTS = [
  ['stdin', 'group'],
  ['stdout', 'group'],
  ['self', 'object'],
] as const;

export function checkStandardClasses(context: Context, bundled: Declarations, classesFile: Location): void {
  const { declarations, reporter } = context;
  const missing: string[] = [];
  for (const name of [...REQUIRED_CLASSES, ...VIEW_CLASSES]) {
    const found = declarations.heads.get(name);
    const { kind, memberNames } = bundled.heads.get(name)!.cls;
    if (found === undefined) missing.push(name);
    else if (found.cls.kind !== kind || found.cls.memberNames.join() !== memberNames.join()) {
      const message = `The executive needs ${quote(name)} to be the ${kind} class with the members (${memberNames.join(' ')}).`;
      reporter.error('standard-library', message, found.site);
    }
  }
  if (missing.length === 0) return;
  const message =
    context.files.standard === undefined
      ? 'The standard classes are not declared. Start the classes file with !load std.replicode.'
      : `The standard library lacks classes that the executive needs: ${missing.join(', ')}.`;
  reporter.error('standard-library', message, classesFile);
}

export function checkStandardObjects(
  context: Context,
  definitions: readonly Definition[],
  classesFile: Location,
): void {
  const { reporter, scope, words } = context;
  const root = definitions[0]?.object;
  if (root?.cls.role !== 'grp') {
    reporter.error('standard-library', 'The first object must be the root group.', root?.site ?? classesFile);
  }
  for (const [label, what] of REQUIRED_OBJECTS) {
    const global = scope.global(words.of(label));
    if (typeof global?.meaning === 'object' && (what === 'object' || global.meaning.cls.role === 'grp')) continue;
    reporter.error('standard-library', `The executive needs the ${what} ${quote(label)}.`, global?.site ?? classesFile);
  }
}
