import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Encoding } from '../../protocol/encodings.ts';
import { ENCODING_TITLES, ENCODINGS } from '../../protocol/encodings.ts';
import type { Document } from '../workspace/workspace.ts';
import { closeDialog } from './dialogs.ts';
import { Choice, Chooser, Modal } from './modal.tsx';

interface Props {
  readonly title: string;
  readonly document: Document;
  readonly apply: (document: Document, encoding: Encoding) => Promise<void>;
}

export function EncodingPicker({ title, document, apply }: Props): ReactNode {
  const choose = (encoding: Encoding): void => {
    closeDialog();
    void apply(document, encoding);
  };
  return (
    <Modal title={title}>
      <Chooser prompt="Type an encoding">
        {ENCODINGS.map((encoding) => (
          <Choice key={encoding} value={ENCODING_TITLES[encoding]} onChoose={() => choose(encoding)}>
            <span>{ENCODING_TITLES[encoding]}</span>
            {encoding === document.format.encoding && <Check className="accent" aria-label="In use" />}
          </Choice>
        ))}
      </Chooser>
    </Modal>
  );
}
