/** Compaction (section 8.2.7 of the AERA paper): each stable path of strong models gets one generator. */
import type { Executive } from '../../executive/executive.ts';
import type { Model } from '../../reasoning/model.ts';
import type { Reasoner } from '../../reasoning/reasoner.ts';
import type { Reasoning } from '../../reasoning/reasoning.ts';
import type { PathGenerator } from '../../reasoning/shortcuts/generator.ts';
import { obstacleOn } from '../../reasoning/shortcuts/obstacles.ts';
import { Shortcuts, type PathObserver } from '../../reasoning/shortcuts/shortcuts.ts';
import type { CompactedPath, RestorationReason } from '../../trace/compaction.ts';
import { Couplings, type Link } from './couplings.ts';
import { joinPaths } from './paths.ts';

export function startCompaction(executive: Executive, reasoning: Reasoning): void {
  reasoning.onReasoner.push((reasoner) => (reasoner.shortcuts = new Compactor(executive, reasoner).shortcuts));
}

class Compactor implements PathObserver {
  readonly shortcuts: Shortcuts;
  private readonly couplings: Couplings;
  /** The links that have become stable in this instant. */
  private ripe: Link[] = [];

  constructor(
    private readonly executive: Executive,
    reasoner: Reasoner,
  ) {
    this.shortcuts = new Shortcuts(reasoner, this);
    this.couplings = new Couplings(executive);
  }

  /** Paths change only between reductions, when nothing is on its way along them. */
  coupled(producer: Model, consumer: Model): void {
    const link = this.couplings.count(producer, consumer);
    if (link === undefined || obstacleOn([producer, consumer])) return;
    if (this.ripe.push(link) === 1) this.executive.scheduler.schedule(this.executive.nowUs, () => this.compact());
  }

  failed(model: Model): void {
    this.couplings.forget(model);
  }

  closed(generator: PathGenerator, reason: RestorationReason): void {
    for (const model of generator.path) if (reason !== 'extended') this.couplings.forget(model);
    this.executive.reporter.trace?.({ kind: 'restored', ...pathData(generator), reason });
  }

  private compact(): void {
    const links = this.ripe.filter((link) => this.couplings.holds(link) && !obstacleOn([link.producer, link.consumer]));
    this.ripe = [];
    for (const path of joinPaths(links)) {
      const generator = this.shortcuts.open(path);
      this.executive.reporter.trace?.({ kind: 'compacted', ...pathData(generator) });
    }
  }
}

function pathData({ id, path }: PathGenerator): CompactedPath {
  return { generator: id, path: path.map(({ object }) => object.id) };
}
