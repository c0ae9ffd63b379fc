/** Runs the example in this process, with changes to its text, and reads the score off the world. */
import { readFileSync } from 'node:fs';
import path from 'node:path';
import manifest from '../../resources/examples/design/masterplan.json' with { type: 'json' };
import { compile } from '../../src/engine/language/compile.ts';
import { formatDiagnostic } from '../../src/engine/language/diagnostic.ts';
import { memoryLoader } from '../../src/engine/language/loader.ts';
import { createRun } from '../../src/engine/run/create-run.ts';
import { loadParts } from '../../src/engine/run/parts.ts';
import { DEFAULT_SETTINGS } from '../../src/engine/settings/settings.ts';
import type { TraceEvent } from '../../src/engine/trace/event.ts';

const FOLDER = path.join(import.meta.dirname, '../../resources/examples/design');

export interface Conditions {
  readonly layouts: number;
  /** The most actions that the twin gets for a layout. With 0 the run ends before its turn. */
  readonly twinPatience: number;
  readonly noise?: number;
  readonly onEvent?: (event: TraceEvent) => void;
}

export type Round = Readonly<{ isSolved: boolean; actions: number; seconds: number }>;
export type Score = Readonly<{ designer: readonly Round[]; twin: readonly Round[] }>;

function read(file: string, from: RegExp, to: string): string {
  const text = readFileSync(path.join(FOLDER, file), 'utf8');
  if (!from.test(text)) throw new Error(`${file} has no ${from}.`);
  return text.replace(from, to);
}

export async function playWorkshop(
  seed: number,
  { layouts, twinPatience, noise = 0, onEvent }: Conditions,
): Promise<Score> {
  const world = read(manifest.world, /LAYOUTS \d+/, `LAYOUTS ${layouts}`);
  const loader = memoryLoader({
    [manifest.seed]: read(manifest.seed, /\d+(?=]\s+\["selection")/, String(Math.max(1, twinPatience))),
    [manifest.world]: `${world}state body.noise ${noise}\n`,
  });
  const { program, diagnostics } = compile({ seed: manifest.seed, load: [manifest.world], loader });
  if (program === undefined) throw new Error(diagnostics.map(formatDiagnostic).join('\n'));
  await loadParts(program);
  const rounds: Round[] = [];
  let lastUs = 0;
  const settings = { ...DEFAULT_SETTINGS, ...manifest.settings, seed, run_time: 1e9 };
  const run = createRun(program, settings, {
    ...(onEvent && { onEvent }),
    onReport(report, atUs) {
      // An agent that has lost a thing warns and gives up, which counts as any other failure.
      if (report.kind === 'problem' && report.code !== 'thing-not-found') throw new Error(report.message);
      const [, verdict, actions] = (report.kind === 'probe' && /ayout \d+ (.*) in (\d+)/.exec(report.text)) || [];
      if (verdict === undefined) return;
      rounds.push({ isSolved: !/\bnot?\b/.test(verdict), actions: Number(actions), seconds: (atUs - lastUs) / 1e6 });
      lastUs = atUs;
    },
  });
  const wanted = twinPatience > 0 ? 2 * layouts : layouts;
  for (let untilUs = 1e6; rounds.length < wanted; untilUs += 1e6) {
    run.advance(Infinity, untilUs);
    if (untilUs > lastUs + 60e6 * (30 + twinPatience))
      throw new Error(`Seed ${seed} is stuck after ${rounds.length} layouts.`);
  }
  return { designer: rounds.slice(0, layouts), twin: rounds.slice(layouts) };
}
