import type { CommandAt } from '../../engine/run/recording/world/commands.ts';
import type { CellAt } from '../../engine/run/recording/world/moment.ts';
import type { WorldMoment } from '../../engine/run/recording/world/queries.ts';

/** The world at the time cursor, as a picture reads it. Whatever is asked for may be missing, or of another type. */
export class Scene {
  readonly cells: readonly CellAt[];
  /** Those of the last frame, oldest first. */
  readonly commands: readonly CommandAt[];
  private readonly byName: ReadonlyMap<string, CellAt>;

  constructor({ items, commands }: WorldMoment) {
    this.cells = items;
    this.commands = commands;
    this.byName = new Map(items.map((cell) => [`${cell.thing}\n${cell.attribute}`, cell]));
  }

  cell(thing: string, attribute: string): CellAt | undefined {
    return this.byName.get(`${thing}\n${attribute}`);
  }

  /** The cells of every thing that has the attribute. */
  having(attribute: string): CellAt[] {
    return this.cells.filter((cell) => cell.attribute === attribute);
  }

  number(thing: string, attribute: string): number | undefined {
    const value = this.cell(thing, attribute)?.value;
    return typeof value === 'number' ? value : undefined;
  }

  /** A name or a string. */
  word(thing: string, attribute: string): string | undefined {
    const value = this.cell(thing, attribute)?.value;
    return typeof value === 'string' ? value : undefined;
  }

  /** The latest with that name, if it was carried out in the last frame. */
  command(name: string): CommandAt | undefined {
    return this.commands.findLast((command) => command.name === name && !command.isRefused);
  }
}
