import type { Executive } from '../executive/executive.ts';
import type { Group } from '../executive/group.ts';
import type { MemoryObject } from '../executive/object.ts';
import type { View } from '../executive/view.ts';
import type { Reasoning } from '../reasoning/reasoning.ts';
import { frameOf } from './frame.ts';
import { Journal } from './journal.ts';
import { LawExtractor } from './laws/law-extractor.ts';
import { Learner, type Extractors } from './learner.ts';
import { hasLearnedLabel } from './naming.ts';
import { ObservationLog } from './observation-log.ts';
import { Repertoire } from './repertoire.ts';
import { loadRanges } from './stored-ranges.ts';
import { Workshop } from './workshop.ts';

/** The learning of one run. Auto-focuses that feed the same group share what it knows and has tried. */
export class Learning {
  readonly journal: Journal;
  private readonly repertoires = new Map<Group, Repertoire>();

  constructor(
    readonly executive: Executive,
    readonly reasoning: Reasoning,
  ) {
    this.journal = new Journal(executive, executive.reporter);
    executive.onLoaded.push(() => this.recogniseExportedBlocks());
    if (executive.settings.model_ranges)
      executive.onLoaded.push(() => loadRanges(executive.objects, (object) => reasoning.modelOf(object)));
  }

  get blackList(): MemoryObject[] {
    const failed = [...this.repertoires.values()].flatMap((repertoire) => repertoire.blackList);
    const seeded = this.executive.objects.definitions.filter(
      ({ cls, views, dead }) => cls.role === 'mdl' && views.length === 0 && !dead,
    );
    return [...new Set([...seeded, ...failed])];
  }

  learnerFor(focus: View, primary: Group, extractors: Extractors): Learner {
    const { executive, journal } = this;
    const reasoner = this.reasoning.reasonerOf(primary);
    const repertoire = this.repertoires.get(primary) ?? new Repertoire(reasoner, journal);
    this.repertoires.set(primary, repertoire);
    const frameUs = frameOf(executive, primary);
    // A watcher can last until the third update after its reading.
    const horizonUs = Math.max(3 * frameUs, executive.settings.tpx_time_horizon);
    const log = new ObservationLog(frameUs, horizonUs, reasoner.tolerance);
    const workshop = new Workshop(reasoner, log, repertoire, journal, focus.host);
    if (!executive.settings.law_extractor || !extractors.change) return new Learner(workshop, focus.object, extractors);
    primary.routers.push(new LawExtractor(workshop, focus.object));
    return new Learner(workshop, focus.object, { ...extractors, change: false, failure: false });
  }

  /** A resumed agent must treat its learned blocks as it did. One that the author has edited or renamed is theirs. */
  private recogniseExportedBlocks(): void {
    for (const object of this.executive.objects.definitions) {
      const model = object.cls.role === 'mdl' ? this.reasoning.modelOf(object) : undefined;
      if (model?.kind === 'strong-requirement') model.isLearned = hasLearnedLabel(object);
    }
  }
}
