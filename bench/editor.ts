/** Times the editor in the real window. docs/performance.md gives the method. */
import type { Page } from '@playwright/test';
import { PAUSE_IN_TYPING_MS } from '../src/engine/analysis/editor/pause.ts';
import type { Workbench } from '../test/e2e/workbench.ts';
import { timeKey, timeTyping } from './editor-probes.ts';
import { timeWindow, type Timings } from './window.ts';
import { writeWorkload } from './workloads/write-workload.ts';

const SIZES = [5000, 50_000];
const WARM_UP = 3;
const ROUNDS = 20;
const ERROR = '.squiggly-error';
const SUGGESTION = '.suggest-widget .monaco-list-row';
const TYPED = ['extra:(mk.val self position 12 1) |[]', 'more:(fact extra 0s:0ms:0us GIGASEC 1 1) |[]'];

/** The cursor goes to a new line in the middle of the file, with the Problems panel in view. */
async function open(workbench: Workbench, lines: number): Promise<void> {
  const { page } = workbench;
  writeWorkload(workbench.folder, 'compile', lines, 1);
  const source = workbench.read('seed.replicode').split('\n');
  await workbench.start();
  await workbench.openFolder();
  await workbench.openFile('seed.replicode');
  await page.keyboard.press('ControlOrMeta+Shift+M');
  await page.locator('.react-flow__node').first().waitFor();
  const unit = source.findIndex((line, index) => index > source.length / 2 && line.startsWith('; Unit'));
  await page.locator('.monaco-editor').click();
  await page.keyboard.press('Control+g');
  await page.keyboard.type(`${unit + 1}\n`);
  await page.keyboard.press('Enter');
  await page.keyboard.press('ArrowUp');
  await page.keyboard.insertText('(val 1 1) |[]');
  for (let step = 0; step < ' 1) |[]'.length; step++) await page.keyboard.press('ArrowLeft');
}

/** `1` becomes `1x`, which is an error, and `1` again. Then it gives way to the first letter of a name. */
async function timeKeys(page: Page): Promise<Timings> {
  const [appears, goes, completes]: [number[], number[], number[]] = [[], [], []];
  for (let round = -WARM_UP; round < ROUNDS; round++) {
    appears.push((await timeKey(page, 'x', ERROR, true)) - PAUSE_IN_TYPING_MS);
    goes.push((await timeKey(page, 'Backspace', ERROR, false)) - PAUSE_IN_TYPING_MS);
    await page.keyboard.press('Backspace');
    completes.push(await timeKey(page, 'i', SUGGESTION, true));
    for (const key of ['Escape', 'Backspace', '1']) await page.keyboard.press(key);
    await page.locator(ERROR).waitFor({ state: 'detached' });
  }
  return {
    'An error appears, after the pause': appears.slice(WARM_UP),
    'It goes, and lint has run, after the pause': goes.slice(WARM_UP),
    'Completion opens': completes.slice(WARM_UP),
  };
}

async function timeEditor(workbench: Workbench, lines: number): Promise<Timings> {
  const { page } = workbench;
  await open(workbench, lines);
  const keys = await timeKeys(page);
  await page.keyboard.press('End');
  const { echoes, frames } = await timeTyping(page, TYPED);
  return { ...keys, 'Typing: a key reaches the screen': echoes, 'Typing: from frame to frame': frames };
}

await timeWindow('Lines', SIZES, timeEditor);
