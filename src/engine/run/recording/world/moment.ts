/** One attribute of one thing at a moment: what is true, what is sensed, and what the agent predicts and wants. */
import { isEqual, uniqBy } from 'es-toolkit';
import { actorIdOf } from '../../../trace/event.ts';
import type { Shown } from '../../../trace/shown.ts';
import { factOf } from '../meaning.ts';
import type { Recording } from '../recording.ts';
import type { Cell, Mark, Stored } from './cell.ts';
import { WorldIndex } from './world-index.ts';

export interface Claim {
  readonly kind: 'prediction' | 'goal';
  /** One that is settled stays in sight for a while. */
  readonly status: 'open' | 'met' | 'failed';
  readonly value: Shown;
  readonly negated: boolean;
  readonly beforeUs: number;
  /** The name of the model or program that made it. */
  readonly by: string | null;
  /** The event to ask why of. */
  readonly seq: number;
}

export interface CellAt {
  readonly thing: string;
  readonly attribute: string;
  /** The truth if the device shows it, or else the latest reading. Null if there is none, or the thing has gone. */
  readonly value: Shown;
  /** The device shows it, and the agent has never sensed it so far. */
  readonly isHidden: boolean;
  /** The latest reading, which may have several values. */
  readonly sensed: readonly Shown[];
  /** When that ran out, if it has. */
  readonly lapsedUs: number | null;
  /** The agent senses something other than the truth, through noise, delay or a disturbance. */
  readonly isMisread: boolean;
  readonly claims: readonly Claim[];
  /** The least and the greatest of each component over the whole recording, for a scale that holds still. */
  readonly bounds: readonly (readonly [number, number])[];
}

const LINGERING_FRAMES = { met: 1, failed: 3 } as const;
const MARKS_LOOKED_AT = 16;
const MOST_CLAIMS = 4;
/** Readings are printed to this share of their size. */
const PRECISION = 1e-9;

export function frameOf({ settings }: Recording): number {
  return 2 * settings.base_period;
}

export function cellAt(recording: Recording, cell: Cell, atUs: number): CellAt {
  const { thing, attribute, bounds } = cell;
  const [kept, reading] = [cell.truths?.at(atUs), cell.readings?.at(atUs)];
  const truth = kept === undefined ? disturbanceAt(recording, cell, atUs) : valueOf(recording, kept);
  const sensed = reading?.values.map((each) => valueOf(recording, each)).reverse() ?? [];
  const lapsedUs = reading && reading.untilUs < atUs ? reading.untilUs : null;
  const isSensed = reading !== undefined && lapsedUs === null;
  return {
    thing,
    attribute,
    value: truth === undefined ? (sensed.at(-1) ?? null) : truth,
    isHidden: truth !== undefined && truth !== null && reading === undefined,
    sensed,
    lapsedUs,
    isMisread: truth !== undefined && isSensed && !sensed.some((each) => isAlike(each, truth)),
    claims: [...claimsAt(recording, cell, 'goal', atUs), ...claimsAt(recording, cell, 'prediction', atUs)],
    bounds,
  };
}

function disturbanceAt(recording: Recording, { disturbances }: Cell, atUs: number): Shown | undefined {
  const place = disturbances?.placeAt(atUs) ?? -1;
  const isOfFrame = (disturbances?.timesUs.at(place) ?? -1) >= atUs - (atUs % frameOf(recording));
  return isOfFrame ? disturbances?.values[place] : undefined;
}

function isAlike(a: Shown, b: Shown): boolean {
  if (typeof a === 'number' && typeof b === 'number') return Math.abs(a - b) <= PRECISION * Math.abs(a);
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return isEqual(a, b);
  return a.length === b.length && a.every((part, at) => isAlike(part, b[at] ?? null));
}

function valueOf({ store }: Recording, kept: Shown | Stored): Shown {
  if (typeof kept !== 'object' || kept === null || !('seq' in kept)) return kept;
  const event = store.event(kept.seq);
  if (event?.kind === 'world') return event.value;
  const fact = event && factOf(event);
  return (fact && store.index(WorldIndex).said(fact)?.value) ?? null;
}

/** Newest first. A goal that is raised anew in every frame counts once. */
function claimsAt(recording: Recording, cell: Cell, kind: Claim['kind'], atUs: number): Claim[] {
  const end = (cell[kind]?.placeAt(atUs) ?? -1) + 1;
  const marks = cell[kind]?.values.slice(Math.max(0, end - MARKS_LOOKED_AT), end) ?? [];
  const claims = marks.reverse().flatMap((mark) => claimOf(recording, kind, mark, atUs) ?? []);
  const distinct = uniqBy(claims, ({ value, negated, status }) =>
    JSON.stringify([value, negated, status === 'failed']),
  );
  return distinct.slice(0, MOST_CLAIMS);
}

function claimOf(recording: Recording, kind: Claim['kind'], mark: Mark, atUs: number): Claim | undefined {
  const { store, names } = recording;
  const status = statusOf(recording, mark, atUs);
  const event = status && store.event(mark.seq);
  const fact = event && factOf(event);
  const said = fact && store.index(WorldIndex).said(fact);
  if (!status || !event || !said) return undefined;
  const by = names.nameOf(actorIdOf(event) ?? -1) ?? null;
  const seq = status === 'open' ? mark.seq : (mark.outcome ?? mark.seq);
  return { kind, status, value: said.value, negated: said.negated, beforeUs: mark.beforeUs, by, seq };
}

function statusOf(recording: Recording, { outcome, beforeUs }: Mark, atUs: number): Claim['status'] | undefined {
  const settledUs = outcome === undefined ? Infinity : (recording.store.timeOf(outcome) ?? Infinity);
  if (settledUs > atUs) return atUs <= beforeUs ? 'open' : undefined;
  const frames = (atUs - settledUs) / frameOf(recording);
  if (frames >= LINGERING_FRAMES.failed) return undefined;
  const event = recording.store.event(outcome);
  const status = event?.kind === 'outcome' && event.success ? 'met' : 'failed';
  return frames < LINGERING_FRAMES[status] ? status : undefined;
}
