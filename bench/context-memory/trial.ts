/** Runs the example in this process, with changes to the faculty's settings, and reads the score off the world. */
import { readFileSync } from 'node:fs';
import path from 'node:path';
import manifest from '../../resources/examples/context-memory/masterplan.json' with { type: 'json' };
import { compile } from '../../src/engine/language/compile.ts';
import { formatDiagnostic } from '../../src/engine/language/diagnostic.ts';
import { memoryLoader } from '../../src/engine/language/loader.ts';
import { createRun } from '../../src/engine/run/create-run.ts';
import { loadParts } from '../../src/engine/run/parts.ts';
import { DEFAULT_SETTINGS } from '../../src/engine/settings/settings.ts';
import { membersOf } from '../../src/engine/terms/value.ts';

const FOLDER = path.join(import.meta.dirname, '../../resources/examples/context-memory');
const OPENING = '(icpp_pgm "context-memory" []\n';

export const VARIANTS = {
  'context nodes': (seed) => seed,
  'trial and error': (seed) => seed.replace(OPENING, `${OPENING}   ["exploration" "random"]\n`),
  'own classes': (seed) => seed.replace(/^ {3}\["classes"[^]*?^ {3}]\n/m, ''),
  'direct links': (seed) => seed.replace(OPENING, `${OPENING}   ["memory" "links"]\n`),
} satisfies Record<string, (seed: string) => string>;

export interface Score {
  /** The interactions until each context had been rewarded, failed ones too. Absent if 500 were not enough. */
  readonly learnedAfter: number | undefined;
  /** The steps of the trial after that, without the first in each new world. */
  readonly judged: number;
  readonly right: number;
  readonly isAllKept: boolean;
  readonly nodes: number;
}

/** The world ends the run, once its `trial` has had that many interactions. */
export async function playBoxes(variant: keyof typeof VARIANTS, seed: number, trial: number): Promise<Score> {
  const read = (file: string): string => readFileSync(path.join(FOLDER, file), 'utf8');
  const loader = memoryLoader({
    [manifest.seed]: VARIANTS[variant](read(manifest.seed)),
    [manifest.classes]: read(manifest.classes),
    [manifest.world]: read(manifest.world).replace(/TRIAL \d+/, `TRIAL ${trial}`),
  });
  const { program, diagnostics } = compile({ ...manifest, load: [manifest.world], loader });
  if (program === undefined) throw new Error(diagnostics.map(formatDiagnostic).join('\n'));
  await loadParts(program);
  let said = '';
  const settings = { ...DEFAULT_SETTINGS, ...manifest.settings, seed, run_time: 100 * (trial + 1000) };
  const run = createRun(program, settings, {
    onReport(report) {
      if (report.kind === 'problem') throw new Error(report.message);
      if (report.kind === 'probe') said += report.text;
    },
  });
  run.advance(Infinity);
  const [, learnedAfter] = /rewarded after (\d+)/.exec(said) ?? [];
  const [, right, judged] = /(\d+) of (\d+) steps/.exec(said) ?? [];
  return {
    learnedAfter: learnedAfter === undefined ? undefined : Number(learnedAfter),
    judged: Number(judged),
    right: Number(right),
    isAllKept: said.includes('Nothing is forgotten'),
    nodes: membersOf(membersOf(run.agent.faculties?.states()[0]?.[1])[0]).length,
  };
}
