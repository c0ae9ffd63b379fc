/** What an author does in the graph, with a real pointer. */
import { expect, type Locator, type Page } from '@playwright/test';

/** Drags a line from the handle of one card onto another, and holds it there. */
export async function pointAt(page: Page, source: Locator, target: Locator): Promise<void> {
  await source.locator('.handle').hover();
  await page.mouse.down();
  const { x, y, width, height } = (await target.boundingBox())!;
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 3 });
}

export async function connect(page: Page, source: Locator, target: Locator): Promise<void> {
  await pointAt(page, source, target);
  await expect(target.locator('.card')).toHaveAttribute('data-line', 'possible');
  await page.mouse.up();
}

/** Fills in the open form by its labels, and submits it. */
export async function fillForm(page: Page, fields: Record<string, string>): Promise<void> {
  const form = page.getByRole('dialog');
  for (const [label, text] of Object.entries(fields)) await form.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press('Enter');
  await expect(form).toHaveCount(0);
}
