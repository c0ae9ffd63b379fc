/** What the benchmarks of the window share: a browser, a workbench for each size, and the table. */
import { mkdtempSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { chromium } from '@playwright/test';
import { median, quantile } from 'simple-statistics';
import { BROWSER } from '../scripts/browser.mjs';
import { Workbench } from '../test/e2e/workbench.ts';

export type Timings = Readonly<Record<string, readonly number[]>>;

/** Sizes on the command line take the place of the usual ones. */
export async function timeWindow(
  unit: string,
  usualSizes: readonly number[],
  time: (workbench: Workbench, size: number) => Promise<Timings>,
): Promise<void> {
  const root = mkdtempSync(path.join(os.tmpdir(), 'masterplan-bench-'));
  const browser = await chromium.launch({ executablePath: BROWSER });
  try {
    console.log(`| ${unit} | Milliseconds until | Median | 95% | Worst |\n| ---: | --- | ---: | ---: | ---: |`);
    for (const size of process.argv.length > 2 ? process.argv.slice(2).map(Number) : usualSizes) {
      const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
      const workbench = new Workbench(page, path.join(root, `project${size}`), path.join(root, `state${size}`));
      const timings = await time(workbench, size).finally(() => page.close().then(() => workbench.stopServer()));
      for (const [name, times] of Object.entries(timings)) {
        const figures = [median([...times]), quantile([...times], 0.95), Math.max(...times)].map(Math.round);
        console.log(`| ${size.toLocaleString('en')} | ${name} | ${figures.join(' | ')} |`);
      }
    }
  } finally {
    await browser.close();
    rmSync(root, { recursive: true });
  }
}
