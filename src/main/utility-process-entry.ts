/** A run process of the desktop app. Electron ends it with the app. */
import { serveRun } from '../host/runs/driver.ts';

// A utility process would only warn, and leave the window waiting.
process.on('unhandledRejection', (reason) => {
  console.error(reason);
  process.exit(1);
});

serveRun({
  post: (message) => process.parentPort.postMessage(message),
  onMessage: (listener) => process.parentPort.on('message', (event) => listener(event.data)),
  onClose: () => undefined,
});
