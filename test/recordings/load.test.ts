import { expect, test } from 'vitest';
import { Chain, plainStages } from '../../src/engine/meta/compaction/test-support.ts';
import { AGENT_QUERIES } from '../../src/engine/run/recording/agent/queries.ts';
import { LOAD_QUERIES as ask } from '../../src/engine/run/recording/load/queries.ts';
import { Recording } from '../../src/engine/run/recording/recording.ts';
import { TIMELINE_QUERIES } from '../../src/engine/run/recording/timeline/queries.ts';
import { finish } from '../../src/engine/run/sliced.ts';
import { COUNTERMEASURES, NO_LEVELS } from '../../src/engine/settings/countermeasures.ts';
import { loadTarget } from '../../src/cli/load-target.ts';
import { createRun } from '../../src/engine/run/create-run.ts';
import type { TraceEvent } from '../../src/engine/trace/event.ts';
import { scratch } from '../cli/scratch.ts';
import { opened, recording, runToEnd } from './support.ts';

const FRAME = { fromUs: 0, toUs: 4_000_000, bucketUs: 8192, top: 0, bottom: 200, selected: null };

function titlesOf(recorded: Recording): string[] {
  const { rows } = TIMELINE_QUERIES.timelineRows(recorded, { filter: '', folded: [], showsSimulated: false }, FRAME);
  return rows.map(({ title }) => title);
}

function firstIn(recorded: Recording, lane: string) {
  return TIMELINE_QUERIES.timelineStep(recorded, { lane, startUs: 0, seq: -1 }, 1, false)!;
}

/** The café up to a little into its surge, which starts at 2 s. */
function cafe(): { recorded: Recording; work: number } {
  const { program, target } = loadTarget('resources/examples/congestion', {});
  const settings = { ...target.settings, run_time: 4000, meta_controller: [...COUNTERMEASURES] };
  const events: TraceEvent[] = [];
  const run = createRun(program!, settings, { onEvent: (event) => events.push(event) });
  run.advance(Infinity);
  const recorded = new Recording(program, settings);
  recorded.store.append(events);
  recorded.endUs = run.nowUs;
  return { recorded, work: run.work };
}

const { recorded: congested, work } = cafe();

test('the standing tells who raised which countermeasure, and why', () => {
  expect(ask.standing(congested, 1_000_000)).toMatchObject({ levels: NO_LEVELS, controller: 'watching', action: null });
  const { startUs } = firstIn(congested, 'Countermeasures');
  const { controller, action, load, levels } = ask.standing(congested, startUs);
  expect(controller).toBe('escalating');
  expect(action?.sentence).toMatch(
    new RegExp(`^The meta-controller raised (all five|learning)[a-z, ]* to ${levels.learning}`),
  );
  expect(action?.sentence).toContain(`the agent used ${Math.round(100 * load!)}% of its capacity`);
  expect(ask.standing(congested, 4_000_000).controller).toBe('holding');
});

test('a drive that is switched off says so, in its lane and when it fails', () => {
  const { startUs, actor } = firstIn(congested, 'Shed drives');
  const statusAt = (atUs: number) =>
    AGENT_QUERIES.drives(congested, atUs).find(({ modelName }) => modelName === actor?.name)?.status;
  expect(statusAt(startUs)?.state).toBe('shed');
  const times = Array.from({ length: 100 }, (_, step) => startUs + 5000 * step);
  const failure = times.map(statusAt).find((status) => status?.state === 'failed');
  expect(failure?.contests).toEqual(['A countermeasure had switched it off.']);
});

test('a replay profiles all the work of the run, or that of its surge', () => {
  expect(finish(ask.profile(congested, null)).work).toBe(work);
  const surge = ask.surge(congested)!;
  expect(surge.fromUs).toBeGreaterThanOrEqual(1_800_000);
  const part = finish(ask.profile(congested, surge));
  expect(part.work / (surge.toUs - surge.fromUs)).toBeGreaterThan(work / congested.endUs);
  expect(part.tree.children.map(({ name, work }) => [name, work])).toEqual(
    part.groups.map(({ name, work }) => [name, work]),
  );
  expect(part.drives.map(({ name }) => name)).toContain('stir_soup');
});

test('a path is compacted from when it is stable until a member fails', () => {
  const chain = new Chain(3200, plainStages(3));
  for (let wave = 0; wave < 6; wave++) chain.wave(100 + 500 * wave, 5, wave === 5 ? 2 : undefined);
  const path = scratch({})('run.mprun');
  runToEnd(recording(path, { text: chain.seed.text, run_time: 3000, io_device: 'none', compaction: true }));
  const recorded = opened(path);
  expect([0, 2_500_000, 3_000_000].map((atUs) => ask.compactedPaths(recorded, atUs))).toEqual([
    [],
    [['m1', 'm2', 'm3']],
    [],
  ]);
  expect(firstIn(recorded, 'Compaction').sentence).toMatch(/m2 and m3 were compacted into one generator/);
  expect(ask.surge(recorded)).toBeNull();
});

test('a fact with a labelled payload joins the lane of its object and attribute', () => {
  const text = `
lamp:(ent 1) [[SYNC_ONCE now 0 forever root nil]]
glow:(ont 1) [[SYNC_ONCE now 0 forever root nil]]
lit:(mk.val lamp glow 1 1) |[]
start:(pgm [] |[] |[] []
   (inj [(fact lit now (+ now 100ms) 1 1) [SYNC_ONCE now 1 1 primary nil]])
1) |[]
(ipgm start [] RUN_ONCE 0us VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever primary nil 1]]
`;
  const path = scratch({})('run.mprun');
  runToEnd(recording(path, { text, run_time: 300 }));
  const titles = titlesOf(opened(path));
  expect(titles).toContain('lamp glow');
  expect(titles).not.toContain('lit');
});
