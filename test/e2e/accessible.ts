import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Page } from '@playwright/test';
import { expect } from '@playwright/test';
import type Axe from 'axe-core';

declare const axe: typeof Axe;

const SOURCE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/** Axe is loaded once for each page, and describes only what fails. The window has no frames for it to enter. */
export async function violationsIn(page: Page, selector?: string): Promise<{ impact: unknown; where: string }[]> {
  if (await page.evaluate(() => typeof axe === 'undefined')) await page.evaluate(`${SOURCE};undefined`);
  return page.evaluate(async (within) => {
    // Colours are judged as they end up, not halfway through a fade.
    await new Promise(requestAnimationFrame);
    for (const each of document.getAnimations())
      if (each.effect?.getComputedTiming().endTime !== Infinity) each.finish();
    const { violations } = await axe.run(within ?? document, { resultTypes: ['violations'], selectors: false });
    return violations.flatMap(({ id, impact, nodes }) =>
      nodes.map(({ html }) => ({ impact, where: `${id}: ${html}` })),
    );
  }, selector);
}

export async function seriousViolationsIn(page: Page, selector?: string): Promise<string[]> {
  const violations = await violationsIn(page, selector);
  return violations.filter(({ impact }) => impact === 'serious' || impact === 'critical').map(({ where }) => where);
}

export async function expectAccessible(page: Page): Promise<void> {
  expect(await seriousViolationsIn(page)).toEqual([]);
}
