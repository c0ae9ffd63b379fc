/** Runs the example in this process, and reads the keeper's figures off the console. */
import { readFileSync } from 'node:fs';
import path from 'node:path';
import manifest from '../../resources/examples/concepts/masterplan.json' with { type: 'json' };
import { EFFECTS } from '../../src/engine/faculties/concepts/objects.ts';
import { CONCEPTS } from '../../src/engine/language/faculties/concepts.ts';
import { programOf } from '../../src/engine/language/test-support.ts';
import { createRun } from '../../src/engine/run/create-run.ts';
import { loadParts } from '../../src/engine/run/parts.ts';
import { DEFAULT_SETTINGS } from '../../src/engine/settings/settings.ts';

const FOLDER = path.join(import.meta.dirname, '../../resources/examples/concepts');
const OPENING = '(icpp_pgm "concepts" []\n';
const VERDICTS = [/At least 95%/, /has halved/, /within 1\.5 times/];

/** A figure is NaN if the run did not get that far. */
export interface Score {
  readonly seed: number;
  readonly isPassed: boolean;
  readonly accuracy: number;
  /** Those for what eating does. There are four kinds. */
  readonly prototypes: number;
  readonly throws: number;
  readonly firstError: number;
  readonly lastError: number;
  readonly detour: number;
  readonly seconds: number;
  /** Seconds of the run for each second of CPU time. */
  readonly speed: number;
}

export interface Variant {
  /** Of the faculty, as they are written. */
  readonly settings?: string;
  readonly noise?: number;
  readonly forMs?: number;
}

export async function playHouse(seed: number, { settings = '', noise, forMs }: Variant = {}): Promise<Score> {
  const read = (file: string): string => readFileSync(path.join(FOLDER, file), 'utf8');
  const world = read(manifest.world).replace(/body\.noise \S+/, (given) => (noise ? `body.noise ${noise}` : given));
  const program = programOf(read(manifest.seed).replace(OPENING, `${OPENING}${settings && `   ${settings}\n`}`), {
    [manifest.world]: world,
  });
  await loadParts(program);
  let said = '';
  const started = process.cpuUsage();
  const run_time = forMs ?? manifest.settings.run_time;
  const run = createRun(
    program,
    { ...DEFAULT_SETTINGS, ...manifest.settings, seed, run_time },
    {
      onReport(report) {
        if (report.kind === 'problem') throw new Error(`Seed ${seed}: ${report.message}`);
        if (report.kind === 'probe') said += `${report.text}\n`;
      },
    },
  );
  run.advance(Infinity);
  const { user, system } = process.cpuUsage(started);
  const figures = (pattern: RegExp): number[] => pattern.exec(said)?.slice(1).map(Number) ?? [];
  const [right = NaN, shown = NaN] = figures(/Sorted (\S+) of (\S+)/);
  const [throws = NaN, firstError = NaN, lastError = NaN] = figures(/Threw (\S+) .* by (\S+) .* by (\S+)/);
  const [walked = NaN, shortest = NaN] = figures(/Walked (\S+) .* is (\S+)/);
  const [concepts] = CONCEPTS.state.read(run.agent.faculties!.states()[0]![1]);
  return {
    seed,
    isPassed: VERDICTS.every((verdict) => verdict.test(said)),
    accuracy: (100 * right) / shown,
    prototypes: concepts.filter(([goal]) => EFFECTS.includes(goal)).length,
    throws,
    firstError,
    lastError,
    detour: walked / shortest,
    seconds: run.nowUs / 1e6,
    speed: run.nowUs / (user + system),
  };
}
