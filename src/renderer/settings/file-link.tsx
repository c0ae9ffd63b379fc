import type { ReactNode } from 'react';
import { edit } from '../editor/editor.ts';
import { shortPath } from '../workspace/workspace.ts';

export function FileLink({ path }: { path: string }): ReactNode {
  return (
    <button type="button" className="link" onClick={() => void edit(path)}>
      {shortPath(path)}
    </button>
  );
}
