/** Stopwatches that run inside the page, from a key's own time stamp, so that driving the browser is not counted. */
import type { Page } from '@playwright/test';

/** Long enough for the work that an earlier key set off to be over. */
const REST_MS = 900;
const GIVE_UP_MS = 20_000;
const KEY_INTERVAL_MS = 80;
/** After each word: long enough for a check to start, so that its results arrive among the next keys. */
const WORD_PAUSE_MS = 200;

/** From a key to the first frame in which something that matches `selector` is, or is no longer, in view. */
export async function timeKey(page: Page, key: string, selector: string, isShown: boolean): Promise<number> {
  await page.waitForTimeout(REST_MS);
  const watch = await page.evaluateHandle(
    ([sought, wanted, limitMs]) => ({
      time: new Promise<KeyboardEvent>((resolve) =>
        addEventListener('keydown', resolve, { capture: true, once: true }),
      ).then(async ({ timeStamp }) => {
        while ((document.querySelector(sought)?.checkVisibility({ visibilityProperty: true }) ?? false) !== wanted) {
          if (performance.now() - timeStamp > limitMs) throw new Error(`Waited in vain for a change in ${sought}.`);
          // Just after a frame, since the editor draws during it.
          await new Promise((resolve) =>
            requestAnimationFrame(() => void scheduler.postTask(() => resolve(0), { priority: 'user-blocking' })),
          );
        }
        return performance.now() - timeStamp;
      }),
    }),
    [selector, isShown, GIVE_UP_MS] as const,
  );
  await page.keyboard.press(key);
  return watch.evaluate(({ time }) => time);
}

/** Types the lines. Gives the time from each key to the next frame, and the time between any two frames. */
export async function timeTyping(
  page: Page,
  lines: readonly string[],
): Promise<{ echoes: number[]; frames: number[] }> {
  await page.waitForTimeout(REST_MS);
  const record = await page.evaluateHandle(() => {
    const times = { echoes: new Array<number>(), frames: new Array<number>() };
    addEventListener(
      'keydown',
      ({ timeStamp }) => requestAnimationFrame(() => times.echoes.push(performance.now() - timeStamp)),
      true,
    );
    void (async () => {
      for (let last = performance.now(); ; last = performance.now()) {
        await new Promise(requestAnimationFrame);
        times.frames.push(performance.now() - last);
      }
    })();
    return times;
  });
  for (const word of lines.flatMap((line) => `\n${line}`.split(/(?= )/))) {
    await page.keyboard.type(word, { delay: KEY_INTERVAL_MS });
    await page.waitForTimeout(WORD_PAUSE_MS);
  }
  await page.waitForTimeout(REST_MS);
  return record.jsonValue();
}
