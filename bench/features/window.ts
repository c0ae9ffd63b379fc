/** The real window in headless Chromium, with a new server and page for each input. */
import { chromium, type Locator } from '@playwright/test';
import { BROWSER } from '../../scripts/browser.mjs';
import { Workbench } from '../../test/e2e/workbench.ts';
import { timeAction, type Sight } from '../editor-probes.ts';
import { lastNamed, RECORDING } from './inputs.ts';
import { timed, type Part, type Scene } from './timing.ts';

const PATIENCE_MS = 120_000;
const CHECKED = { selector: 'body:has(.view-line):not(:has(.checking)) footer' };
const FINISHED = { selector: '[role=status][aria-label=Run]', text: 'Finished' };
const EXPLAINED = { selector: '.panel.explain .sentence, .panel.explain h2' };

interface Hands {
  readonly workbench: Workbench;
  /** Presses a key or clicks, and tells how long it takes until the sight. */
  readonly time: (feature: string, action: string | Locator, sight: Sight) => Promise<void>;
}

function scene(play: (hands: Hands) => Promise<void>, isFirst = false): Scene {
  return async (folder, tell) => {
    const browser = await chromium.launch({ executablePath: BROWSER });
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    page.setDefaultTimeout(PATIENCE_MS);
    const workbench = new Workbench(page, folder, `${folder}-state`);
    const time: Hands['time'] = async (feature, action, sight) => {
      const act = (): Promise<void> => (typeof action === 'string' ? page.keyboard.press(action) : action.click());
      tell(feature, await timeAction(page, act, sight));
    };
    try {
      const startUp = await timed(() => workbench.start().then(() => page.getByText('Open folder').first().waitFor()));
      if (isFirst) tell('Start the server and the page', startUp);
      await page.getByRole('button', { name: 'Open folder' }).click();
      await time('Open and check the project', page.getByRole('option', { name: /^Open / }), CHECKED);
      await play({ workbench, time });
    } finally {
      await browser.close();
      await workbench.stopServer();
    }
  };
}

async function rename({ workbench: { page }, time }: Hands, name: string): Promise<void> {
  await page.locator('.monaco-editor').click();
  await page.keyboard.press('ControlOrMeta+f');
  await page.keyboard.type(`${name}:`);
  for (const key of ['Escape', 'ArrowLeft', 'F2']) await page.keyboard.press(key);
  await page.getByLabel(/^Rename input/).fill('renamed');
  await time('Rename', 'Enter', { selector: '.view-line', text: 'renamed' });
}

async function runToEnd({ workbench }: Hands): Promise<void> {
  await workbench.runStatus.getByText('Finished').waitFor();
}

export const WINDOW: Part = {
  lines: scene(async (hands) => {
    const { workbench, time } = hands;
    await time('Run shows its first event', 'F5', { selector: '.console-line' });
    await runToEnd(hands);
    await workbench.page.locator('.monaco-editor').click();
    await time('Format', 'Shift+Alt+F', { selector: '[aria-label$=unsaved]' });
    await rename(hands, lastNamed(workbench.folder, 'level'));
  }, true),
  files: scene(async (hands) => {
    await hands.time('Run to the end', 'F5', FINISHED);
    await rename(hands, 'load');
  }),
  things: scene(async (hands) => {
    const { workbench, time } = hands;
    await time('Run a world to the end', 'F5', FINISHED);
    await time('Show the world', workbench.page.getByRole('tab', { name: 'World', exact: true }), {
      selector: '.world [role=option]',
    });
    await time('Test', 'Alt+T', { selector: '[role=status][aria-label=Tests]', text: 'pass' });
  }),
  lessons: scene(async (hands) => {
    const { workbench, time } = hands;
    await time('Run and learn', 'F5', FINISHED);
    await workbench.command('Show Learned');
    await workbench.page
      .getByRole('tree', { name: /^Learned/ })
      .getByRole('treeitem')
      .first()
      .click();
    await time('Preview a promotion', workbench.page.getByRole('button', { name: /^Promote/ }).first(), {
      selector: '.differences',
      text: 'mdl',
    });
  }),
  route: scene(async (hands) => {
    const { page, folder } = hands.workbench;
    await hands.time('Run and plan', 'F5', FINISHED);
    await hands.workbench.command('Show Explain');
    await page.getByLabel('Name to ask about').fill(lastNamed(folder, 'mdl'));
    await hands.time('Why not', page.locator('.panel.explain [type=submit]'), EXPLAINED);
  }),
  recording: scene(async (hands) => {
    const { workbench, time } = hands;
    await time('Run shows its first event', 'F5', { selector: '.console-line' });
    await runToEnd(hands);
    await workbench.command('Show Timeline');
    const past = { ...FINISHED, text: 'Past run: Finished' };
    await time('Open a recording', workbench.page.getByRole('treeitem').getByText(RECORDING), past);
    await workbench.command('Show Console');
    await time('Why', workbench.consoleLines('command').last().getByRole('button', { name: /^Why/ }), EXPLAINED);
  }),
};
