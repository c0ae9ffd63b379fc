/**
 * Photographs every panel and dialog into `out/screenshots`, and fails on overflow or a serious axe finding.
 * Names on the command line choose among the tours.
 */
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Browser } from '@playwright/test';
import { BROWSER } from '../../scripts/browser.mjs';
import { PANELS } from '../../src/renderer/shell/presets.ts';
import { Workbench } from '../../test/e2e/workbench.ts';
import { SMALL } from './camera.ts';
import { Guide } from './guide.ts';
import { TOURS } from './tours.ts';

const OUTPUT = 'out/screenshots';

/** A tour that breaks off is a fault, and the others go on. */
async function take(browser: Browser, name: string, tour: (guide: Guide) => Promise<void>): Promise<Guide> {
  const root = mkdtempSync(join(tmpdir(), 'masterplan-'));
  const page = await browser.newPage({ viewport: SMALL, reducedMotion: 'reduce' });
  const guide = new Guide(new Workbench(page, join(root, 'my plans'), join(root, 'state')), OUTPUT, name);
  try {
    await tour(guide);
  } catch (error) {
    guide.faults.push(`${name} broke off: ${String(error)}`);
    await page.screenshot({ path: join(OUTPUT, `${name}-broken.png`) });
  } finally {
    await page.close();
    await guide.workbench.stopServer();
    rmSync(root, { recursive: true });
  }
  return guide;
}

const asked = process.argv.slice(2);
if (asked.some((name) => !TOURS.has(name))) throw new Error(`The tours are ${[...TOURS.keys()].join(', ')}.`);
mkdirSync(OUTPUT, { recursive: true });
const unseen = new Set(asked.length === 0 ? Object.keys(PANELS) : []);
const browser = await chromium.launch({ executablePath: BROWSER });
for (const [name, tour] of TOURS) {
  if (asked.length > 0 && !asked.includes(name)) continue;
  const { faults, seen } = await take(browser, name, tour);
  for (const id of seen) unseen.delete(id);
  console.log([`${name}: ${faults.length === 0 ? 'sound' : 'faulty'}`, ...faults].join('\n  '));
  if (faults.length > 0) process.exitCode = 1;
}
await browser.close();
if (unseen.size > 0) throw new Error(`No tour showed these panels: ${[...unseen].join(', ')}.`);
