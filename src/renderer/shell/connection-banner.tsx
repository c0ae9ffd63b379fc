import { Unplug } from 'lucide-react';
import { basename } from 'pathe';
import type { ReactNode } from 'react';
import { useConnection } from '../connection/host.ts';
import { useWorkspace } from '../workspace/workspace.ts';

export function ConnectionBanner(): ReactNode {
  const isConnected = useConnection((connection) => connection.connected);
  const hasUnsaved = useWorkspace((workspace) => workspace.documents.some(({ dirty }) => dirty));
  if (isConnected) return null;
  return (
    <div className="banner" role="alert">
      <Unplug className="warning" />
      <p>The connection to the workbench&rsquo;s server is lost. Your edits stay here while it is tried again.</p>
      {hasUnsaved && (
        <button type="button" className="button outlined" onClick={downloadUnsaved}>
          Download unsaved files
        </button>
      )}
    </div>
  );
}

/** A restarted server has a new token, so this window may never connect again. */
function downloadUnsaved(): void {
  for (const { model, path } of useWorkspace.getState().documents.filter(({ dirty }) => dirty)) {
    const href = URL.createObjectURL(new Blob([model.getValue()]));
    Object.assign(document.createElement('a'), { href, download: basename(path) }).click();
    URL.revokeObjectURL(href);
  }
}
