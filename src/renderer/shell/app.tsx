import './shell.css';
import type { ReactNode } from 'react';
import { useDialog } from '../dialogs/dialogs.ts';
import { HelpPane } from '../help/help-pane.tsx';
import { PastRunBanner } from '../recording/past-run-banner.tsx';
import { Welcome } from '../welcome/welcome.tsx';
import { useWorkspace } from '../workspace/workspace.ts';
import { ConnectionBanner } from './connection-banner.tsx';
import { Dock } from './dock.tsx';
import { NoticeList } from './notice-list.tsx';
import { StatusBar } from './status-bar.tsx';
import { Toolbar } from './toolbar.tsx';

export function App(): ReactNode {
  const hasProject = useWorkspace((workspace) => workspace.folder !== null);
  return (
    <div className="app">
      <Toolbar />
      <ConnectionBanner />
      <PastRunBanner />
      <div className="app-body">
        <main>{hasProject ? <Dock /> : <Welcome />}</main>
        <HelpPane />
      </div>
      {hasProject && <StatusBar />}
      <OpenDialog />
      <NoticeList />
    </div>
  );
}

function OpenDialog(): ReactNode {
  return useDialog(({ open }) => open);
}
