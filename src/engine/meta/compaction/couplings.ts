/** Which strong models keep working on each other's results. It hears only of those that work, and scans none. */
import type { Executive } from '../../executive/executive.ts';
import type { Model } from '../../reasoning/model.ts';

/** In this many instants a link must be used, with no failure of either model, before it counts as stable. */
const USES_OF_A_STABLE_LINK = 3;

/** The effect of `producer` is the cause of `consumer`. */
export interface Link {
  readonly producer: Model;
  readonly consumer: Model;
  uses: number;
  lastUsedUs: number;
}

export class Couplings {
  /** A model on a stable path has one link on each side, so a new one displaces the old. */
  private readonly into = new WeakMap<Model, Link>();
  private readonly outOf = new WeakMap<Model, Link>();

  constructor(private readonly executive: Executive) {}

  /** @returns the link, each time that it has proved stable once more */
  count(producer: Model, consumer: Model): Link | undefined {
    if (!this.isTrusted(producer) || !this.isTrusted(consumer)) return undefined;
    const known = this.into.get(consumer);
    const link = known?.producer === producer && this.holds(known) ? known : this.start(producer, consumer);
    const { nowUs } = this.executive;
    if (link.lastUsedUs === nowUs) return undefined;
    link.lastUsedUs = nowUs;
    return ++link.uses % USES_OF_A_STABLE_LINK === 0 ? link : undefined;
  }

  holds(link: Link): boolean {
    return this.into.get(link.consumer) === link && this.outOf.get(link.producer) === link;
  }

  forget(model: Model): void {
    this.into.delete(model);
    this.outOf.delete(model);
  }

  private start(producer: Model, consumer: Model): Link {
    const link = { producer, consumer, uses: 0, lastUsedUs: -1 };
    this.into.set(consumer, link);
    this.outOf.set(producer, link);
    return link;
  }

  /** A model stays strong when it fails, so its rate must also be what made it so. */
  private isTrusted({ isStrong, successRate }: Model): boolean {
    return isStrong && successRate >= this.executive.settings.mdl_inertia_sr_thr;
  }
}
