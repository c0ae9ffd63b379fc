/** A run process under `masterplan serve`. */
import { serveRun } from './driver.ts';

// A run must not outlive a host that was killed.
process.once('disconnect', () => process.exit());
// A message that is on its way at that moment fails first.
process.once('error', () => process.exit());

serveRun({
  post: (message) => process.send?.(message),
  onMessage: (listener) => process.on('message', listener),
  onClose: (listener) => process.once('disconnect', listener),
});
