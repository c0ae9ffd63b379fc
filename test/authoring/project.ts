/** A project in memory, which gestures change as the window would. */
import { expect } from 'vitest';
import type { Gesture } from '../../src/engine/analysis/authoring/gesture.ts';
import { Analysis } from '../../src/engine/analysis/editor/analysis.ts';
import type { Change } from '../../src/engine/analysis/editor/changes.ts';
import { answer, type Answer, type Arguments, type Query } from '../../src/engine/analysis/editor/queries.ts';
import { applyEdits, type TextEdit } from '../../src/engine/analysis/edits.ts';
import { formatFile } from '../../src/engine/language/format/format.ts';
import { memoryLoader } from '../../src/engine/language/loader.ts';
import { createRun } from '../../src/engine/run/create-run.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../src/engine/settings/settings.ts';
import type { TraceEvent } from '../../src/engine/trace/event.ts';
import { TEMPLATE_FILES } from '../../src/host/project/template-files.ts';
import type { Template } from '../../src/protocol/templates.ts';

export type Texts = Record<string, string>;

export class Project {
  analysis!: Analysis;
  texts!: Texts;
  private readonly undoStack: TextEdit[][] = [];

  constructor(
    texts: Texts,
    readonly seed = 'agent.replicode',
  ) {
    this.setTexts(texts);
  }

  static async from(template: Template, restyle = (text: string) => text): Promise<Project> {
    const { 'masterplan.json': manifest = '', ...files } = await TEMPLATE_FILES[template]('Test');
    const texts = Object.entries(files).map(([file, text]) => [file, restyle(text)]);
    return new Project(Object.fromEntries(texts), JSON.parse(manifest).seed);
  }

  get text(): string {
    return this.texts[this.seed]!;
  }

  setTexts(texts: Texts): void {
    this.texts = texts;
    const classes = 'classes.replicode' in texts ? 'classes.replicode' : undefined;
    this.analysis = new Analysis({ seed: this.seed, classes, loader: memoryLoader(texts) });
  }

  ask<Q extends Query>(query: Q, ...rest: Arguments<Q>): Answer<Q> {
    return answer(this.analysis, this.seed, query, ...rest)!;
  }

  /** Fails the test if one is refused. */
  do(...gestures: Gesture[]): this {
    for (const gesture of gestures) this.apply(accepted(this.ask('author', gesture)).changes);
    return this;
  }

  apply(changes: readonly Change[]): void {
    const edits = changes.map(({ file, line, column, endLine, endColumn, text }) => {
      const tree = this.analysis.tree(file)!;
      return { file, start: tree.offset(line, column), end: tree.offset(endLine, endColumn), text };
    });
    const shifts: Record<string, number> = {};
    const inverse = edits
      .toSorted((a, b) => a.start - b.start || a.end - b.end)
      .map(({ file, start, end, text }) => {
        const at = start + (shifts[file] ?? 0);
        shifts[file] = at - end + text.length;
        return { file, start: at, end: at + text.length, text: this.texts[file]!.slice(start, end) };
      });
    this.undoStack.push(inverse);
    this.setTexts(edited(this.texts, edits));
  }

  /** The texts after every change has been undone. */
  undone(): Texts {
    return this.undoStack.reduceRight(edited, this.texts);
  }

  /** The text of a labelled definition. */
  source(label: string): string {
    const { tree, node } = this.analysis.labels.get(label) ?? expect.unreachable(`${label} is not defined`);
    return tree.source(node);
  }

  findings(): string[] {
    return this.analysis.findings().map(({ code, message }) => `${code}: ${message}`);
  }

  expectFormatted(file = this.seed): void {
    expect(formatFile(file, this.analysis.request)).toEqual({ text: this.texts[file] });
  }

  run(settings: Partial<Settings>): TraceEvent[] {
    const events: TraceEvent[] = [];
    const program = this.analysis.compilation.program ?? expect.unreachable(this.findings().join('\n'));
    const run = createRun(program, { ...DEFAULT_SETTINGS, ...settings }, { onEvent: (event) => events.push(event) });
    while (run.advance(10_000) === 'running');
    return events;
  }
}

function edited(texts: Texts, edits: readonly TextEdit[]): Texts {
  const own = (file: string) => edits.filter((edit) => edit.file === file);
  return Object.fromEntries(Object.entries(texts).map(([file, text]) => [file, applyEdits(text, own(file))]));
}

export function accepted<Outcome extends object>(outcome: Outcome): Exclude<Outcome, { refusal: string }> {
  expect(outcome).not.toHaveProperty('refusal');
  return outcome as Exclude<Outcome, { refusal: string }>;
}

export function refusal(reason: string): unknown {
  return { refusal: expect.stringContaining(reason) };
}

export function meetsDrive(events: readonly TraceEvent[]): boolean {
  return events.some((event) => event.kind === 'outcome' && event.of === 'drive' && event.success);
}

/** As an editor on Windows might save it. */
export function withCrlfAndTabs(text: string): string {
  return text.replace(/^(?: {3})+/gm, (indent) => '\t'.repeat(indent.length / 3)).replaceAll('\n', '\r\n');
}
