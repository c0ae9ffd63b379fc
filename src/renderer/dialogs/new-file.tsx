import { extname, join } from 'pathe';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { messageOf } from '../../protocol/rpc.ts';
import { host } from '../connection/host.ts';
import { edit } from '../editor/editor.ts';
import { expand } from '../files/tree.ts';
import { ensureEditable } from '../workspace/example-copy.ts';
import { useWorkspace } from '../workspace/workspace.ts';
import { closeDialog } from './dialogs.ts';
import { Modal } from './modal.tsx';

export function NewFile(): ReactNode {
  const [name, setName] = useState('');
  const [fault, setFault] = useState<string>();
  return (
    <Modal title="New file">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          create(name.trim()).catch((error: unknown) => setFault(messageOf(error)));
        }}
      >
        <input
          aria-label="Name"
          placeholder="agent.replicode"
          spellCheck={false}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        <p role="status">
          {fault ? <span className="error">Cannot create it: {fault}.</span> : 'A name with / in it makes folders.'}
        </p>
        <div className="actions">
          <button type="submit" className="button primary" disabled={name.trim() === ''}>
            Create
          </button>
        </div>
      </form>
    </Modal>
  );
}

async function create(name: string): Promise<void> {
  if (!(await ensureEditable())) return;
  const folder = useWorkspace.getState().folder ?? '';
  const path = join(folder, extname(name) === '' ? `${name}.replicode` : name);
  if (!path.startsWith(join(folder, '/'))) throw new Error('it would be outside the open folder');
  await host().createFile(path);
  closeDialog();
  await Promise.all([expand(folder), edit(path)]);
}
