/** Times the graph in the real window. docs/performance.md gives the method. */
import type { Page } from '@playwright/test';
import { PAUSE_IN_TYPING_MS } from '../src/engine/analysis/editor/pause.ts';
import type { Workbench } from '../test/e2e/workbench.ts';
import { timeKey } from './editor-probes.ts';
import { timeWindow, type Timings } from './window.ts';
import { writeWorkload } from './workloads/write-workload.ts';

const SIZES = [200, 2000];
const OPENINGS = 5;
const WARM_UP = 3;
const ROUNDS = 10;
/** The time that the window takes to remember which files are open. */
const REMEMBERED_MS = 1000;
const CARD = '.card';
/** One more state, whose reading and name are typed in. */
const EDITED =
  'edited:(cst [] [(fact (mk.val self self 1 :) ::)] |[] |[] [] 1) [[SYNC_ONCE now 0 forever primary nil 1]]';

/** From choosing the file to the first frame with the minimap of its graph. Each time the page is new and the compiler cold. */
async function timeOpening(workbench: Workbench): Promise<number[]> {
  const { page } = workbench;
  const times: number[] = [];
  for (let round = 0; round < OPENINGS; round++) {
    if (round > 0) {
      await page.keyboard.press('Alt+W');
      await page.waitForTimeout(REMEMBERED_MS);
      await page.reload();
    }
    await workbench.node('small').waitFor();
    await page.keyboard.press('ControlOrMeta+p');
    await page.getByRole('combobox').fill('large/seed.replicode');
    await page.getByRole('option', { name: /seed\.replicode/, selected: true }).waitFor();
    times.push(await timeKey(page, 'Enter', '.graph-map', true));
  }
  return times;
}

/** With the cursor after `text` in the last line, types `key` and takes it back. `selector` matches in between. */
async function timeEdits(page: Page, text: string, key: string, selector: string): Promise<number[]> {
  await page.keyboard.press('Home');
  for (let step = 0; step < EDITED.indexOf(text) + text.length; step++) await page.keyboard.press('ArrowRight');
  const times: number[] = [];
  for (let round = -WARM_UP; round < ROUNDS; round++) {
    const pair = [await timeKey(page, key, selector, true), await timeKey(page, 'Backspace', selector, false)];
    if (round >= 0) times.push(...pair.map((time) => time - PAUSE_IN_TYPING_MS));
  }
  return times;
}

async function timeGraph(workbench: Workbench, models: number): Promise<Timings> {
  const { page } = workbench;
  // Each unit of the workload is a state, a sense, and two models: one of them is the requirement of the other.
  writeWorkload(`${workbench.folder}/large`, 'models', models / 2, 1);
  workbench.write('large/seed.replicode', workbench.read('large/seed.replicode') + EDITED);
  await workbench.startWith({
    'small.replicode': EDITED.replace('edited', 'small'),
    'masterplan.json': '{ "seed": "small.replicode" }',
  });
  const openings = await timeOpening(workbench);
  await page.keyboard.press('Alt+Z');
  await page.locator('.monaco-editor').click();
  await page.keyboard.press('ControlOrMeta+End');
  await workbench.node('edited').waitFor();
  return {
    'The graph appears, from opening the file': openings,
    'A reading changes, after the pause': await timeEdits(page, 'self self 1', '7', `${CARD}[title$="17"]`),
    'A node is renamed, after the pause': await timeEdits(page, 'edited', '2', '[data-id="edited2"]'),
  };
}

await timeWindow('Models', SIZES, timeGraph);
