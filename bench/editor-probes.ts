/** Stopwatches that run inside the page, from a key's own time stamp, so that driving the browser is not counted. */
import type { Page } from '@playwright/test';

/** Long enough for the work that an earlier key set off to be over. */
const REST_MS = 900;
const GIVE_UP_MS = 60_000;
const KEY_INTERVAL_MS = 80;
/** After each word: long enough for a check to start, so that its results arrive among the next keys. */
const WORD_PAUSE_MS = 200;

export interface Sight {
  readonly selector: string;
  /** A pattern that its text must match too. */
  readonly text?: string;
  readonly isShown?: boolean;
}

/** From a key to the first frame in which something that matches `selector` is, or is no longer, in view. */
export async function timeKey(page: Page, key: string, selector: string, isShown: boolean): Promise<number> {
  return (await timeAction(page, () => page.keyboard.press(key), { selector, isShown })).ms;
}

/** The same from the first key or click of any action. `stallMs` is the longest that the window drew nothing meanwhile. */
export async function timeAction(
  page: Page,
  act: () => Promise<unknown>,
  { selector, text = '', isShown = true }: Sight,
): Promise<{ ms: number; stallMs: number }> {
  await page.waitForTimeout(REST_MS);
  const watch = await page.evaluateHandle(
    ([sought, pattern, wanted, limitMs]) => ({
      time: new Promise<Event>((resolve) => {
        for (const type of ['keydown', 'pointerdown']) addEventListener(type, resolve, { capture: true, once: true });
      }).then(async ({ timeStamp }) => {
        for (let [lastMs, stallMs] = [timeStamp, 0]; ;) {
          const isThere = [...document.querySelectorAll(sought)].some(
            (each) => each.checkVisibility({ visibilityProperty: true }) && new RegExp(pattern).test(each.textContent),
          );
          stallMs = Math.max(stallMs, performance.now() - lastMs);
          lastMs = performance.now();
          if (isThere === wanted) return { ms: lastMs - timeStamp, stallMs };
          if (lastMs - timeStamp > limitMs) throw new Error(`Waited in vain for a change in ${sought}.`);
          // Just after a frame, since the editor draws during it.
          await new Promise((resolve) =>
            requestAnimationFrame(() => void scheduler.postTask(() => resolve(0), { priority: 'user-blocking' })),
          );
        }
      }),
    }),
    [selector, text, isShown, GIVE_UP_MS] as const,
  );
  await act();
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
