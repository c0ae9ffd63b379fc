import type { MemoryObject } from '../executive/object.ts';
import { SECOND_US } from '../terms/time.ts';
import type { Value } from '../terms/value.ts';
import type { DeletionReason } from '../trace/event.ts';
import { Model } from './model.ts';
import { phase } from './rating.ts';
import type { Reasoner } from './reasoner.ts';
import { instantiated, type Schema } from './schema.ts';
import { State } from './state.ts';

const NO_MODELS: readonly Model[] = [];

/** The states and models of one group, what they rest on, and when they go. */
export class ModelBase {
  readonly onDeleted: ((schema: Schema, reason: DeletionReason) => void)[] = [];
  private readonly schemas = new Map<Value | undefined, Schema>();
  private readonly requirements = new Map<Value, Model[]>();
  private readonly dependants = new Map<Value, Schema[]>();
  /** Those with a template, which only a requirement can fill. Unless they have one by the next input, they go. */
  private suspects: Schema[] = [];

  constructor(private readonly reasoner: Reasoner) {
    this.scheduleIdleCheck(reasoner.nowUs + reasoner.executive.settings.primary_thz * SECOND_US);
  }

  all(): IterableIterator<Schema> {
    return this.schemas.values();
  }

  schemaOf(object: Value | undefined): Schema | undefined {
    return this.schemas.get(object);
  }

  modelOf(object: Value | undefined): Model | undefined {
    const schema = this.schemas.get(object);
    return schema instanceof Model ? schema : undefined;
  }

  modelNamedBy(instance: Value): Model | undefined {
    return this.modelOf(instantiated(instance));
  }

  stateNamedBy(instance: Value): State | undefined {
    const schema = this.schemas.get(instantiated(instance));
    return schema instanceof State ? schema : undefined;
  }

  requirementsOn(model: MemoryObject): readonly Model[] {
    return this.requirements.get(model) ?? NO_MODELS;
  }

  add(schema: Schema): void {
    this.schemas.set(schema.object, schema);
    for (const payload of schema.payloads) append(this.dependants, instantiated(payload), schema);
    if (schema instanceof Model && schema.isRequirement)
      append(this.requirements, instantiated(schema.payloads[1] ?? null), schema);
    this.suspect(schema);
  }

  /** Whatever names it goes too. */
  delete(first: Schema, reason: DeletionReason): void {
    const { memory, reporter } = this.reasoner.executive;
    const doomed = [first];
    for (const schema of doomed) {
      if (schema.isDeleted) continue;
      const { object } = schema;
      const why = schema === first ? reason : 'depends-on-deleted';
      schema.isDeleted = true;
      doomed.push(...(this.dependants.get(object) ?? []));
      this.unlink(schema);
      reporter.trace?.({ kind: 'deleted', model: object.id, reason: why });
      memory.end(schema.view);
      if (schema instanceof Model && schema.secondaryView) memory.end(schema.secondaryView);
      for (const listener of this.onDeleted) listener(schema, why);
    }
  }

  /** It makes way for an edited one with the same object, so whatever names it stays. */
  retire(schema: Schema): void {
    if (schema.isDeleted) return;
    schema.isDeleted = true;
    this.unlink(schema);
  }

  get hasSuspects(): boolean {
    return this.suspects.length > 0;
  }

  deleteOrphans(): void {
    const { suspects } = this;
    this.suspects = [];
    for (const schema of suspects) if (this.requirementsOn(schema.object).length === 0) this.delete(schema, 'orphaned');
  }

  private suspect(schema: Schema): void {
    const isTopLevel = schema instanceof Model && schema.kind === 'top-level';
    if (schema.template.length > 0 && !isTopLevel) this.suspects.push(schema);
  }

  private unlink(schema: Schema): void {
    const target = schema instanceof Model ? schema.target : undefined;
    this.schemas.delete(schema.object);
    for (const payload of schema.payloads) {
      remove(this.dependants, instantiated(payload), schema);
      remove(this.requirements, instantiated(payload), schema);
    }
    if (target) this.suspect(target);
  }

  /** One timer serves all: it is set for the first moment at which any could have been idle for too long. */
  private scheduleIdleCheck(dueUs: number): void {
    const { scheduler, settings } = this.reasoner.executive;
    scheduler.schedule(Math.max(dueUs, scheduler.nowUs + scheduler.frameUs), () => {
      let nextUs = scheduler.nowUs + Math.min(settings.primary_thz, settings.secondary_thz) * SECOND_US;
      for (const schema of this.all()) nextUs = Math.min(nextUs, this.checkIdle(schema));
      this.scheduleIdleCheck(nextUs);
    });
  }

  /** @returns when to look again */
  private checkIdle(schema: Schema): number {
    const { nowUs, settings } = this.reasoner.executive;
    const model = schema instanceof Model ? schema : undefined;
    if (model?.kind === 'top-level' || !(schema.isActive || model?.isPhasedOut === true)) return Infinity;
    const limitUs = schema.lastMatchUs + (schema.isActive ? settings.primary_thz : settings.secondary_thz) * SECOND_US;
    if (limitUs > nowUs) return limitUs;
    if (this.reasoner.takers.recall(schema)) {
      schema.lastMatchUs = nowUs;
      return this.checkIdle(schema);
    }
    if (model?.isActive === true) phase(model, 'phased-out');
    else this.delete(schema, 'idle');
    return nowUs;
  }
}

function append<T>(lists: Map<Value, T[]>, key: Value | undefined, item: T): void {
  if (key === undefined) return;
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

function remove<T>(lists: Map<Value, T[]>, key: Value | undefined, item: unknown): void {
  if (key === undefined) return;
  const rest = lists.get(key)?.filter((other) => other !== item) ?? [];
  if (rest.length > 0) lists.set(key, rest);
  else lists.delete(key);
}
