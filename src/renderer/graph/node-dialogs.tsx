/** Renaming, moving and deleting the selection. */
import type { ReactNode } from 'react';
import type { Dependent } from '../../engine/analysis/authoring/delete.ts';
import type { Ref } from '../../engine/analysis/authoring/gesture.ts';
import { askOfSeed } from '../analysis/ask.ts';
import { closeDialog, showDialog } from '../dialogs/dialogs.ts';
import { Choice, Chooser, Modal } from '../dialogs/modal.tsx';
import { Question } from '../dialogs/question.tsx';
import { placeName } from '../editor/place-link.tsx';
import { useVocabulary } from '../inspector/completing.tsx';
import { notify } from '../shell/notices.ts';
import { countOf } from '../shell/words.ts';
import { showForm } from './forms.tsx';
import { NO_MASTERPLAN, performOrSay } from './perform.ts';

export interface Subject {
  readonly target: Ref;
  readonly name: string;
}

const MOST_LISTED = 100;

export function askToRename({ target, name }: Subject): void {
  const initial = typeof target === 'string' ? name : '';
  showForm({
    title: `Rename ${name}`,
    verb: 'Rename',
    form: {
      hint: 'It is renamed wherever it is used, in every file.',
      questions: [{ label: 'Name', example: name, initial }],
      gesture: (answers) => ({ kind: 'rename', target, name: answers.text('Name') }),
    },
  });
}

export function askToMove(subject: Subject): void {
  showDialog(<Move {...subject} />);
}

function Move({ target, name }: Subject): ReactNode {
  const groups = useVocabulary()
    ?.filter(({ kind }) => kind === 'group')
    .toReversed();
  const move = (group: string): void => {
    closeDialog();
    void performOrSay({ kind: 'move', target, group });
  };
  return (
    <Modal title={`Move ${name} to a group`}>
      <Chooser prompt="Group" nothing="There is no such group. New Group makes one." isLoading={!groups}>
        {groups?.map(({ name: group }) => (
          <Choice key={group} value={group} onChoose={() => move(group)}>
            <span>{group}</span>
          </Choice>
        ))}
      </Chooser>
    </Modal>
  );
}

/** What nothing depends on goes at once: it can be undone. */
export async function askToDelete(subject: Subject): Promise<void> {
  const preview = (await askOfSeed('previewDelete', subject.target)) ?? { refusal: NO_MASTERPLAN };
  if ('refusal' in preview) notify('info', preview.refusal);
  else if (preview.dependents.length === 0) await performOrSay({ kind: 'delete', target: subject.target });
  else showDialog(<Delete {...subject} dependents={preview.dependents} />);
}

function Delete({ target, name, dependents }: Subject & { dependents: readonly Dependent[] }): ReactNode {
  const answers = {
    [`Delete all ${dependents.length + 1}`]: () => performOrSay({ kind: 'delete', target, dependents: 'delete' }),
    'Delete only this': () => performOrSay({ kind: 'delete', target, dependents: 'keep' }),
  };
  return (
    <Question title={`Delete ${name}`} className="gesture-form" answers={answers}>
      <p>{countOf(dependents.length, 'definition')} would not compile without it:</p>
      <ul className="dependents" aria-label="Depends on it" tabIndex={0}>
        {dependents.slice(0, MOST_LISTED).map(({ name: label, kind, location }) => (
          <li key={placeName(location)}>
            <b>{label}</b> {kind} <small>{placeName(location)}</small>
          </li>
        ))}
        {dependents.length > MOST_LISTED && <li>and {dependents.length - MOST_LISTED} more</li>}
      </ul>
    </Question>
  );
}
