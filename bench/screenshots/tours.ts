/** What is photographed. Each tour has a page of its own, and makes as few runs as will fill its panels. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import type { Guide } from './guide.ts';

function filesIn(folder: string): Record<string, Buffer> {
  return Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));
}

async function start(guide: Guide): Promise<void> {
  await guide.workbench.start();
  await guide.page.locator('.welcome').waitFor();
  await guide.shoot('welcome');
  await guide.openExample('Greenhouse');
  await guide.command('showTutorial');
  await guide.shoot('help');
  await guide.panels(['graph'], 'help-and-graph');
  await guide.page.keyboard.press('F1');
  await guide.page.keyboard.press('F1');
  await guide.shoot('help-closed');
}

async function planning(guide: Guide): Promise<void> {
  const { page, workbench } = guide;
  await guide.openExample('Ferry');
  await guide.run();
  await guide.panels(['files', 'outline', 'editor', 'graph', 'console'], 'author');
  await workbench.consoleLines('command').getByRole('button', { name: 'Why' }).last().click();
  await guide.panels(['explain', 'timeline']);
  await guide.command('toggleDerivation', 'runTests');
  await page
    .getByRole('status', { name: 'Tests' })
    .getByText(/passed/)
    .waitFor();
  await guide.panels(['explain', 'tests']);
  await guide.show('search');
  await page.getByPlaceholder('Search in project').fill('ferry');
  await guide.panels(['settings', 'search']);
}

async function learning(guide: Guide): Promise<void> {
  await guide.openExample('Crane');
  await guide.command('runLayout');
  await guide.run();
  await guide.panels(['world', 'drives', 'learned', 'timeline'], 'run');
  await guide.command('toggleBreakpoint');
  await guide.panels(['graph', 'thresholds', 'breakpoints', 'recordings']);
  await guide.command('whyNotLearned');
  await guide.panels(['explain', 'memory', 'console']);
  await guide.dialogs('promoteAll', 'showRecordedSources', 'saveRecording', 'exportRecording');
}

async function load(guide: Guide): Promise<void> {
  const { page, workbench } = guide;
  await guide.openExample('Congestion');
  await guide.command('profileLayout');
  await guide.run('5 s');
  await page.getByLabel('seeds').fill('2');
  await page.getByRole('button', { name: 'Compare', exact: true }).click();
  await expect(page.getByRole('status', { name: 'Verdict' })).toContainText('Best', { timeout: 180_000 });
  await guide.panels(['comparison', 'monitoring', 'profiler'], 'profile');
  await page.getByRole('button', { name: 'Show plot' }).click();
  await guide.panels(['comparison', 'timeline'], 'plot');
  await workbench.command('Explain the First Failure');
  await guide.panels(['console', 'explain'], 'why-not');
}

async function authoring(guide: Guide): Promise<void> {
  const { page, workbench } = guide;
  await workbench.startWith({ 'greenhouse.replicode': '', ...filesIn('resources/examples/greenhouse') });
  await workbench.node('watering').click();
  await guide.panels(['inspector']);
  await guide.dialogs('newModel', 'newDrive', 'renameNode', 'moveNode', 'deleteNode', 'runUntil');
  await page.keyboard.press('F10');
  await expect(workbench.runStatus).toHaveText('Paused');
  await guide.dialogs('inject');
  await workbench.append('(mk.val tomatos moisture 3 1) |[]\n');
  await guide.panels(['problems']);
}

async function files(guide: Guide): Promise<void> {
  const { page, workbench } = guide;
  await workbench.startWith({ 'greenhouse.replicode': '', ...filesIn('resources/examples/greenhouse') });
  await workbench.append('; Not saved.\n');
  await page.keyboard.press('Shift+F1');
  await guide.popup('palette');
  await guide.dialogs('newProject', 'newFile', 'openFolder', 'openRecent', 'goToFile', 'saveWithEncoding');
  await guide.dialogs('compare', 'renameFile', 'deleteFile', 'restoreFile', 'closeFile');
}

/** By example: how long it runs, and the label of the faculty to inspect. */
const SIGHTS: Readonly<Record<string, readonly [length: string, faculty?: string]>> = {
  Pong: ['20 s'],
  Interview: ['30 s'],
  Curiosity: ['2 s', 'explore'],
  'Sheep games': ['5 s', 'nexi_mind'],
  'Context memory': ['10 s', 'memory'],
  Concepts: ['80 s', 'mind'],
  Design: ['60 s', 'designer'],
};

async function worlds(guide: Guide): Promise<void> {
  for (const [title, [length, faculty]] of Object.entries(SIGHTS)) {
    await guide.openExample(title);
    await guide.run(length);
    await guide.show('graph');
    if (faculty !== undefined) await guide.workbench.node(faculty).dispatchEvent('click');
    await guide.panels([faculty ? 'inspector' : 'console', 'world'], title.toLowerCase().replace(' ', '-'));
  }
}

export const TOURS = new Map(Object.entries({ start, planning, learning, load, authoring, files, worlds }));
