/** Plays the sheep games in this process, with changes to their text, and counts each robot's rounds. */
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { compile } from '../../src/engine/language/compile.ts';
import { formatDiagnostic } from '../../src/engine/language/diagnostic.ts';
import { memoryLoader } from '../../src/engine/language/loader.ts';
import { createRun } from '../../src/engine/run/create-run.ts';
import { loadParts } from '../../src/engine/run/parts.ts';
import { DEFAULT_SETTINGS } from '../../src/engine/settings/settings.ts';
import type { Report } from '../../src/engine/trace/event.ts';
import manifest from '../../resources/examples/timelines/masterplan.json' with { type: 'json' };

const FOLDER = path.join(import.meta.dirname, '../../resources/examples/timelines');

export type Robot = 'nexi' | 'solo';
export type Edit = readonly [from: string | RegExp, to: string];

/** Leaves out a robot's mind, which halves the work. */
export function without(robot: Robot): Edit {
  return [new RegExp(`^${robot}_mind:[^]*?^RUN_ALWAYS.*`, 'm'), ''];
}

/** The percentage of its own rounds that each robot won, by the world's count. */
export async function playSheepGames(seed: number, ...edits: readonly Edit[]): Promise<Record<Robot, number>> {
  const textOf = (file: string): string =>
    edits.reduce((text, [from, to]) => text.replace(from, to), readFileSync(path.join(FOLDER, file), 'utf8'));
  const files = [manifest.seed, manifest.classes, manifest.world];
  const loader = memoryLoader(Object.fromEntries(files.map((file) => [file, textOf(file)])));
  const { program, diagnostics } = compile({ ...manifest, load: [manifest.world], loader });
  if (program === undefined) throw new Error(diagnostics.map(formatDiagnostic).join('\n'));
  const settings = { ...DEFAULT_SETTINGS, ...manifest.settings, seed };
  const won = { nexi: NaN, solo: NaN };
  const onReport = (report: Report): void => {
    if (report.kind === 'problem') throw new Error(report.message);
    const [robot, , score, , rounds] = report.kind === 'probe' ? report.text.split(' ') : [];
    if (robot === 'nexi' || robot === 'solo') won[robot] = (100 * Number(score)) / Number(rounds);
  };
  await loadParts(program, settings);
  const run = createRun(program, settings, { onReport });
  while (run.advance(Infinity) === 'running');
  return won;
}
