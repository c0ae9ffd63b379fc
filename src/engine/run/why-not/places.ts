/**
 * Finds the text of the parts of a definition that have no site of their own: sets, views and single words.
 *
 * Sites number the nodes of a file in preorder, so the children of a node are found by walking on from it. Where a
 * macro has made the text differ from the value, the enclosing text stands for the part.
 */
import type { MemoryObject } from '../../executive/object.ts';
import type { Location } from '../../language/diagnostic.ts';
import { BUNDLED_FILES } from '../../language/library.ts';
import type { Program } from '../../language/program.ts';
import { Expression, Labelled, ObjectValue, type Site, type Value } from '../../terms/value.ts';

export class Places {
  constructor(private readonly program: Program) {}

  /** A definition goes by its label. */
  of(value: Value | undefined): Location | undefined {
    if (value instanceof Labelled) return this.of(value.value);
    if (!(value instanceof Expression)) return undefined;
    return this.at(this.isDefinition(value) ? value.site + 1 : value.site);
  }

  at(site: Site): Location | undefined {
    return site === 0 ? undefined : this.program.locate(site);
  }

  member(owner: Expression, index: number): Location | undefined {
    const site = this.isDefinition(owner) ? (this.children(owner.site).at(-2) ?? owner.site) : owner.site;
    const children = this.children(site);
    return this.at((children.length === owner.members.length + 1 ? children[index + 1] : undefined) ?? site);
  }

  /** The view that a definition has in a group, or else all its views. */
  view(object: ObjectValue, host?: MemoryObject): Location | undefined {
    if (!this.isDefinition(object)) return this.of(object);
    const list = this.children(object.site).at(-1) ?? object.site;
    const views = this.program.definitions[object.id]?.views ?? [];
    const index = views.findIndex(([, , , , group]) => group instanceof ObjectValue && group.id === host?.id);
    const children = this.children(list);
    return this.at((children.length === views.length ? children[index] : undefined) ?? list);
  }

  /** The view in `(inj [object view])`. */
  injectedView({ site }: Expression): Location | undefined {
    const args = this.children(this.children(site).at(-1) ?? 0);
    return this.at((args.length === 2 ? args[1] : undefined) ?? site);
  }

  isDefinition(value: Expression): boolean {
    return value instanceof ObjectValue && value.id < this.program.definitions.length;
  }

  isAuthors({ site }: Expression): boolean {
    return site !== 0 && !BUNDLED_FILES.has(this.program.locate(site).file);
  }

  private children(parent: Site): Site[] {
    if (parent === 0) return [];
    const outer = this.program.locate(parent);
    const children: Site[] = [];
    let [line, column] = [outer.line, outer.column];
    for (let site = parent + 1; ; site++) {
      const inner = this.program.locate(site);
      if (!contains(outer, inner)) return children;
      if (isBefore(inner.line, inner.column, line, column)) continue;
      children.push(site);
      [line, column] = [inner.endLine, inner.endColumn];
    }
  }
}

function isBefore(line: number, column: number, otherLine: number, otherColumn: number): boolean {
  return line < otherLine || (line === otherLine && column < otherColumn);
}

/** Past the last node of a file a location is empty, and so in nothing. */
function contains(outer: Location, { file, line, column, endLine, endColumn }: Location): boolean {
  return (
    file === outer.file &&
    isBefore(line, column, endLine, endColumn) &&
    !isBefore(line, column, outer.line, outer.column) &&
    !isBefore(outer.endLine, outer.endColumn, endLine, endColumn)
  );
}
