/** The real facts of the last few frames, which extractors look back on after those facts have expired. */
import type { Belief } from '../reasoning/belief.ts';
import { keyOf, type Tolerance } from '../terms/matching.ts';
import { byOrder } from '../terms/pattern-index.ts';
import { hasRole, type Value } from '../terms/value.ts';
import { hashesNear, hashOf, shareValue, valuesOf } from './values.ts';

export class Observation {
  /** It says what the reading before it said. */
  isRepeat = false;
  private cachedValues: readonly Value[] | undefined;

  constructor(
    readonly fact: Belief,
    readonly order: number,
    readonly heardUs: number,
    readonly isAxiom: boolean,
    /** The auto-focus passed it on, or it is an instance that the auto-focus heard of. */
    readonly isAttended: boolean,
  ) {}

  get values(): readonly Value[] {
    return (this.cachedValues ??= valuesOf(this.fact.payload));
  }

  get isInstance(): boolean {
    return hasRole(this.fact.payload, 'icst');
  }

  /** A command, or the fact that a model fired. These are never members of a state. */
  get isAction(): boolean {
    return hasRole(this.fact.payload, 'cmd') || hasRole(this.fact.payload, 'imdl');
  }
}

/** The key under which every `imdl` is filed. */
const FIRING = 'firing';

/** The keys under which an observation is filed in one of the indexes. */
type Filing = (observation: Observation) => readonly unknown[];

interface Index {
  readonly filed: Map<unknown, Observation[]>;
  count: number;
}

/** One frame's observations. Each index is built only when an extractor asks: while predictions hold, none does. */
interface Page {
  readonly frame: number;
  readonly observations: Observation[];
  readonly indexes: Map<Filing, Index>;
}

const byLikeness: Filing = ({ fact }) => [likenessOf(fact.payload)];

export class ObservationLog {
  private pages: Page[] = [];
  private latest: Page | undefined = undefined;
  private readonly byValue: Filing = ({ values }) => values.map((value) => hashOf(value, this.tolerance));

  constructor(
    private readonly frameUs: number,
    private readonly horizonUs: number,
    private readonly tolerance: Tolerance,
  ) {}

  add(observation: Observation): void {
    const frame = Math.floor(observation.heardUs / this.frameUs);
    if (this.latest?.frame !== frame) {
      this.latest = { frame, observations: [], indexes: new Map() };
      this.pages = this.pagesSince(observation.heardUs - this.horizonUs);
      this.pages.push(this.latest);
    }
    this.latest.observations.push(observation);
  }

  /** Oldest first. */
  sharing(values: readonly Value[], fromUs: number): Observation[] {
    const hashes = values.flatMap((value) => hashesNear(value, this.tolerance));
    return this.lookUp(this.byValue, hashes, fromUs).filter((observation) =>
      shareValue(observation.values, values, this.tolerance),
    );
  }

  /** The readings that give any object the same attribute and value as one of these. */
  alike(readings: readonly Observation[], fromUs: number): Observation[] {
    const hashes = readings.flatMap(({ fact }) => likenessOf(fact.payload) ?? []);
    return this.lookUp(byLikeness, hashes, fromUs);
  }

  /** The instances of the models that fired. */
  firings(fromUs: number): Observation[] {
    return this.lookUp(byLikeness, [FIRING], fromUs);
  }

  private pagesSince(fromUs: number): Page[] {
    return this.pages.filter(({ frame }) => (frame + 1) * this.frameUs > fromUs);
  }

  private lookUp(filing: Filing, hashes: readonly unknown[], fromUs: number): Observation[] {
    const found = new Set<Observation>();
    for (const page of this.pagesSince(fromUs)) {
      const filed = completeIndex(page, filing);
      for (const hash of new Set(hashes)) {
        for (const observation of filed.get(hash) ?? []) if (observation.heardUs >= fromUs) found.add(observation);
      }
    }
    return [...found].sort(byOrder);
  }
}

function completeIndex({ observations, indexes }: Page, filing: Filing): Index['filed'] {
  const index = indexes.get(filing) ?? { filed: new Map<unknown, Observation[]>(), count: 0 };
  indexes.set(filing, index);
  for (; index.count < observations.length; index.count++) {
    const observation = observations[index.count]!;
    for (const key of filing(observation)) {
      const filed = index.filed.get(key);
      if (filed) filed.push(observation);
      else index.filed.set(key, [observation]);
    }
  }
  return index.filed;
}

function likenessOf(payload: Value): string | undefined {
  if (hasRole(payload, 'imdl')) return FIRING;
  return hasRole(payload, 'mk.val') ? `like ${keyOf(payload.members.slice(1, 3))}` : undefined;
}
