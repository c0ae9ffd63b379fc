import type { ReactNode } from 'react';
import { useState } from 'react';
import { messageOf } from '../../protocol/rpc.ts';
import { Modal } from './modal.tsx';

interface NameFormProps {
  readonly title: string;
  readonly example: string;
  readonly hint: string;
  /** If it fails, the form stays open and gives the reason. */
  readonly create: (name: string) => Promise<void>;
}

/** Asks for the name of something to create. */
export function NameForm({ title, example, hint, create }: NameFormProps): ReactNode {
  const [name, setName] = useState('');
  const [fault, setFault] = useState<string>();
  return (
    <Modal title={title}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          create(name.trim()).catch((error: unknown) => setFault(messageOf(error)));
        }}
      >
        <input
          aria-label="Name"
          placeholder={example}
          spellCheck={false}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        <p role="status">{fault ? <span className="error">Cannot create it: {fault}.</span> : hint}</p>
        <div className="actions">
          <button type="submit" className="button primary" disabled={name.trim() === ''}>
            Create
          </button>
        </div>
      </form>
    </Modal>
  );
}
