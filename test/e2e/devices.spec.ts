import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { expect } from '@playwright/test';
import { test } from './workbench.ts';

test('a run asks before it listens, says what it waits for, and stops', async ({ workbench, page }) => {
  const example = (name: string) => readFileSync(`resources/tcp/${name}`, 'utf8');
  await workbench.startWith({
    'agent.replicode': example('agent.replicode'),
    'classes.replicode': example('classes.replicode'),
    'masterplan.json': example('masterplan.json').replace('8080', '0'),
  });
  await workbench.run();
  await expect(page.getByRole('dialog')).toContainText('Listen on 127.0.0.1:0');
  await page.getByRole('button', { name: 'Allow and run' }).click();
  await expect(workbench.runStatus).toContainText('Waiting for a simulator to connect to 127.0.0.1:');
  const listening = await workbench.consoleLines('device').textContent();

  const socket = connect(Number(/127\.0\.0\.1:(\d+)/.exec(listening ?? '')?.[1]), '127.0.0.1');
  await expect(workbench.runStatus).toContainText('Waiting for SETUP');
  await once(socket.end('not the protocol').resume(), 'close');
  await expect(workbench.consoleLines('warning')).toContainText('the limit is 4 MiB');
  await workbench.command('Stop');
  await expect(workbench.runStatus).toHaveText('Stopped');

  await workbench.run();
  await expect(workbench.runStatus).toContainText('Waiting for a simulator');
});
