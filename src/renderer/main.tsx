import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import './styles/theme.css';
import './styles/controls.css';
import { createRoot } from 'react-dom/client';
import type { WindowApi } from '../protocol/contract.ts';
import { followEdits, sourceChanged, sourcesUnknown } from './analysis/analysis.ts';
import { keepBreakpoints } from './breakpoints/breakpoints.ts';
import { showBreakpointsInEditor } from './breakpoints/gutter.ts';
import { execute, listenForShortcuts } from './commands/commands.ts';
import { receiveOutcome } from './comparison/comparison.ts';
import { connectToHost, host } from './connection/host.ts';
import { loadEnvironment } from './connection/environment.ts';
import { provideReplicode } from './editor/language/providers.ts';
import { showProblemsInEditor } from './editor/markers.ts';
import { folderChanged, refreshTree } from './files/tree.ts';
import { connectRecordings, reopenRecordings, showRecording } from './recording/recording.ts';
import { receiveBatch } from './run/run.ts';
import { keepRunInformed } from './run/steering.ts';
import { offerSchemaHelp } from './settings/schema-help.ts';
import { App } from './shell/app.tsx';
import { watchFocus } from './shell/focus.ts';
import { attempt } from './shell/notices.ts';
import { restoreTheme } from './shell/theme.ts';
import { receiveTestProgress } from './tests/tests.ts';
import { followDisk } from './workspace/disk.ts';
import { guardUnload, keepEdits, resumeDrafts } from './workspace/drafts.ts';
import { openWhenReady, startOpening } from './workspace/opening.ts';
import { restoreProject } from './workspace/project.ts';

const windowApi: WindowApi = {
  runProgress: receiveBatch,
  recordingStarted: (path) => void showRecording(path),
  testProgress: receiveTestProgress,
  runCompared: receiveOutcome,
  execute,
  keepEdits,
  open: openWhenReady,
  pathChanged(path) {
    folderChanged(path);
    sourceChanged(path);
    void followDisk(path);
  },
};

/** Anything may have happened on disk while the connection was down, and the new session watches nothing yet. */
function catchUp(): void {
  void resumeDrafts();
  void followDisk();
  refreshTree();
  sourcesUnknown();
  reopenRecordings();
}

connectRecordings(host);
await connectToHost(windowApi, catchUp);
await attempt('Cannot load the examples and preferences', loadEnvironment());
restoreTheme();
followEdits();
showProblemsInEditor();
keepBreakpoints();
showBreakpointsInEditor();
keepRunInformed();
provideReplicode();
offerSchemaHelp();
guardUnload();
watchFocus();
listenForShortcuts();
// Monaco measures its font once, when the first editor is made.
await Promise.all([restoreProject(), document.fonts.load('13px "JetBrains Mono Variable"')]);
createRoot(document.querySelector('#root') ?? document.body).render(<App />);
startOpening();
