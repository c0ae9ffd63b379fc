import type { ReactNode } from 'react';
import { useState } from 'react';
import { MILLISECOND_US } from '../../engine/terms/time.ts';
import { timeWords } from '../../engine/trace/fact-words.ts';
import { parseLength } from '../run/run-length.ts';
import { useRun } from '../run/run.ts';
import { proceed } from '../run/steering.ts';
import { closeDialog } from './dialogs.ts';
import { Modal } from './modal.tsx';

export function RunUntil(): ReactNode {
  const [text, setText] = useState('');
  const [fault, setFault] = useState<string>();
  const submit = (): void => {
    const { status, nowUs, lengthUs } = useRun.getState();
    const untilUs = (parseLength(text) ?? NaN) * MILLISECOND_US;
    if (Number.isNaN(untilUs)) return setFault('Give a number and ms, s, min or h, as in 500 ms.');
    if (status === 'running' && (untilUs < nowUs || untilUs > lengthUs)) {
      return setFault(`This run is at ${timeWords(nowUs)}, and ends at ${timeWords(lengthUs)}. Give a time between.`);
    }
    closeDialog();
    void proceed({ kind: 'resume', untilUs });
  };
  return (
    <Modal title="Run until">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          submit();
        }}
      >
        <input
          aria-label="Time"
          placeholder="500 ms"
          spellCheck={false}
          autoFocus
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <p role="status">
          {fault ? (
            <span className="error">{fault}</span>
          ) : (
            'The run pauses once all is done up to this time of the agent.'
          )}
        </p>
        <div className="actions">
          <button type="submit" className="button primary">
            Go
          </button>
        </div>
      </form>
    </Modal>
  );
}
