/** Times the graph in the real window. docs/performance.md gives the method. */
import type { Page } from '@playwright/test';
import { PAUSE_IN_TYPING_MS } from '../src/engine/analysis/editor/pause.ts';
import type { Workbench } from '../test/e2e/workbench.ts';
import { timeInput, timeKey } from './editor-probes.ts';
import { timeWindow, type Timings } from './window.ts';
import { writeWorkload } from './workloads/write-workload.ts';

const SIZES = [200, 2000];
const OPENINGS = 5;
const WARM_UP = 3;
const ROUNDS = 15;
/** The time that the window takes to remember that no file is open. */
const REMEMBERED_MS = 1000;
const CARD = '.card';
/** One more state, whose reading and name are typed in. */
const EDITED =
  'edited:(cst [] [(fact (mk.val self self 1 :) ::)] |[] |[] [] 1) [[SYNC_ONCE now 0 forever primary nil 1]]';

/** From the click on the file to the first frame with cards. Each time is in a new page, with a cold compiler. */
async function timeOpening({ page }: Workbench): Promise<number[]> {
  const times: number[] = [];
  const file = page.getByRole('treeitem').getByText('seed.replicode', { exact: true });
  for (let round = 0; round < OPENINGS; round++) {
    times.push(await timeInput(page, 'click', CARD, true, () => file.click()));
    if (round === OPENINGS - 1) break;
    await page.keyboard.press('Alt+W');
    await page.getByRole('tab', { name: 'seed.replicode' }).waitFor({ state: 'detached' });
    await page.waitForTimeout(REMEMBERED_MS);
    await page.reload();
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
  writeWorkload(workbench.folder, 'models', models / 2, 1);
  workbench.write('seed.replicode', workbench.read('seed.replicode') + EDITED);
  await workbench.start();
  await workbench.openFolder();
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
