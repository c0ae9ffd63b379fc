import { basename } from 'pathe';
import type { ReactNode } from 'react';
import type { TextModel } from '../editor/monaco.ts';
import { discard, save } from '../workspace/documents.ts';
import { documentOf } from '../workspace/workspace.ts';
import { closeDialog } from './dialogs.ts';
import { Modal } from './modal.tsx';

export function Unsaved({ model }: { model: TextModel }): ReactNode {
  const close = async (saveFirst: boolean): Promise<void> => {
    closeDialog();
    // Text typed while the save was under way keeps the file open.
    if (!saveFirst || ((await save(model)) && !documentOf(model)?.dirty)) discard(model);
  };
  return (
    <Modal title={`Save ${basename(documentOf(model)?.path ?? '')} before closing it?`}>
      <p>Text that is not saved will be lost.</p>
      <div className="actions">
        <button type="button" className="button primary" onClick={() => void close(true)}>
          Save
        </button>
        <button type="button" className="button outlined" onClick={() => void close(false)}>
          Don&rsquo;t save
        </button>
        <button type="button" className="button outlined" onClick={closeDialog}>
          Cancel
        </button>
      </div>
    </Modal>
  );
}
