/** Reading or writing an open file in another encoding. */
import { basename } from 'pathe';
import type { Encoding, TextFormat } from '../../protocol/encodings.ts';
import { host } from '../connection/host.ts';
import type { TextModel } from '../editor/monaco.ts';
import { attempt } from '../shell/notices.ts';
import { save } from './documents.ts';
import { inTurn } from './turns.ts';
import type { Document } from './workspace.ts';
import { documentOf, inStepWith, updateDocument } from './workspace.ts';

export async function reopenWithEncoding({ model, path }: Document, encoding: Encoding): Promise<void> {
  const reopen = async (): Promise<void> => {
    checkSaved(model);
    const file = await host().reopenFile(path, encoding);
    checkSaved(model);
    // This empties the undo stack, whose texts would mean other bytes now.
    model.setValue(file.text);
    updateDocument(model, inStepWith(model, file));
  };
  await attempt(`Cannot reopen ${basename(path)}`, inTurn(reopen));
}

function checkSaved(model: TextModel): void {
  if (documentOf(model)?.dirty) throw new Error('it has unsaved text. Save or undo that first');
}

/** UTF-16 is written with a byte order mark, since few programs recognise it without one. */
export async function saveWithEncoding({ model, format }: Document, encoding: Encoding): Promise<void> {
  const converted: TextFormat = { encoding, hasBom: encoding.startsWith('utf16') };
  await save(model, { format: encoding === format.encoding ? format : converted });
}
