/** What one primary group knows already, and what it has tried and found wrong. Nothing is learned twice. */
import QuickLRU from 'quick-lru';
import type { Group } from '../executive/group.ts';
import type { MemoryObject } from '../executive/object.ts';
import { Sync, View } from '../executive/view.ts';
import { payloadOf } from '../reasoning/fact-pattern.ts';
import type { Ranges } from '../reasoning/ranges.ts';
import type { Reasoner } from '../reasoning/reasoner.ts';
import { LEARNING_LIMITS } from '../settings/learning-limits.ts';
import { SECOND_US } from '../terms/time.ts';
import { Expression, type Value } from '../terms/value.ts';
import type { RejectionReason } from '../trace/event.ts';
import { canonicalForm } from './canonical-form.ts';
import { draftOf, type Draft } from './draft.ts';
import type { Attempt, Journal } from './journal.ts';
import { labelFor } from './naming.ts';

/** A state or model that an extractor would like to have. */
export interface Candidate {
  /** The existing one, or a new one that is not injected yet. */
  readonly object: MemoryObject;
  readonly status: 'new' | 'known' | 'failed';
  readonly ranges?: Ranges;
}

/** Strength, count, success rate and previous success rate, after the one observation that it comes from. */
const FIRST_RATING = [0, 1, 1, 1];

export class Repertoire {
  /** By canonical form: what was learned, and the seed's models that were asleep. Running ones are found by index. */
  private readonly known = new Map<string, MemoryObject>();
  private readonly failed = new QuickLRU<string, { object: MemoryObject; touchedUs: number }>({
    maxSize: LEARNING_LIMITS.blackList,
  });
  private readonly forms = new WeakMap<MemoryObject, string>();
  private readonly labels = new Set<string | undefined>();
  private hasReadSeed = false;

  constructor(
    private readonly reasoner: Reasoner,
    private readonly journal: Journal,
  ) {
    reasoner.base.onDeleted.push(({ object }, reason) => {
      if (reason === 'failed') this.failed.set(this.formOf(object), { object, touchedUs: reasoner.nowUs });
      if (journal.lessons.delete(object)) this.labels.delete(object.label);
      this.known.delete(this.formOf(object));
    });
  }

  /** The models on the black list, the one that came up least recently first. */
  get blackList(): MemoryObject[] {
    const entries = [...this.failed.entriesAscending()].map(([, entry]) => entry);
    return entries.filter(({ touchedUs }) => this.isRemembered(touchedUs)).map(({ object }) => object);
  }

  candidate(draft: Draft, outputGroup: Group): Candidate {
    this.readSeed();
    const form = canonicalForm(draft).text;
    const existing = this.known.get(form) ?? this.running(draft).find((object) => this.formOf(object) === form);
    if (existing) return { object: existing, status: 'known' };
    const failure = this.failed.get(form);
    if (failure && this.isRemembered(failure.touchedUs)) {
      failure.touchedUs = Math.max(failure.touchedUs, this.reasoner.nowUs);
      return { object: failure.object, status: 'failed' };
    }
    this.failed.delete(form);
    return { object: this.create(draft, form, outputGroup), status: 'new' };
  }

  /**
   * Injects those that are new, in order, provided that the last one is and that none has failed before.
   * @returns whether the agent now has them all
   */
  adopt(candidates: readonly Candidate[], attempt: Attempt): boolean {
    const objection = this.objectionTo(candidates);
    if (objection !== undefined) {
      this.journal.reject(attempt, objection);
      return objection === 'already-known';
    }
    for (const candidate of candidates) if (candidate.status === 'new') this.inject(candidate, attempt);
    return true;
  }

  /** Takes a model off the black list, unless the seed put it there. @returns whether it did */
  pardon({ object, status }: Candidate): boolean {
    const form = this.formOf(object);
    return status === 'failed' && this.failed.peek(form)?.touchedUs !== Infinity && this.failed.delete(form);
  }

  private objectionTo(candidates: readonly Candidate[]): RejectionReason | undefined {
    if (candidates.some(({ status }) => status === 'failed')) return 'black-listed';
    if (candidates.at(-1)?.status === 'known') return 'already-known';
    return this.journal.lessons.size >= LEARNING_LIMITS.learned ? 'limit' : undefined;
  }

  private create(draft: Draft, form: string, outputGroup: Group): MemoryObject {
    const { objects } = this.reasoner.executive;
    const { role, template, patterns, forward, backward } = draft;
    const rating = role === 'mdl' ? FIRST_RATING : [];
    const members: Value[] = [template, patterns, forward, backward, [outputGroup], ...rating, 1];
    const label = labelFor(draft, form, (each) => this.labels.has(each) || objects.labelled(each) !== undefined);
    const object = objects.create(new Expression(objects.classNamed(role), members), label);
    this.forms.set(object, form);
    return object;
  }

  /** A seed model with no view is on the black list for good. This waits until it matters, which in most runs is never. */
  private readSeed(): void {
    if (this.hasReadSeed) return;
    this.hasReadSeed = true;
    for (const object of this.reasoner.executive.objects.definitions) {
      if (object.cls.role !== 'mdl' || object.dead) continue;
      if (object.views.length === 0) this.failed.set(this.formOf(object), { object, touchedUs: Infinity });
      else if (object.viewIn(this.reasoner.host)?.running === false) this.known.set(this.formOf(object), object);
    }
  }

  private inject({ object, ranges }: Candidate, attempt: Attempt): void {
    const { executive, host, base } = this.reasoner;
    // Several candidates of one extraction can share a new state.
    if (object.views.length > 0) return;
    this.known.set(this.formOf(object), object);
    this.labels.add(object.label);
    this.journal.learned(object, attempt);
    // With a note, the injection gets no event besides that of the lesson.
    object.note = this;
    const view = new View(object, host, Sync.ONCE, executive.nowUs, 0, Infinity, null);
    view.level = 1;
    executive.memory.inject(view);
    const model = base.modelOf(object);
    if (model === undefined) return;
    model.isLearned = true;
    model.ranges = ranges;
  }

  private isRemembered(touchedUs: number): boolean {
    return this.reasoner.nowUs - touchedUs < this.reasoner.executive.settings.secondary_thz * SECOND_US;
  }

  private running({ role, patterns }: Draft): MemoryObject[] {
    const { causes, effects } = this.reasoner;
    const found = role === 'cst' ? causes.find(payloadOf(patterns[0])) : effects.find(payloadOf(patterns[1]));
    return found.map(({ subject }) => subject);
  }

  private formOf(object: MemoryObject): string {
    const form = this.forms.get(object) ?? canonicalForm(draftOf(object)).text;
    this.forms.set(object, form);
    return form;
  }
}
