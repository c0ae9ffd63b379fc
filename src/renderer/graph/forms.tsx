/** The small forms of the graph. One that is refused stays open as it is, and gives the reason. */
import { Plus, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Connecting } from '../../engine/analysis/authoring/gesture.ts';
import type { Word } from '../../engine/analysis/authoring/vocabulary.ts';
import type { Point } from '../../engine/analysis/graph/drawing.ts';
import { listed } from '../../engine/analysis/reading.ts';
import { closeDialog, showDialog } from '../dialogs/dialogs.ts';
import { Modal } from '../dialogs/modal.tsx';
import { Completing, useVocabulary } from '../inspector/completing.tsx';
import { IconButton } from '../shell/icon-button.tsx';
import { notify } from '../shell/notices.ts';
import { blankFact, newNamesIn, type FactDraft } from './fact-draft.ts';
import { FactRow } from './fact-row.tsx';
import { perform, whyBlocked } from './perform.ts';
import { RECIPES, type Answers, type FactQuestion, type Form, type Question, type RecipeKind } from './recipes.ts';

interface Props {
  readonly title: string;
  readonly verb: string;
  readonly form: Form;
  readonly at?: Point;
}

/** Says why not before anything has been typed. */
export function showForm(props: Props): void {
  const blocked = whyBlocked();
  if (blocked === undefined) showDialog(<GestureForm {...props} />);
  else notify('info', blocked);
}

export function showCreationForm(kind: RecipeKind, at?: Point): void {
  showForm({ title: `New ${RECIPES[kind].title.toLowerCase()}`, verb: 'Create', form: RECIPES[kind], at });
}

/** An attribute becomes a fact, which needs an object and a value. */
export function showConnectionForm(gesture: Connecting, attribute: string, target: string): void {
  const form: Form = {
    hint: `Whose ${attribute}, and which? A word with a capital is a variable. What you leave empty is filled in.`,
    questions: [
      { label: 'Object', example: 'as in its other facts', offers: ['entity'] },
      { label: 'Value', example: gesture.as === 'member' ? 'any' : 'as it is', offers: ['attribute', 'entity'] },
    ],
    gesture: (answers) => ({
      ...gesture,
      object: answers.text('Object') || undefined,
      value: answers.text('Value') || undefined,
    }),
  };
  showForm({ title: `Connect ${attribute} to ${target}`, verb: 'Connect', form });
}

function firstRows(questions: readonly Question[]): Record<string, readonly FactDraft[]> {
  const facts = questions.filter((question) => 'kinds' in question);
  return Object.fromEntries(facts.map(({ label, kinds, least }) => [label, least === 0 ? [] : [blankFact(kinds[0]!)]]));
}

function firstTexts(questions: readonly Question[]): Record<string, string | undefined> {
  return Object.fromEntries(questions.map((each) => [each.label, 'initial' in each ? each.initial : '']));
}

function GestureForm({ title, verb, form, at }: Props): ReactNode {
  const { questions } = form;
  const [texts, setTexts] = useState(() => firstTexts(questions));
  const [rows, setRows] = useState(() => firstRows(questions));
  const [fault, setFault] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  const known = useVocabulary();
  const drafts = Object.values(rows).flat();
  const words = [...variablesIn(drafts), ...(known ?? [])];
  const declarations = known && newNamesIn(drafts, known);
  const answers: Answers = { text: (label) => texts[label]?.trim() ?? '', facts: (label) => rows[label] ?? [] };
  const submit = async (): Promise<void> => {
    setBusy(true);
    const refusal = await perform(form.gesture(answers), { at, declarations });
    setBusy(false);
    if (refusal === undefined) closeDialog();
    else setFault(refusal);
  };
  return (
    <Modal title={title} className="gesture-form">
      <form
        onChange={() => setFault(undefined)}
        onSubmit={(event) => {
          event.preventDefault();
          if (!isBusy) void submit();
        }}
      >
        <p>{form.hint}</p>
        {questions.map((question) => {
          const { label } = question;
          const onRows = (changed: readonly FactDraft[]): void => setRows({ ...rows, [label]: changed });
          return 'kinds' in question ? (
            <FactRows key={label} question={question} drafts={answers.facts(label)} words={words} onChange={onRows} />
          ) : (
            <div key={label} className="question">
              <span>{label}</span>
              <Completing
                label={label}
                placeholder={question.example}
                words={words.filter(({ kind }) => question.offers?.includes(kind))}
                value={texts[label] ?? ''}
                onChange={(text) => setTexts({ ...texts, [label]: text })}
              />
            </div>
          );
        })}
        <div className="actions">
          <p role="status">
            {fault ? (
              <span className="error">{fault}</span>
            ) : (
              !!declarations?.length && `Also declares ${listed(declarations.map(({ name }) => name))}.`
            )}
          </p>
          <button type="submit" className="button primary">
            {verb}
          </button>
        </div>
      </form>
    </Modal>
  );
}

function variablesIn(drafts: readonly FactDraft[]): Word[] {
  const names = drafts.flatMap(
    ({ object, value }) => `${object} ${value}`.match(/(?<![\p{L}_])\p{Lu}[\p{L}\d_]*/gu) ?? [],
  );
  return [...new Set(names)].map((name) => ({ name, kind: 'variable' }));
}

interface RowsProps {
  readonly question: FactQuestion;
  readonly drafts: readonly FactDraft[];
  readonly words: readonly Word[];
  readonly onChange: (drafts: readonly FactDraft[]) => void;
}

function FactRows({ question, drafts, words, onChange }: RowsProps): ReactNode {
  const { label, kinds, least } = question;
  const add = (): void => onChange([...drafts, { ...blankFact(kinds[0]!), object: drafts.at(-1)?.object ?? '' }]);
  return (
    <>
      {drafts.map((draft, index) => {
        const own = index === 0 ? label : `${label} ${index + 1}`;
        const change = (changed: FactDraft): void => onChange(drafts.with(index, changed));
        return (
          <div key={index} className="question">
            <span>{index === 0 ? label : 'and'}</span>
            <FactRow question={question} label={own} draft={draft} words={words} onChange={change} />
            {drafts.length > (least ?? 1) && (
              <IconButton label={`Remove ${own}`} icon={X} onClick={() => onChange(drafts.toSpliced(index, 1))} />
            )}
          </div>
        );
      })}
      {least !== undefined && (
        <button type="button" className="button more" onClick={add}>
          <Plus /> Add a {label.toLowerCase()}
        </button>
      )}
    </>
  );
}
