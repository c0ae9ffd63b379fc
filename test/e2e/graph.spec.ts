import { existsSync, readFileSync } from 'node:fs';
import { expect, type Locator, type Page } from '@playwright/test';
import { writeWorkload } from '../../bench/workloads/write-workload.ts';
import { expectAccessible } from './accessible.ts';
import { test } from './workbench.ts';

const VIEW = '[[SYNC_ONCE now 0 forever primary nil 1]]';
const SEED = `at:(cst [] [(fact (mk.val H: position P: :) ::)] |[] |[] [stdin] 1) ${VIEW}
go:(mdl [] [(fact (cmd move [H:] :) ::) (fact (mk.val H: position 1 :) ::)] |[] |[] [stdin] 1 5 0.8 1 1) ${VIEW}
may_go:(mdl [] [(fact (icst at [] [H: P:] : :) ::) (fact (imdl go ::) ::)] |[] |[] [stdin] 1 1 1 1 1) ${VIEW}
`;

const placeOf = (node: Locator): Promise<string> => node.evaluate(({ style }) => style.transform);
const cards = (page: Page): Locator => page.locator('.card');

async function drag(page: Page, node: Locator): Promise<void> {
  await node.hover();
  const { x, y } = (await node.boundingBox())!;
  await page.mouse.down();
  await page.mouse.move(x + 20, y + 20, { steps: 4 });
  await page.mouse.up();
}

test('the layout stays put across edits, and keeps what still parses', async ({ page, workbench }) => {
  await workbench.startWith({ 'seed.replicode': SEED });
  await expect(workbench.node('go')).toContainText('80% of 5');
  const places = (): Promise<string[]> =>
    Promise.all(['at', 'go', 'may_go'].map((key) => placeOf(workbench.node(key))));
  const before = await places();
  await workbench.append(`red:(cst [] [(fact (mk.val H: color 1 :) ::)] |[] |[] [stdin] 1) ${VIEW}`);
  await expect(workbench.node('red').getByRole('img', { name: 'warning' })).toBeVisible();
  await page.keyboard.press('ControlOrMeta+Home');
  await page.keyboard.press('End');
  await page.keyboard.insertText(')');
  await page.keyboard.press('ControlOrMeta+Home');
  for (let step = 0; step < 'at:(c'.length; step++) await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Delete');
  await expect(page.locator('.card[data-broken]')).toContainText('H’s position is P');
  await workbench.append(`\nblue:(cst [] [(fact (mk.val H: color 2 :) ::)] |[] |[] [stdin] 1) ${VIEW}`);
  await expect(workbench.node('blue')).toBeAttached();
  await expect(page.locator('[data-edge="at:condition:may_go"]')).toBeAttached();
  expect(await places()).toEqual(before);
});

test('a dragged node is pinned in the project, and a damaged file is left alone', async ({ page, workbench }) => {
  await workbench.startWith({ 'seed.replicode': SEED });
  const before = await placeOf(workbench.node('go'));
  await drag(page, workbench.node('go'));
  await expect.poll(() => existsSync(`${workbench.folder}/seed.layout.json`)).toBe(true);
  const [x, y] = JSON.parse(workbench.read('seed.layout.json')).assemblies.go;
  expect(await placeOf(workbench.node('go'))).toBe(`translate(${x}px, ${y}px)`);
  await workbench.node('go').click();
  await page.keyboard.press('u');
  await expect.poll(() => workbench.read('seed.layout.json')).not.toContain('go');
  expect(await placeOf(workbench.node('go'))).toBe(before);

  const damaged = '{"assemblies": {"at": [300, 90], "go": [';
  workbench.write('seed.layout.json', damaged);
  await expect.poll(() => placeOf(workbench.node('at'))).toBe('translate(300px, 90px)');
  await page.keyboard.press('Shift+ArrowLeft');
  await expect(page.getByText('Cannot save to seed.layout.json: it is damaged')).toBeVisible();
  expect(workbench.read('seed.layout.json')).toBe(damaged);
});

test('views, folds, focus, search and export work from the keyboard', async ({ page, workbench }) => {
  await workbench.start();
  await page.getByRole('button', { name: /^Ferry/ }).click();
  await drag(page, workbench.node('act'));
  await expect(workbench.node('act').getByRole('img', { name: 'Pinned' })).toBeVisible();
  expect(existsSync('resources/examples/ferry/ferry.layout.json')).toBe(false);
  await page.keyboard.press('g');
  await expect(page.locator('[data-edge="way_open:goal:sailing"]')).toBeAttached();
  await page.keyboard.press('h');
  await expect(cards(page)).toHaveCount(12);
  await workbench.command('Fold by Hierarchy');
  await expect(cards(page)).toHaveCount(4);
  await expect(workbench.node('sailing')).toContainText('+4');
  await workbench.command('Find in the Graph');
  await expect(page.getByLabel('Find in the graph')).toBeFocused();
  await page.keyboard.type('way_open\n');
  await expect(workbench.node('way_open')).toHaveClass(/selected/);
  await expect(workbench.editor).toContainText('way_open:(cst');
  await expectAccessible(page);
  for (const key of ['Escape', 'f']) await page.keyboard.press(key);
  await expect(cards(page)).toHaveCount(3);
  await page.keyboard.press('ArrowUp');
  await expect(workbench.node('sailing_works')).toHaveClass(/selected/);

  const exported = async (title: string): Promise<Buffer> => {
    const [download] = await Promise.all([page.waitForEvent('download'), workbench.command(title)]);
    return readFileSync(await download.path());
  };
  const svg = String(await exported('Export as SVG'));
  expect([svg.includes('>sailing_works<'), svg.includes('embarking')]).toEqual([true, false]);
  const png = await exported('Export as PNG');
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual([
    'PNG',
    2 * Number(/width="(\d+)"/.exec(svg)?.[1]),
  ]);
});

test('learned models appear in place, until the next run', async ({ page, workbench }) => {
  await workbench.start();
  await page.getByRole('button', { name: /^Crane/ }).click();
  await workbench.run('500 ms');
  const learned = page.locator('.card[data-learned]');
  await expect(learned).toHaveCount(5);
  await expect(page.locator('[data-edge^="hoist_changes"][data-edge$=":goal:act"]')).toBeAttached();
  await learned.filter({ hasText: /^\s*hoist_changes/ }).click();
  await expect(page.getByRole('region', { name: 'Selection' })).toContainText('learned · 100% success in');
  await expect(page.getByRole('region', { name: 'Selection' })).toContainText(/fired \d+ time/);
  await learned.filter({ hasText: /^\s*hoist_changes/ }).dragTo(page.locator('.editor-place'), { steps: 3 });
  await expect(page.getByRole('dialog')).toContainText('hoist_changes');
  await page.keyboard.press('Escape');
  await workbench.run('100 ms');
  await expect(learned).toHaveCount(0);
});

test('a large graph draws what is in sight, and less from afar', async ({ page, workbench }) => {
  writeWorkload(workbench.folder, 'models', 200, 1);
  await workbench.start();
  await workbench.openFolder();
  await workbench.openFile('seed.replicode');
  const first = await page.locator('.react-flow__node').first().getAttribute('data-id');
  expect(await cards(page).count()).toBeLessThan(200);
  await page.getByRole('img', { name: 'Minimap' }).click({ position: { x: 50, y: 36 } });
  await expect(workbench.node(first!)).toHaveCount(0);
  await page.getByRole('button', { name: 'Fit the Graph' }).click();
  await expect(cards(page)).toHaveCount(0);
  await page.getByRole('application', { name: 'Graph' }).click();
  await expect(cards(page).first()).toBeAttached();
});

test("OpenAERA's hand-grab-sphere can be read whole in both views", async ({ page, workbench }) => {
  const checkout = process.env.OPENAERA_CHECKOUT;
  test.skip(checkout === undefined, 'Set OPENAERA_CHECKOUT to a checkout of IIIM-IS/AERA to run this test.');
  await page.setViewportSize({ width: 1440, height: 900 });
  await workbench.start(checkout);
  await workbench.openFolder('AERA', 'replicode_v1.2');
  await expect(page.getByRole('treeitem').first()).toBeVisible();
  await page.keyboard.press('ControlOrMeta+p');
  await page.getByRole('option', { name: /^hand-grab-sphere\.replicode/ }).click();
  await page.getByRole('button', { name: 'Maximize or restore Graph' }).click();
  for (const [view, count] of [
    ['Assemblies', 34],
    ['Hierarchy', 13],
  ] as const) {
    await page.getByRole('button', { name: view }).click();
    await expect(cards(page)).toHaveCount(count);
    await expect(workbench.node('M0').getByText('After move')).toBeVisible();
    await expect(page.getByRole('img', { name: 'Minimap' })).toHaveCount(0);
    const boxes = await cards(page).evaluateAll((all) => all.map((card) => card.getBoundingClientRect().toJSON()));
    const meeting = boxes.flatMap((a) =>
      boxes.filter((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom),
    );
    expect(meeting, 'each card meets only itself').toHaveLength(count);
  }
});
