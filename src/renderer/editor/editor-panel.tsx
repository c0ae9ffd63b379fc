import './editor.css';
import { FilePlus, Search, TriangleAlert } from 'lucide-react';
import { basename } from 'pathe';
import type { ReactNode } from 'react';
import { CommandButton } from '../commands/command-button.tsx';
import { Empty } from '../shell/empty.tsx';
import { reread } from '../workspace/disk.ts';
import { save } from '../workspace/documents.ts';
import type { Document } from '../workspace/workspace.ts';
import { activeDocument, useWorkspace } from '../workspace/workspace.ts';
import { attachEditor } from './editor.ts';
import { FileTabs } from './file-tabs.tsx';

export function EditorPanel(): ReactNode {
  const active = useWorkspace(activeDocument);
  return (
    <div className="panel">
      {active === undefined ? <NoFile /> : <FileTabs />}
      {active?.disk && <DiskBanner document={active} />}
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

function DiskBanner({ document: { model, path, disk } }: { document: Document }): ReactNode {
  return (
    <div className="banner" role="alert">
      <TriangleAlert className="warning" />
      <p>
        {basename(path)} was {disk === 'deleted' ? 'deleted. Its text is still here.' : 'changed on disk as well.'}
      </p>
      <button type="button" className="button outlined" onClick={() => void save(model, true)}>
        {disk === 'deleted' ? 'Save it again' : 'Save mine over it'}
      </button>
      {disk === 'changed' && (
        <button type="button" className="button outlined" onClick={() => void reread(model, true)}>
          Take theirs
        </button>
      )}
    </div>
  );
}
