/** Plays the Pong example in this process, with changes to its text, and reads the score off the world. */
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { compile } from '../../src/engine/language/compile.ts';
import { formatDiagnostic } from '../../src/engine/language/diagnostic.ts';
import { memoryLoader } from '../../src/engine/language/loader.ts';
import type { Run } from '../../src/engine/run/contract.ts';
import { createRun } from '../../src/engine/run/create-run.ts';
import { loadParts } from '../../src/engine/run/parts.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../src/engine/settings/settings.ts';
import type { TraceEvent } from '../../src/engine/trace/event.ts';
import manifest from '../../resources/examples/pong/masterplan.json' with { type: 'json' };

const FOLDER = path.join(import.meta.dirname, '../../resources/examples/pong');
const SERVE_US = 1_000_000;

export interface Variant {
  /** New values for the world's macros. */
  readonly world?: Readonly<Record<string, number | string>>;
  /** A text to replace in whichever file has it. */
  readonly edit?: readonly [string, string];
  readonly settings?: Partial<Settings>;
}

export const CONTROLS = {
  'still paddle': { world: { TOP_SPEED: 0 }, settings: { learning: false } },
  'random paddle': { edit: ['BABBLE flying 4s', 'BABBLE flying 3600s'], settings: { learning: false } },
  'no learning': { settings: { learning: false } },
  'no aiming': { settings: { aiming: false } },
} satisfies Record<string, Variant>;

export const VARIANTS = {
  'as it is': {},
  'command reversed and halved': { world: { GAIN: -0.5, TOP_SPEED: 13 } },
  'command tripled': { world: { GAIN: 3 } },
  'narrow paddle': { world: { REACH: 2 } },
  'steep, fast serves': { world: { STEEPEST: 45, PACE: '(uniform 30 70)' } },
  'small court, odd numbers': { world: { HEIGHT: 37.3, REACH: 2.7, TOP_SPEED: 5.9, STEEPEST: 8.1, GAIN: 0.37 } },
  'whole speeds': { world: { PACE: '(roll 10 12)' } },
  'paddle sensed 30 too high': { edit: ['ball.play paddle.y', 'ball.play\nsense\n   paddle.y as (+ paddle.y 30)'] },
} satisfies Record<string, Variant>;

export interface Match {
  readonly run: Run;
  /** For each serve. */
  readonly returned: readonly boolean[];
  readonly problems: readonly string[];
}

function textOf(file: string, { world = {}, edit = ['', ''] }: Variant): string {
  const text = readFileSync(path.join(FOLDER, file), 'utf8').replace(...edit);
  return text.replaceAll(/^!def (\w+) .*/gm, (line, name: string) =>
    name in world ? `!def ${name} ${world[name]}` : line,
  );
}

export async function playPong(seed: number, variant: Variant = {}, serves: number = 120): Promise<Match> {
  const files = [manifest.seed, manifest.classes, manifest.world];
  const loader = memoryLoader(Object.fromEntries(files.map((file) => [file, textOf(file, variant)])));
  const { program, diagnostics } = compile({ ...manifest, load: [manifest.world], loader });
  if (program === undefined) throw new Error(diagnostics.map(formatDiagnostic).join('\n'));
  const settings = {
    ...DEFAULT_SETTINGS,
    ...manifest.settings,
    ...variant.settings,
    seed,
    run_time: serves * 1000 + 50,
  };
  const returned = Array.from({ length: serves }, () => false);
  const problems: string[] = [];
  const onEvent = (event: TraceEvent): void => {
    if (event.kind === 'problem') problems.push(event.message);
    if (event.kind === 'world' && event.attribute === 'play' && event.value === 'returned')
      returned[event.atUs / SERVE_US - 1] = true;
  };
  await loadParts(program, settings);
  const run = createRun(program, settings, { onEvent });
  while (run.advance(Infinity) === 'running');
  return { run, returned, problems };
}

/** How many serves after the first 20 were returned. */
export function scoreOf({ returned }: Match): number {
  return returned.slice(20).filter(Boolean).length;
}
