import { expect } from '@playwright/test';
import { test } from './workbench.ts';

test('keep what it learned: run, save the models, load them, and learn nothing twice', async ({ page, workbench }) => {
  await workbench.start();
  await page.getByRole('button', { name: /^Crane/ }).click();
  await expect(workbench.editor).toContainText('An agent that learns');
  await workbench.run('500 ms');
  await expect(workbench.runStatus).toHaveText('Finished');
  await expect(workbench.consoleLines('learned').last()).toContainText('Learned hoist_works_given');
  await workbench.statusBar.getByRole('button', { name: '5 learned' }).click();
  await expect(workbench.editor).toContainText('States and models exported');
  expect(workbench.read('crane/learned.replicode')).toContain('count 2');
  // The export is on show, and Run still means the crane.
  await workbench.run('600 ms');
  await expect(workbench.consoleLines('end')).toHaveText('600 ms Finished');

  await workbench.openFile('crane.replicode');
  await workbench.append('!load learned.replicode');
  await workbench.run('500 ms');
  await expect(workbench.statusBar).not.toContainText('learned');
  await expect(workbench.runStatus).toHaveText('Finished');
  await expect(workbench.consoleLines('learned')).toHaveCount(0);
  await workbench.command('Save Learned Models');
  await expect.poll(() => workbench.read('crane/learned.replicode')).toContain('count 4');
});

test('a new project runs at once, and neither it nor its models overwrite a file', async ({ page, workbench }) => {
  workbench.write('taken/agent.replicode', '; mine');
  workbench.write('cart/learned.replicode', '; mine too');
  await workbench.start();
  await page.getByRole('button', { name: 'New project' }).click();
  await page.getByLabel('Name').fill('taken');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toContainText('already holds agent.replicode');
  await page.getByLabel('Name').fill('cart');
  await page.keyboard.press('Enter');
  await expect(workbench.editor).toContainText('A small agent to make your own');
  await workbench.run();
  await expect(workbench.runStatus).toHaveText('Finished');
  await expect(workbench.statusBar).toContainText('1 drive met');
  await workbench.command('Save Learned Models');
  await expect(page.getByText('it is not an export of models')).toBeVisible();
  expect([workbench.read('taken/agent.replicode'), workbench.read('cart/learned.replicode')]).toEqual([
    '; mine',
    '; mine too',
  ]);
});

test('the console names what is deleted, and says why', async ({ workbench }) => {
  await workbench.startWith({
    'seed.replicode': `lonely:(mdl [Place:] [(fact (cmd move [Place:] :) ::) (fact (mk.val self position Place: :) ::)] |[] |[]
[stdin] 1 1 1 1 1) [[SYNC_ONCE now 0 forever primary nil 1]]
(fact (mk.val self position 1 1) EPOCH GIGASEC 1 1) [[SYNC_ONCE now 1 1 primary nil]]`,
  });
  await workbench.run();
  await expect(workbench.consoleLines('deleted')).toContainText('Deleted lonely: no requirement fills its template');
});
