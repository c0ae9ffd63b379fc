/** The part of the trace that the library promises, with names in place of ids. */
import type { Diagnostic, Location } from '../engine/language/diagnostic.ts';
import type { Program } from '../engine/language/program.ts';
import { MILLISECOND_US } from '../engine/terms/time.ts';
import type { ObjectId, Site } from '../engine/terms/value.ts';
import type { EventOf, FactData, TraceEvent } from '../engine/trace/event.ts';
import { factTitle, factWords, probeWords } from '../engine/trace/fact-words.ts';
import { named } from '../engine/trace/names.ts';
import type { Fact, RunEvent } from './api.ts';
import { publicDiagnostic } from './faults.ts';

export class Events {
  /** What the run has made that can act. */
  private readonly introductions = new Map<ObjectId, TraceEvent>();
  private readonly source = { introducing: (id: ObjectId) => this.introductions.get(id) };
  private readonly stdin: ObjectId | undefined;

  constructor(
    private readonly program: Program,
    private readonly locate: (site: Site) => Location,
  ) {
    this.stdin = program.definitions.find(({ object }) => object.label === 'stdin')?.object.id;
  }

  diagnosticOf({ severity, code, message, site }: Omit<EventOf<'problem'>, 'seq' | 'atUs'>): Diagnostic {
    return { ...this.locate(site), severity, code, message, related: [] };
  }

  /** Must see every event, in order. */
  translate(event: TraceEvent): RunEvent | undefined {
    const atMs = event.atUs / MILLISECOND_US;
    switch (event.kind) {
      case 'injected': {
        if (event.text.startsWith('(ipgm ')) this.introductions.set(event.object, event);
        if (event.group !== this.stdin || !event.fact?.payload.startsWith('(mk.val ')) return undefined;
        return { kind: 'input', atMs, text: factWords(event.fact), fact: publicFact(event.fact) };
      }
      case 'command':
        return { kind: 'command', atMs, text: factTitle(event.fact), fact: publicFact(event.fact) };
      case 'command-refused': {
        const text = `${factTitle({ payload: event.command, negated: false })} is refused`;
        return { kind: 'refused', atMs, text, command: event.command, by: this.nameOf(event.by) };
      }
      case 'predicted':
        if (event.silent || event.footing === 'simulated') return undefined;
        return {
          kind: 'prediction',
          atMs,
          ...this.derived(event, (by) => `${by} predicts that ${factWords(event.fact)}`),
        };
      case 'drive-taken':
      case 'subgoal':
        if (event.footing === 'simulated') return undefined;
        return { kind: 'goal', atMs, ...this.derived(event, (by) => `${by} wants ${factWords(event.fact, 'be')}`) };
      case 'outcome': {
        const { of, success } = event;
        const words = (): string => `the ${of} ${success ? 'succeeded' : 'failed'}: ${factWords(event.fact)}`;
        return { kind: 'outcome', atMs, of, success, ...this.derived(event, words) };
      }
      case 'learned':
        this.introductions.set(event.model, event);
        return { kind: 'learned', atMs, text: `${event.name} is learned`, name: event.name, source: event.text };
      case 'deleted': {
        const name = this.nameOf(event.model);
        return { kind: 'deleted', atMs, text: `${name} is deleted (${event.reason})`, name };
      }
      case 'probe':
        return { kind: 'probe', atMs, text: probeWords(event) };
      case 'problem':
        if (event.severity === 'error') return undefined;
        return { kind: 'warning', atMs, text: event.message, diagnostic: publicDiagnostic(this.diagnosticOf(event)) };
      default:
        return undefined;
    }
  }

  private derived(
    event: { readonly by: ObjectId; readonly fact: FactData },
    words: (by: string) => string,
  ): { text: string; fact: Fact; by: string } {
    const by = this.nameOf(event.by);
    return { text: words(by), fact: publicFact(event.fact), by };
  }

  private nameOf(id: ObjectId): string {
    return named(id, this.program, this.source).name;
  }
}

function publicFact({ payload, negated, afterUs, beforeUs, confidence }: FactData): Fact {
  return { payload, negated, afterMs: afterUs / MILLISECOND_US, beforeMs: beforeUs / MILLISECOND_US, confidence };
}
