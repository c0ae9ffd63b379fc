import { noop } from 'es-toolkit';
import type { ReactNode } from 'react';
import { closeDialog } from './dialogs.ts';
import { Modal } from './modal.tsx';

interface Props {
  readonly title: string;
  /** By their titles. The first is the main one. Each closes the dialog, as the refusal after them does. */
  readonly answers: Readonly<Record<string, () => unknown>>;
  readonly refusal?: string;
  readonly className?: string;
  readonly children: ReactNode;
}

export function Question({ title, answers, refusal = 'Cancel', className, children }: Props): ReactNode {
  return (
    <Modal title={title} className={className}>
      {children}
      <div className="actions">
        {Object.entries({ ...answers, [refusal]: noop }).map(([answer, act], index) => (
          <button
            key={answer}
            type="button"
            autoFocus={index === 0}
            className={`button ${index === 0 ? 'primary' : 'outlined'}`}
            onClick={() => {
              closeDialog();
              act();
            }}
          >
            {answer}
          </button>
        ))}
      </div>
    </Modal>
  );
}
