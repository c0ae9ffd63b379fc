/** Turns trace events into the few kinds of thing that an expectation can be about. */
import QuickLRU from 'quick-lru';
import type { Program } from '../../language/program.ts';
import { claimOf } from '../../terms/claim.ts';
import { printExpression, printValue } from '../../terms/print.ts';
import { hasRole, membersOf, ObjectValue, type Value } from '../../terms/value.ts';
import type { FactData, TraceEvent } from '../../trace/event.ts';
import type { Topic, Window } from '../../analysis/expectations/expectation.ts';
import { ReadError, TermReader, type Vocabulary } from '../../analysis/expectations/term-reader.ts';
import { probeWords } from '../../trace/fact-words.ts';

export interface Happening extends Window {
  /**
   * Of a command or fact, `[holds payload]`; of a drive, `[drive model outcome]`; of a model, two of the first kind;
   * of a probe, its line; of a countermeasure, `[name step]`.
   * Absent for a setback, which meets no expectation but may explain why nothing did.
   */
  readonly value?: Value;
  readonly text: string;
}

/** Readings repeat, so most payloads have been read before. */
const REMEMBERED_PAYLOADS = 2000;

export function topicOf(event: TraceEvent): Topic | undefined {
  switch (event.kind) {
    case 'command':
    case 'command-refused':
      return 'command';
    case 'injected':
      return event.fact && 'fact';
    case 'assumed':
    case 'state-matched':
    case 'model-fired':
      return event.footing === 'real' ? 'fact' : undefined;
    case 'outcome':
      return event.of === 'drive' ? 'drive' : undefined;
    case 'no-plan':
      return 'drive';
    case 'learned':
    case 'rejected':
      return 'model';
    case 'probe':
      return 'probe';
    case 'countermeasure':
      return 'countermeasure';
    default:
      return undefined;
  }
}

export class Happenings {
  private readonly payloads = new QuickLRU<string, Value>({ maxSize: REMEMBERED_PAYLOADS });

  constructor(
    private readonly program: Program,
    private readonly vocabulary: Vocabulary,
  ) {}

  /** For an event that has a topic. */
  of(event: TraceEvent): Happening | undefined {
    const now: Window = { fromUs: event.atUs, untilUs: event.atUs };
    switch (event.kind) {
      case 'command':
        return this.claim(event.fact, event.fact.afterUs);
      case 'command-refused':
        return { ...now, text: `${event.command} refused` };
      case 'outcome': {
        const outcome = event.success ? 'met' : 'failed';
        const value = [this.payload(event.fact), this.program.definitions[event.by]?.object ?? null, outcome];
        return { ...now, value, text: `drive ${event.fact.payload} ${outcome}` };
      }
      case 'countermeasure': {
        const step = event.level > event.was ? 'raised' : 'lowered';
        return { ...now, value: [event.name, step], text: `countermeasure ${event.name} ${step} to ${event.level}` };
      }
      case 'no-plan':
        return { ...now, text: `no plan found for ${event.goal.payload}` };
      case 'learned':
        return this.model(event.name, event.text, now);
      case 'rejected':
        return { ...now, text: `a candidate rejected (${event.reason})` };
      case 'probe': {
        const line = probeWords(event).replace(/\s*\n\s*/g, ' ');
        return { ...now, value: line, text: `probe "${line}"` };
      }
      default:
        // A fact is over at its `before`, unless it is about one instant.
        return 'fact' in event && event.fact ? this.claim(event.fact, event.fact.beforeUs - 1) : undefined;
    }
  }

  private claim(fact: FactData, untilUs: number): Happening {
    const payload = this.payload(fact);
    const isNamed = payload instanceof ObjectValue && !payload.cls.isSymbol;
    const text = (fact.negated ? 'not ' : '') + (isNamed ? printExpression(payload, { brief: true }) : fact.payload);
    return { fromUs: fact.afterUs, untilUs: Math.max(fact.afterUs, untilUs), value: [!fact.negated, payload], text };
  }

  private model(name: string, source: string, now: Window): Happening | undefined {
    const model = this.read(source, 'model');
    if (!hasRole(model, 'mdl')) return undefined;
    const sides = membersOf(model.members[1]).flatMap((side) => claimOf(side) ?? []);
    const shown = sides.map(({ negated, payload }) => (negated ? 'not ' : '') + printValue(payload, { brief: true }));
    const value = sides.map(({ negated, payload }) => [!negated, payload]);
    return { ...now, value, text: `model ${shown.join(' -> ')} learned as ${name}` };
  }

  private payload({ payload }: FactData): Value {
    const value = this.payloads.get(payload) ?? this.read(payload, 'data');
    this.payloads.set(payload, value);
    return value;
  }

  /** A value too deep to print or read in full is one that no pattern can spell. */
  private read(text: string, source: 'data' | 'model'): Value {
    try {
      return new TermReader(text, this.vocabulary, source).term();
    } catch (fault) {
      if (fault instanceof ReadError) return null;
      throw fault;
    }
  }
}
