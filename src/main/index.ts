import { app } from 'electron';
import { declareAppScheme, serveAppScheme } from './app-scheme.ts';
import { openWindow } from './window.ts';

declareAppScheme();
app.on('window-all-closed', () => app.quit());

// A top-level await of this promise would deadlock.
void app.whenReady().then(() => {
  serveAppScheme();
  return openWindow();
});
