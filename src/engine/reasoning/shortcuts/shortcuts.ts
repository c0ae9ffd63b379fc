/**
 * The shortcuts of one group. Whoever asks for them decides which paths deserve one; here it is seen to that each is
 * closed as soon as it could change what the agent does.
 */
import { subjectOf } from '../../terms/evidence.ts';
import { PatternIndex, type IndexNode } from '../../terms/pattern-index.ts';
import type { RestorationReason } from '../../trace/compaction.ts';
import type { Belief } from '../belief.ts';
import { Model } from '../model.ts';
import type { Reasoner } from '../reasoner.ts';
import type { Schema } from '../schema.ts';
import { PathGenerator } from './generator.ts';
import { obstacleOn } from './obstacles.ts';

export interface PathObserver {
  /** Outside a generator, `consumer` has predicted from a prediction of `producer`, or `producer` has served its goal. */
  coupled(producer: Model, consumer: Model): void;
  /** A prediction of the model has failed. */
  failed(model: Model): void;
  closed(generator: PathGenerator, reason: RestorationReason): void;
}

export class Shortcuts {
  /** The members, by what their two sides are about. */
  private readonly members = new PatternIndex<Model>('tolerant');
  private readonly handles = new Map<Model, IndexNode<Model>[]>();

  constructor(
    private readonly reasoner: Reasoner,
    private readonly observer: PathObserver,
  ) {}

  /** The path must be free of obstacles. It takes the place of the generators that its models are in. */
  open(path: readonly [Model, ...Model[]]): PathGenerator {
    for (const model of path) this.close(model.generator, 'extended');
    const generator = new PathGenerator(this.reasoner, this, path);
    for (const model of path) {
      model.generator = generator;
      this.handles.set(
        model,
        model.payloads.map((payload) => this.members.add(subjectOf(payload), model)),
      );
    }
    return generator;
  }

  close(generator: PathGenerator | undefined, reason: RestorationReason): void {
    if (generator === undefined) return;
    for (const model of generator.path) {
      model.generator = undefined;
      for (const handle of this.handles.get(model) ?? []) this.members.remove(handle, model);
      this.handles.delete(model);
    }
    generator.dissolve();
    this.observer.closed(generator, reason);
  }

  couple(producer: Model, consumer: Model): void {
    const isCutShort = producer.generator?.after(producer) === consumer;
    if (!isCutShort && producer.reasoner === consumer.reasoner) this.observer.coupled(producer, consumer);
  }

  fail(model: Model): void {
    this.close(model.generator, 'failed');
    this.observer.failed(model);
  }

  /** The state or model has started or stopped. Only the paths that it touches are looked at. */
  review(schema: Schema): void {
    if (this.members.size === 0) return;
    const model = schema instanceof Model ? schema : undefined;
    if (model?.isActive === true) this.close(model.target?.generator, 'requirement');
    const touched = schema.payloads.flatMap((payload) => [
      this.reasoner.base.modelNamedBy(payload),
      ...this.members.find(payload),
    ]);
    for (const generator of new Set([model, ...touched].map((each) => each?.generator))) {
      const obstacle = generator && obstacleOn(generator.path);
      if (obstacle) this.close(generator, obstacle);
    }
  }

  /** To be told each injected fact and prediction before the monitors are. */
  hear(belief: Belief): void {
    for (const model of this.members.find(belief.payload)) model.generator?.goals.hear(model, belief);
  }
}
