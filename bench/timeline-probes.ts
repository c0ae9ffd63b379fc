/** Stopwatches for the timeline that run inside the page, so that driving the browser is not counted. */
import type { Page } from '@playwright/test';

/** A seek is over once nothing has been asked or answered for this long. */
const QUIET_MS = 300;
const PAN_FRAMES = 150;
const PAN_PX = 20;

/**
 * Must come before the page loads. From then on the page hears of each question about a recording, and its answer.
 * The body's `data-events` is how many events the recording has.
 */
export async function watchQueries(page: Page): Promise<void> {
  await page.addInitScript(`{
    const open = new Set();
    const tell = () => dispatchEvent(new CustomEvent('queries', { detail: open.size }));
    const idOf = (data) => /"i":"([^"]+)"/.exec(data)?.[1];
    WebSocket = class extends WebSocket {
      constructor(...given) {
        super(...given);
        this.addEventListener('message', ({ data }) => {
          if (open.delete(idOf(data))) return tell();
          document.body.dataset.events = /"endSeq":(\\d+)/.exec(data)?.[1] ?? document.body.dataset.events;
        });
      }
      send(data) {
        if (data.includes('"queryRecording"')) open.add(idOf(data)), tell();
        super.send(data);
      }
    };
  }`);
}

/** From the end of a click to the frame after the last answer that any panel asked for. */
export async function timeSeek(page: Page, x: number, y: number): Promise<number> {
  const watch = await page.evaluateHandle(
    (quietMs) => ({
      time: new Promise<Event>((resolve) => addEventListener('pointerup', resolve, { capture: true, once: true })).then(
        async ({ timeStamp }) => {
          const seen = { waiting: 0, shownMs: 0 };
          const done = new AbortController();
          addEventListener(
            'queries',
            (event) => {
              seen.waiting = event instanceof CustomEvent ? Number(event.detail) : 0;
              // React renders in a task of its own, which comes before this one.
              setTimeout(() => requestAnimationFrame(() => setTimeout(() => (seen.shownMs = performance.now()))));
            },
            done,
          );
          do await new Promise((resolve) => setTimeout(resolve, quietMs));
          while (seen.waiting > 0 || performance.now() - seen.shownMs < quietMs);
          done.abort();
          if (seen.shownMs === 0) throw new Error('The click set off no query.');
          return seen.shownMs - timeStamp;
        },
      ),
    }),
    QUIET_MS,
  );
  await page.mouse.click(x, y);
  return watch.evaluate(({ time }) => time);
}

/** Turns the wheel sideways once in each frame, there and back. Gives the time between any two frames. */
export function timePan(page: Page): Promise<number[]> {
  return page.locator('.timeline-surface').evaluate(
    async (surface, [frames, deltaX]) => {
      const times: number[] = [];
      for (let last = await new Promise(requestAnimationFrame); times.length < frames;) {
        const wheel = { deltaX: times.length < frames / 2 ? deltaX : -deltaX, cancelable: true };
        surface.dispatchEvent(new WheelEvent('wheel', wheel));
        const now = await new Promise(requestAnimationFrame);
        times.push(now - last);
        last = now;
      }
      return times;
    },
    [PAN_FRAMES, PAN_PX] as const,
  );
}
