import type { ReplicodeClass } from '../terms/classes.ts';
import type { ObjectValue, Site, Value } from '../terms/value.ts';
import type { Diagnostic, Location } from './diagnostic.ts';
import type { WorldDescription } from './world/world.ts';

export interface Definition {
  /** Its `id` is the definition's position in `Program.definitions`. Its `site` is where the definition starts. */
  readonly object: ObjectValue;
  /** The members of each view, as written: nothing is evaluated, so `now` is the expression `(_now)`. */
  readonly views: readonly (readonly Value[])[];
}

/** A checked Masterplan. Nothing changes it: each run works on its own copy of the objects. */
export interface Program {
  /** Classes and operators, by name. */
  readonly classes: ReadonlyMap<string, ReplicodeClass>;
  /** The classes file's, then the seed's. The first is the root group. */
  readonly definitions: readonly Definition[];
  /** Present if it has a world file. */
  readonly world?: WorldDescription;
  /** The author's own text for a site; for what came out of a macro, the use of that macro. */
  locate(site: Site): Location;
  /** The text that it was compiled from. */
  textOf(file: string): string | undefined;
  /** Compiles it again with these texts in place of its own, and with `load` after the rest. No file is read. */
  revise(texts: Readonly<Record<string, string>>, load?: readonly string[]): Revision;
  /** Checks one definition without a label as if it came last, and compiles nothing else again. */
  postscript(file: string, text: string): Postscript;
}

export interface Postscript extends Pick<Program, 'locate'> {
  /** Present only if the text is one such definition, and has no error. It is no part of the program. */
  readonly object: ObjectValue | undefined;
  readonly diagnostics: readonly Diagnostic[];
}

export interface Revision {
  /** Present only if no diagnostic is an error. */
  readonly program: Program | undefined;
  readonly diagnostics: readonly Diagnostic[];
}
