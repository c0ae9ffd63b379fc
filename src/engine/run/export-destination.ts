/**
 * Which files an export may take the place of.
 *
 * Invariant: it never replaces a definition that it does not write again, other than a state or model that the run
 * has deleted. Guarded by test/export/destination.test.ts.
 */
import { ownerOfState } from '../language/faculties/descriptor.ts';
import { descriptorOf } from '../language/faculties/descriptors.ts';
import { BUNDLED_FILES } from '../language/library.ts';
import type { Definition, Program } from '../language/program.ts';
import { rangedModelOf } from '../learning/stored-ranges.ts';
import { ObjectValue } from '../terms/value.ts';
import { referencesOf } from '../terms/variables.ts';
import { EXPORT_HEADER } from './export-models.ts';

export function isExport(text: string): boolean {
  return text.startsWith(EXPORT_HEADER);
}

/** Why a file that the run did not load must stay as it is, if it must. */
export function objectionToOverwriting(text: string): string | undefined {
  return text === '' || isExport(text) ? undefined : 'it is not an export of models, and its text would be lost';
}

/** The same for one of the sources of `program`. */
export function objectionToReplacing(program: Program, file: string, text: string): string | undefined {
  if (text !== '' && !isExport(text)) return 'this run reads it, and it is not an export of models';
  const directive = /^[ \t]*(!\w+)/m.exec(text)?.[1];
  if (directive !== undefined) return `its ${directive} would be lost. Move that to another file`;
  const isInFile = ({ object }: Definition): boolean => program.locate(object.site).file === file;
  const own = program.definitions.filter(isInFile);
  // What is learned may name any definition but a world's ejector, and Replicode has no forward references.
  const last = program.definitions.findLast(({ object }) => !BUNDLED_FILES.has(program.locate(object.site).file));
  if (own.length > 0 && own.at(-1) !== last) return 'other definitions follow it. Load it last';
  const lost = firstLost(own);
  if (lost === undefined) return undefined;
  const { line } = program.locate(lost.site);
  return `${lost.label ?? `the ${lost.cls.name}`}, on its line ${line}, would be lost. Move that to another file`;
}

/** An export holds states, models, their ranges and the states of faculties, and without a view whatever else they name. */
function firstLost(definitions: readonly Definition[]): ObjectValue | undefined {
  const named = new Set(definitions.flatMap(({ object }) => referencesOf(object)));
  const own = new Set(definitions.map(({ object }) => object));
  const isKept = ({ object, views }: Definition): boolean => {
    if (object.cls.isSchema) return object.cls.role === 'mdl' || views.length > 0;
    if (descriptorOf(ownerOfState(object))) return views.length === 0;
    const model = rangedModelOf(object);
    return views.length === 0 && (named.has(object) || (model instanceof ObjectValue && own.has(model)));
  };
  return definitions.find((definition) => !isKept(definition))?.object;
}
