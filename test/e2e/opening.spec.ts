import { expect, type WebSocketRoute } from '@playwright/test';
import type { Opening } from '../../src/protocol/contract.ts';
import { gateTo } from './lag.ts';
import { test, type Workbench } from './workbench.ts';

/** The example opens, but its seed is not found until the function that this gives is called. */
async function pickWithSeedHeld(workbench: Workbench, example: RegExp): Promise<() => void> {
  const hold = await gateTo(workbench.page, 'findFiles');
  const release = hold();
  await workbench.start();
  await workbench.page.getByRole('button', { name: example }).click();
  return release;
}

test('what the desktop is asked to open is shown, even if the page is still starting', async ({ page, workbench }) => {
  for (const name of ['one/a', 'one/parts/b', 'two/c']) workbench.write(`${name}.replicode`, '');
  const call = (socket: WebSocketRoute, folder: string, name: string): void => {
    const opening: Opening = { folder: `${workbench.folder}/${folder}`, file: `${workbench.folder}/${folder}/${name}` };
    socket.send(JSON.stringify({ t: 'q', m: 'open', a: [opening] }));
  };
  // Only the desktop makes this call, so the test makes it over the served window's socket.
  let socket: WebSocketRoute | undefined;
  await page.routeWebSocket(/host$/, (route) => {
    const server = route.connectToServer();
    route.onMessage((message) => {
      if (socket === undefined) call((socket = route), 'one', 'a.replicode');
      server.send(message);
    });
  });
  await workbench.start();
  const tabs = page.getByRole('tab', { name: /\.replicode/ });
  await expect(tabs).toHaveText(['a.replicode']);
  call(socket!, 'one/parts', 'b.replicode');
  await expect(tabs).toHaveText(['a.replicode', 'b.replicode']);
  call(socket!, 'two', 'c.replicode');
  await expect(tabs).toHaveText(['c.replicode']);
});

test('a seed that is found late leaves the file that the user has opened in front', async ({ page, workbench }) => {
  const release = await pickWithSeedHeld(workbench, /^Greenhouse/);
  await workbench.openFile('soil.world');
  release();
  await expect(page.getByRole('tab', { name: 'greenhouse.replicode' })).toBeVisible();
  await expect(page.getByRole('tab', { name: 'soil.world', selected: true })).toBeVisible();
});

test('Run waits for a seed that is still being looked for', async ({ workbench }) => {
  const release = await pickWithSeedHeld(workbench, /^Ferry/);
  await workbench.run();
  release();
  await expect(workbench.runStatus).toContainText('Finished');
});

test('a clock that is chosen before the seed is found is that of the seed', async ({ page, workbench }) => {
  const release = await pickWithSeedHeld(workbench, /^Ferry/);
  await workbench.command('Switch the Clock');
  release();
  await expect(page.getByLabel('Run for')).toBeVisible();
  await expect(page.getByTitle('Clock and speed')).toContainText('budgeted');
});
