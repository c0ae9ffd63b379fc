import { extname } from 'pathe';
import type { FocusEvent, ReactNode } from 'react';
import { useState } from 'react';
import { messageOf } from '../../protocol/rpc.ts';
import { Modal } from './modal.tsx';

interface NameFormProps {
  readonly title: string;
  readonly verb?: string;
  readonly initial?: string;
  readonly example?: string;
  readonly hint: string;
  /** If it fails, the form stays open and gives the reason. */
  readonly submit: (name: string) => Promise<void>;
  /** Further fields. */
  readonly children?: ReactNode;
}

/** Asks for the name of a file, a folder or a project. */
export function NameForm(props: NameFormProps): ReactNode {
  const { title, verb = 'Create', initial = '', example, hint, submit, children } = props;
  const [name, setName] = useState(initial);
  const [fault, setFault] = useState<string>();
  return (
    <Modal title={title}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          submit(name.trim()).catch((error: unknown) => setFault(messageOf(error)));
        }}
      >
        <input
          aria-label="Name"
          placeholder={example}
          spellCheck={false}
          autoFocus
          value={name}
          onFocus={selectStem}
          onChange={(event) => setName(event.target.value)}
        />
        <p role="status">
          {fault ? <span className="error">{`Cannot ${verb.toLowerCase()} it: ${fault}.`}</span> : hint}
        </p>
        {children}
        <div className="actions">
          <button type="submit" className="button primary" disabled={[initial, ''].includes(name.trim())}>
            {verb}
          </button>
        </div>
      </form>
    </Modal>
  );
}

/** Typing then replaces the name, and keeps its folders and its extension. */
function selectStem({ target }: FocusEvent<HTMLInputElement>): void {
  const { value } = target;
  target.setSelectionRange(value.lastIndexOf('/') + 1, value.length - extname(value).length);
}
