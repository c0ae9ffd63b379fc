/** What the World panel asks. The work of each answer follows its size, and not the length of the recording. */
import type { Settings } from '../../../settings/settings.ts';
import type { IndexClass } from '../../../trace/store.ts';
import { boundsOf, type Page, type Paging } from '../paging.ts';
import type { Recording } from '../recording.ts';
import { cellsOfBodies } from './bodies.ts';
import type { Cell } from './cell.ts';
import { commandsAt, Repertoire, type CommandAt } from './commands.ts';
import { cellAt, frameOf, type CellAt } from './moment.ts';
import { axisOf } from './positions.ts';
import { WorldIndex } from './world-index.ts';

/** What a recording's world has, at any time. It decides which views there are. */
export interface WorldOutline {
  /** `file` is a world file, which takes the place of `io_device`. */
  readonly device: Settings['io_device'] | 'file';
  readonly frameUs: number;
  /** The first few hundred. `isShown` says that the device tells the truth of it. */
  readonly cells: readonly { readonly thing: string; readonly attribute: string; readonly isShown: boolean }[];
  /** Its things are rigid bodies. */
  readonly isPhysical: boolean;
  readonly hasPositions: boolean;
  /** By name, lists of arguments as Replicode, newest first. */
  readonly commands: readonly (readonly [name: string, examples: readonly string[]])[];
}

export interface WorldFilter {
  readonly atUs: number;
  /** Words that the names of thing and attribute must have between them. */
  readonly search?: string;
  readonly onlyPositions?: boolean;
  /** Only what the picture of a physical world draws. */
  readonly onlyBodies?: boolean;
}

export interface WorldRow extends CellAt {
  /** It is the first row of its thing. */
  readonly isFirst: boolean;
  /** Of a number, one value for each of the last frames. */
  readonly history: readonly (number | null)[];
}

export interface WorldMoment extends Page<CellAt> {
  readonly commands: readonly CommandAt[];
}

const OUTLINED_CELLS = 500;
const SCENE_CELLS = 1000;
/** Enough for as many bodies as a world may have. */
const BODY_CELLS = 5000;
const HISTORY_FRAMES = 40;

/** A list outlasts the movements of the cursor, until the world has a new cell. */
const lists = new WeakMap<WorldIndex, { version: number; byFilter: Map<string, readonly Cell[]> }>();
const MOST_LISTS = 8;

function cellsOf({ store }: Recording, { search = '', onlyPositions = false }: Partial<WorldFilter>): readonly Cell[] {
  const index = store.index(WorldIndex);
  let known = lists.get(index);
  if (known?.version !== index.version || known.byFilter.size > MOST_LISTS) {
    lists.set(index, (known = { version: index.version, byFilter: new Map() }));
  }
  const key = `${onlyPositions} ${search}`;
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const passes = ({ thing, attribute }: Cell): boolean =>
    (!onlyPositions || axisOf(attribute) !== undefined) &&
    words.every((word) => `${thing} ${attribute}`.toLowerCase().includes(word));
  const cells = known.byFilter.get(key) ?? index.cells.filter(passes);
  known.byFilter.set(key, cells);
  return cells;
}

function worldOutline(recording: Recording): WorldOutline {
  const { examples } = recording.store.index(Repertoire);
  return {
    device: recording.program?.world ? 'file' : recording.settings.io_device,
    frameUs: frameOf(recording),
    cells: cellsOf(recording, {})
      .slice(0, OUTLINED_CELLS)
      .map(({ thing, attribute, truths }) => ({ thing, attribute, isShown: truths !== undefined })),
    isPhysical: recording.program?.world?.isPhysical ?? false,
    hasPositions: cellsOf(recording, { onlyPositions: true }).some(({ bounds }) => bounds.length > 0),
    commands: [...examples].map(([name, own]) => [name, [...own].reverse()]),
  };
}

/** A cell keeps its row through the whole run, so that none moves under the pointer. */
function worldRows(recording: Recording, filter: WorldFilter & Paging): Page<WorldRow> & { readonly offset: number } {
  const cells = cellsOf(recording, filter);
  const [offset, end] = boundsOf(filter);
  const items = cells.slice(offset, end).map((cell, at) => ({
    ...cellAt(recording, cell, filter.atUs),
    isFirst: cells[offset + at - 1]?.thing !== cell.thing,
    history: historyOf(cell, filter.atUs, frameOf(recording)),
  }));
  return { total: cells.length, offset, items };
}

function historyOf({ truths, readings, bounds }: Cell, atUs: number, frameUs: number): (number | null)[] {
  if (bounds.length !== 1) return [];
  const length = Math.min(HISTORY_FRAMES, Math.floor(atUs / frameUs) + 1);
  return Array.from({ length }, (_, at) => {
    const thenUs = atUs - (length - 1 - at) * frameUs;
    const value = truths ? truths.at(thenUs) : readings?.at(thenUs)?.values[0];
    return typeof value === 'number' ? value : null;
  });
}

/** For a picture or the plan. */
function worldMoment(recording: Recording, filter: WorldFilter): WorldMoment {
  const all = cellsOf(recording, filter);
  const [cells, most] = filter.onlyBodies ? [cellsOfBodies(all, filter.atUs), BODY_CELLS] : [all, SCENE_CELLS];
  return {
    total: cells.length,
    items: cells.slice(0, most).map((cell) => cellAt(recording, cell, filter.atUs)),
    commands: commandsAt(recording, filter.atUs),
  };
}

export const WORLD_QUERIES = { worldMoment, worldOutline, worldRows };
export const WORLD_INDEXES: readonly IndexClass[] = [WorldIndex, Repertoire];
