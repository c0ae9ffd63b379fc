import type { ReactNode } from 'react';
import { useRef, useState } from 'react';
import { create } from 'zustand';
import { MILLISECOND_US } from '../../engine/terms/time.ts';
import type { Fault } from '../../engine/trace/change.ts';
import { messageOf } from '../../protocol/rpc.ts';
import { parseLength } from '../run/run-length.ts';
import { changeRun } from '../run/steering.ts';
import { Alternatives } from './alternatives.tsx';
import { closeDialog } from './dialogs.ts';
import { Modal } from './modal.tsx';

/** A goal needs time for a command and for its effect. */
const KINDS = {
  fact: { title: 'Fact', description: 'Comes in through stdin, as if it had been sensed', length: '100 ms' },
  goal: { title: 'Goal', description: 'Is set in primary. The name of a drive raises that drive', length: '300 ms' },
  command: { title: 'Command', description: 'Is given to the world, in the agent’s place', length: '' },
} as const;

const COMMAND = /^\s*\(cmd\s/;

interface Form {
  readonly as: keyof typeof KINDS;
  readonly text: string;
  readonly negated: boolean;
  /** Null until the user types one. */
  readonly length: string | null;
}

/** It outlasts the dialog, since one tends to inject much the same again. */
const useForm = create<Form>(() => ({ as: 'fact', text: '', negated: false, length: null }));

/** Gives what is wrong, if anything is. */
async function inject({ as, text, negated, length }: Form): Promise<Fault | undefined> {
  const forUs = (parseLength(length ?? KINDS[as].length) ?? 0) * MILLISECOND_US;
  try {
    const result = await changeRun(
      as === 'command' ? { kind: 'act', command: text } : { kind: 'inject', as, text, negated, forUs },
    );
    return result.status === 'refused' ? result.faults[0] : result.skipped[0];
  } catch (error) {
    return { message: messageOf(error) };
  }
}

/** A text that has just become a command is most likely meant to be carried out. */
function type(text: string): void {
  useForm.setState(({ as, text: before }) => {
    if (COMMAND.test(text) === COMMAND.test(before) || as === 'goal') return { text };
    return { text, as: COMMAND.test(text) ? 'command' : 'fact' };
  });
}

export function Inject(): ReactNode {
  const form = useForm();
  const [fault, setFault] = useState<Fault>();
  const field = useRef<HTMLInputElement>(null);
  const submit = async (): Promise<void> => {
    const found = await inject(form);
    if (found === undefined) return closeDialog();
    setFault(found);
    if (found.location === undefined) return;
    field.current?.focus();
    field.current?.setSelectionRange(found.location.column - 1, found.location.endColumn - 1);
  };
  return (
    <Modal title="Inject into the running agent" className="inject">
      <form
        onChange={() => setFault(undefined)}
        onSubmit={(event) => {
          event.preventDefault();
          void submit();
        }}
      >
        <input
          ref={field}
          aria-label="Replicode"
          aria-invalid={fault?.location !== undefined}
          placeholder="(mk.val door status open)"
          spellCheck={false}
          autoFocus
          value={form.text}
          onFocus={({ target }) => target.select()}
          onChange={({ target }) => type(target.value)}
        />
        <p role="status">
          {fault ? <span className="error">{fault.message}</span> : 'Use the names and macros of your Masterplan.'}
        </p>
        <Options {...form} />
      </form>
    </Modal>
  );
}

function Options({ as, negated, length }: Form): ReactNode {
  return (
    <>
      <Alternatives
        label="Inject as"
        names={['fact', 'goal', 'command']}
        about={(kind) => KINDS[kind]}
        value={as}
        onChange={(kind) => useForm.setState({ as: kind })}
      />
      <div className="actions">
        {as !== 'command' && (
          <>
            <label>
              {as === 'fact' ? 'Holds for' : 'To be met within'}
              <input
                value={length ?? KINDS[as].length}
                onChange={({ target }) => useForm.setState({ length: target.value })}
              />
            </label>
            <label>
              <input type="checkbox" checked={negated} onChange={() => useForm.setState({ negated: !negated })} />
              Negated
            </label>
          </>
        )}
        <span className="spacer" />
        <button type="submit" className="button primary">
          Inject
        </button>
      </div>
    </>
  );
}
