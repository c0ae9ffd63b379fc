/** Deciding what a page gets late, so that its races show on a quick machine and no test depends on having one. */
import type { Page } from '@playwright/test';

/** Gives a function that holds back the window's calls that contain `text`, and itself gives one that lets them go. */
export async function gateTo(page: Page, text = ''): Promise<() => () => void> {
  let held: Promise<void> = Promise.resolve();
  await page.routeWebSocket(/./, (window) => {
    const host = window.connectToServer();
    window.onMessage(async (message) => {
      if (message.includes(text)) await held;
      host.send(message);
    });
  });
  return () => {
    let release: () => void;
    held = new Promise((resolve) => (release = resolve));
    return release!;
  };
}

/** No frame's callbacks run until the function that this gives is called. It resolves once they and their timers have. */
export async function holdFrames(page: Page): Promise<() => Promise<void>> {
  const release = await page.evaluateHandle(() => {
    const request = requestAnimationFrame;
    const held: FrameRequestCallback[] = [];
    window.requestAnimationFrame = (callback) => -held.push(callback);
    return () => {
      window.requestAnimationFrame = request;
      for (const callback of held) request(callback);
      return new Promise<void>((resolve) => request(() => setTimeout(resolve)));
    };
  });
  return () => release.evaluate((go) => go());
}

/** The worker hears of nothing that `work` does until all of it is done. */
export async function aheadOfWorker(page: Page, work: () => Promise<void>): Promise<void> {
  const release = await page.evaluateHandle(() => {
    const post = Reflect.get(Worker.prototype, 'postMessage');
    const held: (() => void)[] = [];
    Worker.prototype.postMessage = function (message) {
      held.push(() => post.call(this, message));
    };
    return () => {
      Worker.prototype.postMessage = post;
      for (const send of held) send();
    };
  });
  await work();
  await release.evaluate((go) => go());
}

/** `work` takes no time by the page's clock. */
export async function inNoTime(page: Page, work: () => Promise<void>): Promise<void> {
  await page.evaluate(() => {
    const now = performance.now();
    performance.now = () => now;
  });
  await work();
  await page.evaluate(() => Reflect.deleteProperty(performance, 'now'));
}

/** Frames, and messages to the host and the worker, come up to `mostMs` late, each kind in its order. */
export async function addLag(page: Page, mostMs: number): Promise<void> {
  await page.addInitScript((most) => {
    const queue = () => {
      const jobs: (() => void)[] = [];
      let last: Promise<unknown> = Promise.resolve();
      let isLeaving = false;
      // What a page has sent arrives even if the page then goes.
      addEventListener('beforeunload', () => {
        isLeaving = true;
        for (const job of jobs.splice(0)) job();
      });
      return (job: () => void) => {
        if (isLeaving) return job();
        jobs.push(job);
        const due = new Promise((resolve) => setTimeout(resolve, Math.random() ** 3 * most));
        last = Promise.all([last, due])
          .then(() => jobs.shift()?.())
          .catch(reportError);
      };
    };
    const delay = (owner: object, method: string) => {
      const [real, later] = [Reflect.get(owner, method), queue()];
      Reflect.set(owner, method, function (this: object, ...args: unknown[]) {
        later(() => real.apply(this, args));
      });
    };
    delay(WebSocket.prototype, 'send');
    delay(Worker.prototype, 'postMessage');

    const [request, later, wanted] = [requestAnimationFrame, queue(), new Set<number>()];
    let requests = 0;
    window.cancelAnimationFrame = (id) => void wanted.delete(id);
    window.requestAnimationFrame = (callback) => {
      const id = ++requests;
      wanted.add(id);
      later(() => request((now) => wanted.delete(id) && callback(now)));
      return id;
    };
  }, mostMs);
}
