import { app } from 'electron';
import { declareAppScheme, serveAppScheme } from './app-scheme.ts';
import { confineContents, confineSession } from './confinement.ts';
import { pathsAmong, pathsSentIn } from './opening.ts';
import { Workbench } from './window.ts';

const paths = pathsAmong(process.argv.slice(1), app.isPackaged);

// Chromium reorders the arguments that `second-instance` gets, so the paths travel as data.
if (app.requestSingleInstanceLock({ paths })) start();
else app.quit();

function start(): void {
  declareAppScheme();
  app.on('web-contents-created', (_event, contents) => confineContents(contents));
  app.on('window-all-closed', () => app.quit());

  // A top-level await of this promise would deadlock.
  const workbench = app.whenReady().then(() => {
    serveAppScheme();
    confineSession();
    return new Workbench();
  });
  const open = (named: readonly string[]): void => void workbench.then((ready) => ready.open(named));
  open(paths);
  app.on('second-instance', (_event, _argv, _folder, data) => open(pathsSentIn(data)));
  // On macOS this comes before the app is ready, if the file is why it started.
  app.on('open-file', (event, path) => {
    event.preventDefault();
    open([path]);
  });
}
