import './editor.css';
import { FilePlus, Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { CommandButton } from '../commands/command-button.tsx';
import { FileBanners } from '../files/file-banners.tsx';
import { Empty } from '../shell/empty.tsx';
import { activeDocument, useWorkspace } from '../workspace/workspace.ts';
import { attachEditor } from './editor.ts';
import { FileTabs } from './file-tabs.tsx';

export function EditorPanel(): ReactNode {
  const active = useWorkspace(activeDocument);
  return (
    <div className="panel">
      {active === undefined ? <NoFile /> : <FileTabs />}
      {active && <FileBanners document={active} />}
      <div ref={attachEditor} className="editor-place" hidden={active === undefined} />
    </div>
  );
}

function NoFile(): ReactNode {
  return (
    <Empty
      actions={
        <>
          <CommandButton command="goToFile" icon={Search} className="outlined">
            Go to file
          </CommandButton>
          <CommandButton command="newFile" icon={FilePlus} className="outlined">
            New file
          </CommandButton>
        </>
      }
    >
      Choose a file on the left, or start a new Masterplan.
    </Empty>
  );
}
