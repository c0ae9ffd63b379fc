/**
 * Seeking and panning in a million events, Stop in a runaway, and the window's memory over a long run.
 * `npm run bench:timeline -- [seek] [stop] [memory] [--minutes 10]`. It exits with 1 if a target is missed.
 */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { chromium, type Browser, type Page } from '@playwright/test';
import { mean, median, quantile } from 'simple-statistics';
import { BROWSER } from '../scripts/browser.mjs';
import { seededRandom } from '../src/engine/run/random.ts';
import { Workbench } from '../test/e2e/workbench.ts';
import { CHATTERBOX } from '../test/workbench/masterplans.ts';
import { timeKey } from './editor-probes.ts';
import { timePan, timeSeek, watchQueries } from './timeline-probes.ts';
import { writeWorkload } from './workloads/write-workload.ts';

/** Seconds of `soak` that give over a million events. */
const LONG_SOAK = 3200;
const SEEKS = 30;
const STOPS = 5;
const SAMPLES = 10;
const RUN_LIMIT_MS = 600_000;
const TARGETS = { seekMs: 100, frameMs: 1000 / 30, stopMs: 200, growth: 1.1 };
const RUNAWAYS = {
  'endless probes': CHATTERBOX,
  'an instant that never ends': readFileSync('test/bad-input/cases/triggers-itself-twice.replicode', 'utf8'),
};

/** The 95th percentile must meet the target, or for frames the mean, which is what a frame rate is. */
function report(name: string, times: readonly number[], targetMs: number, judged = quantile([...times], 0.95)): void {
  const figures = [median([...times]), mean([...times]), quantile([...times], 0.95), Math.max(...times), targetMs];
  console.log(`| ${name} | ${figures.map(Math.round).join(' | ')} | ${verdict(judged <= targetMs)} |`);
}

function verdict(isMet: boolean): string {
  if (!isMet) process.exitCode = 1;
  return isMet ? 'met' : 'MISSED';
}

/** In the Run layout, where the most panels follow the cursor. */
async function startSoak(workbench: Workbench, length: string): Promise<void> {
  writeWorkload(workbench.folder, 'soak', LONG_SOAK, 1);
  await workbench.start();
  await workbench.openFolder();
  await workbench.openFile('seed.replicode');
  await workbench.command('Use the Run Layout');
  await workbench.command('Show Timeline');
  await workbench.run(length);
}

async function timeSeeks(page: Page, where: string): Promise<void> {
  const box = await page.getByRole('slider', { name: 'Time cursor' }).boundingBox();
  if (box === null) throw new Error('The timeline is not in sight.');
  const random = seededRandom(1);
  const times: number[] = [];
  // Each click is in the other half from the one before, so that it moves the cursor far.
  for (let round = 0; round < SEEKS; round++) {
    const share = 0.05 + 0.45 * (round % 2) + 0.44 * random();
    times.push(await timeSeek(page, box.x + share * box.width, box.y + box.height / 2));
  }
  report(`A seek reaches every panel, ${where}`, times, TARGETS.seekMs);
}

async function timePans(page: Page, where: string): Promise<void> {
  for (const doublings of [2, 11]) {
    await page.getByRole('tree', { name: 'Lanes' }).focus();
    await page.keyboard.type(`B0${'+'.repeat(doublings)}`);
    const times = await timePan(page);
    report(`The next frame of a pan, ${where}, at ${2 ** doublings}×`, times, TARGETS.frameMs, mean(times));
  }
}

async function benchSeeking(workbench: Workbench): Promise<void> {
  const { page } = workbench;
  await watchQueries(page);
  await startSoak(workbench, `${LONG_SOAK} s`);
  await page.locator(`.timeline [aria-valuemax="${LONG_SOAK * 1e6}"]`).waitFor({ timeout: RUN_LIMIT_MS });
  await workbench.runStatus.getByText('Finished').waitFor();
  const events = Number(await page.locator('body').getAttribute('data-events'));
  if (!(events >= 1e6)) throw new Error(`The run has only ${events} events.`);
  await timeSeeks(page, `in ${events.toLocaleString('en')} events`);
  await timePans(page, 'docked');
  await page.getByRole('button', { name: 'Maximize or restore Timeline' }).click();
  await timePans(page, 'maximised');
}

async function benchStop(workbench: Workbench, name: string, text: string): Promise<void> {
  const { page } = workbench;
  await workbench.startWith({ 'seed.replicode': text });
  const times: number[] = [];
  for (let round = 0; round < STOPS; round++) {
    await workbench.run('1000 h');
    await workbench.runStatus.getByText('Running').waitFor();
    times.push(await timeKey(page, 'Shift+F5', '.console-line[data-kind="end"]', true));
  }
  report(`Stop ends ${name}`, times, TARGETS.stopMs);
}

async function rendererMegabytes(browser: Browser): Promise<number> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  const sizes = execFileSync('ps', ['-o', 'rss=', '-p', ids.join()], { encoding: 'utf8' });
  return Math.max(...sizes.trim().split(/\s+/).map(Number)) / 1024;
}

/** Flat means that the heap's last samples are at most a tenth above those after the warm-up. */
async function benchMemory(workbench: Workbench, browser: Browser, minutes: number): Promise<void> {
  const { page } = workbench;
  await startSoak(workbench, '1000 h');
  const devtools = await page.context().newCDPSession(page);
  const heaps: number[] = [];
  console.log('\n| Minutes | Agent’s time | Heap (MB) | DOM nodes | Renderer (MB) |\n| --: | --: | --: | --: | --: |');
  for (let sample = 1; sample <= SAMPLES; sample++) {
    await page.waitForTimeout((minutes * 60_000) / SAMPLES);
    await devtools.send('HeapProfiler.collectGarbage');
    const heap = (await devtools.send('Runtime.getHeapUsage')).usedSize / 2 ** 20;
    const { nodes } = await devtools.send('Memory.getDOMCounters');
    const time = await page.getByRole('slider', { name: 'Time cursor' }).getAttribute('aria-valuetext');
    const process = Math.round(await rendererMegabytes(browser));
    heaps.push(heap);
    console.log(
      `| ${((minutes * sample) / SAMPLES).toFixed(1)} | ${time} | ${heap.toFixed(1)} | ${nodes} | ${process} |`,
    );
  }
  const growth = median(heaps.slice(-3)) / median(heaps.slice(2, 5));
  const isRunning = (await workbench.runStatus.textContent()) === 'Running';
  const ending = isRunning ? '' : ', but the run ended early';
  console.log(
    `\nThe heap grew by a factor of ${growth.toFixed(2)}${ending}: ${verdict(isRunning && growth <= TARGETS.growth)}.`,
  );
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { minutes: { type: 'string', default: '10' } },
});
const isChosen = (name: string): boolean => positionals.length === 0 || positionals.includes(name);
const root = mkdtempSync(path.join(os.tmpdir(), 'masterplan-bench-'));
const browser = await chromium.launch({ executablePath: BROWSER });

async function inWindow(bench: (workbench: Workbench) => Promise<void>): Promise<void> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const folder = mkdtempSync(path.join(root, 'window-'));
  const workbench = new Workbench(page, path.join(folder, 'project'), path.join(folder, 'state'));
  await bench(workbench).finally(() => page.close().then(() => workbench.stopServer()));
}

try {
  if (isChosen('seek') || isChosen('stop')) {
    console.log(
      '| Milliseconds until | Median | Mean | 95% | Worst | Target | |\n| --- | --: | --: | --: | --: | --: | --- |',
    );
  }
  if (isChosen('seek')) await inWindow(benchSeeking);
  for (const [name, text] of isChosen('stop') ? Object.entries(RUNAWAYS) : []) {
    await inWindow((workbench) => benchStop(workbench, name, text));
  }
  if (isChosen('memory')) await inWindow((workbench) => benchMemory(workbench, browser, Number(values.minutes)));
} finally {
  await browser.close();
  rmSync(root, { recursive: true });
}
