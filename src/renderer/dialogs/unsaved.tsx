import { basename } from 'pathe';
import type { ReactNode } from 'react';
import type { TextModel } from '../editor/monaco.ts';
import { discard, save } from '../workspace/documents.ts';
import { documentOf } from '../workspace/workspace.ts';
import { showDialog } from './dialogs.ts';
import { Question } from './question.tsx';

/** Asks first if the file holds text that is nowhere else. */
export function closeFile(model: TextModel): void {
  const document = documentOf(model);
  if (document?.dirty || document?.disk === 'deleted') showDialog(<Unsaved model={model} />);
  else discard(model);
}

function Unsaved({ model }: { model: TextModel }): ReactNode {
  const saveAndClose = async (): Promise<void> => {
    // Text typed while the save was under way keeps the file open.
    if ((await save(model)) && !documentOf(model)?.dirty) discard(model);
  };
  return (
    <Question
      title={`Save ${basename(documentOf(model)?.path ?? '')} before closing it?`}
      answers={{ Save: saveAndClose, 'Don’t save': () => discard(model) }}
    >
      <p>Text that is not saved will be lost.</p>
    </Question>
  );
}
