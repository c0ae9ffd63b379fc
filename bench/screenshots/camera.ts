/** Takes one state of the window in both themes at both sizes, and says what is wrong with it. */
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { seriousViolationsIn } from '../../test/e2e/accessible.ts';

export const SMALL = { width: 1280, height: 720 };
const LARGE = { width: 1920, height: 1080 };
/** Each step changes one thing, and the last is next to the first. */
const ROUND = [
  ['light', SMALL],
  ['dark', SMALL],
  ['dark', LARGE],
  ['light', LARGE],
] as const;
/** Long enough for the dock to share out a new size, and for the panels to ask the recording again. */
const SETTLE_MS = 400;

/** Axe looks only within `subject`, a selector. Gives the faults. */
export async function photograph(page: Page, folder: string, name: string, subject: string): Promise<string[]> {
  const faults: string[] = [];
  for (const [colorScheme, size] of ROUND) {
    const file = `${name}.${size.width}.${colorScheme}.png`;
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(size);
    await page.waitForTimeout(SETTLE_MS);
    const violations = await seriousViolationsIn(page, subject);
    await page.screenshot({ path: join(folder, file) });
    faults.push(...[...violations, ...(await page.evaluate(overflows))].map((fault) => `${file}: ${fault}`));
  }
  await page.setViewportSize(SMALL);
  return faults;
}

/** Runs in the page. These boxes never scroll, so what sticks out of them cannot be reached. */
function overflows(): string[] {
  const boxes = 'html, .toolbar, .status-bar, .dv-content-container, .dialog, .menu';
  return [...document.querySelectorAll(boxes)].flatMap((box) => {
    const { left, top, right, bottom } = box.getBoundingClientRect();
    // A column that has given way to Help.
    if (right - left < 1) return [];
    const outside = Math.max(-left, -top, right - innerWidth, bottom - innerHeight);
    const excess = Math.round(Math.max(outside, box.scrollWidth - box.clientWidth));
    return excess > 1 ? [`overflow of ${excess} px: ${box.outerHTML.slice(0, 200)}`] : [];
  });
}
