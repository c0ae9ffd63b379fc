import { expect, type Page } from '@playwright/test';
import { expectAccessible } from './accessible.ts';
import { test, type Workbench } from './workbench.ts';

const STAGES = [0, 1, 2, 3];
const link = (to: number) => `m${to}:(mdl [] []
   (fact (mk.val line s${to - 1} V: :) T0: T1: ::)
   (fact (mk.val line s${to} V :) T2: T3: ::)
[]
   T2:(+ T0 100ms)
   T3:(+ T1 100ms)
[]
   T0:(- T2 100ms)
   T1:(- T3 100ms)
[stdin] 1 10 1 1 1) [[SYNC_ONCE now 0 forever primary nil 1]]`;
const show = (stage: number, ms: number, value: number) =>
  `   (inj [(fact (mk.val line s${stage} ${value} 1) (+ now ${ms}ms) (+ now ${ms + 100}ms) 1 1) [SYNC_ONCE (+ now ${ms}ms) 1 1 primary nil]])`;
const wave = (number: number) =>
  STAGES.map((stage) => show(stage, 100 + 500 * number + 100 * stage, number === 5 && stage === 2 ? 0 : 5));
/** A value passes down a line of three models six times. The last time, at 2.8 s, it goes wrong. */
const CHAIN = [
  ...['line', ...STAGES.map((stage) => `s${stage}`)].map(
    (name) => `${name}:(ont 1) [[SYNC_ONCE now 0 forever root nil]]`,
  ),
  ...STAGES.slice(1).map(link),
  'world:(pgm [] |[] |[] []',
  ...[0, 1, 2, 3, 4, 5].flatMap(wave),
  '1) |[]',
  '(ipgm world [] RUN_ONCE 0us VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever stdin nil 1]]\n',
].join('\n');

async function openCafe(page: Page, workbench: Workbench): Promise<void> {
  await workbench.start();
  await page.getByRole('button', { name: /^Congestion/ }).click();
  await page.getByRole('radio', { name: 'Profile' }).click();
}

test('the load is plotted, and a countermeasure set by hand relieves it', async ({ page, workbench }) => {
  await openCafe(page, workbench);
  const readings = page.getByRole('list', { name: 'Readings at the cursor' });
  await workbench.run('4 s');
  await expect(workbench.runStatus).toHaveText('Finished');
  await expect(readings).toContainText(/Time ahead -\d/);
  await expect(workbench.statusBar).toContainText(/load [89]\d%/);

  await workbench.command('Step One Frame');
  await expect(page.getByText('Changes reach the agent at once.')).toBeVisible();
  await page.getByLabel('Set drives by hand').selectOption('4');
  await expect(page.getByRole('meter', { name: 'Level of drives in force' })).toHaveAttribute('aria-valuenow', '4');
  await expect(page.getByRole('status', { name: 'Latest countermeasure' })).toContainText('You raised drives to 4.');
  await page.keyboard.press('F5');
  await expect(workbench.runStatus).toHaveText('Finished');
  await expect(readings).toContainText(/Load [1-6]\d.*Time ahead \d/);
  await expectAccessible(page);

  await page.getByRole('slider', { name: 'Cursor in the plots' }).getByText('3 s').click();
  await expect(workbench.statusBar).toContainText(/Showing 3\.\d{3} s/);
  await page.getByRole('tab', { name: 'Drives' }).click();
  await expect(page.getByRole('list', { name: 'Drives' })).toContainText('A countermeasure has switched off');
  await page.getByRole('tab', { name: 'Timeline' }).click();
  await expect(page.getByRole('treeitem', { name: 'Shed drives' })).toBeVisible();

  await workbench.command('Show Recordings');
  await page
    .getByRole('list', { name: 'Recorded runs' })
    .getByRole('button', { name: /Finished/ })
    .last()
    .click();
  await expect(workbench.statusBar).toContainText(/Past run: Finished4\.00\d s · [1-9].* load [89]\d%/);
});

test('the profiler lists, charts and marks who did the work', async ({ page, workbench }) => {
  await openCafe(page, workbench);
  await workbench.run('4 s');
  const [table, flame] = [page.getByRole('grid', { name: 'Profile' }), page.getByRole('tree', { name: 'Flame chart' })];
  await page.getByLabel('Stretch to profile').selectOption('Busiest stretch');
  await expect(page.getByLabel('Profile from, in seconds')).toHaveValue(/^2/);
  await page.getByLabel('Rows').selectOption('By drive');
  await table.getByRole('button', { name: 'Name' }).click();
  await expect(table.getByRole('row').nth(1)).toContainText('fill_urn');

  await page.getByLabel('Rows').selectOption('By model');
  await flame.focus();
  await page.keyboard.press('ArrowDown');
  await expect(page.getByRole('tooltip')).toContainText(/primary.*% of the work/);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(flame.locator('[aria-level="3"]')).toHaveCount(1);
  await page.keyboard.press('Escape');
  await expect(flame.locator('[aria-level="3"]').nth(3)).toBeAttached();

  await table.getByRole('button', { name: 'Work' }).click();
  await table.getByText('tending', { exact: true }).click();
  await expect(workbench.editor).toContainText(/tending:\(mdl.*%\sof\sthe\swork/);
  await expect(page.locator('.heat-mark').first()).toBeVisible();
  await page.getByRole('tab', { name: 'Graph' }).click();
  const badge = workbench.node('tending').getByRole('img', { name: /% of the work/ });
  await expect(badge).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Heat' }).click();
  await expect(page.locator('.heat-mark').or(badge)).toHaveCount(0);
});

test('the graph joins a compacted path, and parts it when it is restored', async ({ page, workbench }) => {
  const settings = { run_time: 3000, io_device: 'none', compaction: true, perf_sampling_period: 200_000 };
  const manifest = JSON.stringify({ seed: 'seed.replicode', settings });
  await workbench.startWith({ 'seed.replicode': CHAIN, 'masterplan.json': manifest });
  await workbench.command('Show Timeline');
  await workbench.run();
  const ruler = page.getByRole('slider', { name: 'Time cursor', exact: true });
  await expect(ruler).toHaveAttribute('aria-valuetext', '3 s');
  await ruler.getByText('2 s', { exact: true }).click();
  await expect(workbench.node('m2')).toContainText('2/3');
  await expect(page.getByText('3 models compacted into 1 generator')).toBeVisible();
  await expect(page.locator('.generator')).toHaveCount(1);
  await workbench.command('Follow the End of the Run');
  await expect(page.locator('.generator')).toHaveCount(0);
  await expect(workbench.node('m2')).not.toContainText('2/3');

  await workbench.command('Show Self-monitoring');
  await page.getByRole('button', { name: 'Run on the budgeted clock' }).click();
  await expect(workbench.statusBar).toContainText(/load \d+%/);
});
