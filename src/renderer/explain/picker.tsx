/** Where a question is typed. It starts from the one that is shown. */
import { ArrowLeft, ArrowRight } from 'lucide-react';
import { useId, useRef, useState, type ReactNode } from 'react';
import { timeWords } from '../../engine/trace/fact-words.ts';
import { useAnalysis } from '../analysis/analysis.ts';
import { CommandButton } from '../commands/command-button.tsx';
import { useCursor } from '../recording/cursor.ts';
import { useQuery } from '../recording/use-query.ts';
import { Choices } from '../shell/choices.tsx';
import { explain, useQuestion, type Question } from './question.ts';

interface Form {
  readonly kind: Question['kind'];
  readonly name: string;
  /** `asked`: the time of the question that is shown. */
  readonly when: string;
}

const KINDS = { why: 'Why', 'why-not': 'Why not', 'not-learned': 'Not learned' } as const;
const PROMPTS = { why: 'A name', 'why-not': 'Any failure', 'not-learned': 'Any change' } as const;
const FIRSTS = { why: 'the first time', 'why-not': 'at first failure', 'not-learned': 'in the run' } as const;
const MOST_NAMES = 50;

function timeOf(question: Question | null): number | undefined {
  return question && 'atUs' in question ? question.atUs : undefined;
}

function formOf(question: Question | null): Form {
  if (question === null) return { kind: 'why-not', name: '', when: 'first' };
  const words =
    question.kind === 'not-learned' ? [question.object, question.attribute] : ['name' in question ? question.name : ''];
  return {
    kind: question.kind,
    name: words.join(' ').trim(),
    when: timeOf(question) === undefined ? 'first' : 'asked',
  };
}

function questionOf({ kind, name: typed }: Form, atUs: number | undefined): Question {
  const [name, time] = [typed.trim(), atUs === undefined ? {} : { atUs }];
  if (kind === 'why') return { kind, name, ...time };
  if (kind === 'why-not') return { kind, ...(name && { name }), ...time };
  const [object, ...rest] = name.split(/\s+/);
  return { kind, object, attribute: rest.join(' '), ...time };
}

export function Picker(): ReactNode {
  const { question, later } = useQuestion();
  const [draft, setDraft] = useState<{ readonly of: Question | null; readonly form: Form }>();
  const form = draft?.of === question ? draft.form : formOf(question);
  const change = (part: Partial<Form>): void => setDraft({ of: question, form: { ...form, ...part } });
  const askedUs = timeOf(question);
  const submit = (): void =>
    explain(questionOf(form, { cursor: useCursor.getState().atUs, asked: askedUs }[form.when]));
  return (
    <form
      className="picker"
      aria-label="Question"
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      <div className="kinds">
        <Choices label="Kind of question" options={KINDS} value={form.kind} onChange={(kind) => change({ kind })} />
        <span>
          <CommandButton command="previousQuestion" icon={ArrowLeft} disabled={question === null} />
          <CommandButton command="nextQuestion" icon={ArrowRight} disabled={later.length === 0} />
        </span>
      </div>
      <div className="subject">
        <NameField form={form} onChange={(name) => change({ name })} />
        <select aria-label="When" value={form.when} onChange={({ target }) => change({ when: target.value })}>
          <option value="first">{FIRSTS[form.kind]}</option>
          <option value="cursor">at the cursor</option>
          {askedUs !== undefined && <option value="asked">at {timeWords(askedUs)}</option>}
        </select>
        <button type="submit" className="button outlined">
          Ask
        </button>
      </div>
    </form>
  );
}

/** Completes from the recording, or before there is one from the text. */
function NameField({ form: { kind, name }, onChange }: { form: Form; onChange: (name: string) => void }): ReactNode {
  const [field, list] = [useRef<HTMLInputElement>(null), useId()];
  const recorded = useQuery(field, 'askable', [name]).data?.names;
  const nodes = useAnalysis(({ checked }) => (recorded ? undefined : checked?.graph?.nodes)) ?? [];
  const written = nodes.map(({ key }) => key).filter((key) => !key.includes(' ') && key.includes(name.trim()));
  return (
    <>
      <input
        ref={field}
        className="text-field"
        list={list}
        aria-label="Name to ask about"
        placeholder={PROMPTS[kind]}
        required={kind === 'why'}
        pattern={kind === 'why' ? '.*\\S.*' : undefined}
        autoComplete="off"
        spellCheck={false}
        value={name}
        onChange={({ target }) => onChange(target.value)}
      />
      <datalist id={list}>
        {kind !== 'not-learned' &&
          (recorded ?? written.slice(0, MOST_NAMES)).map((each) => <option key={each} value={each} />)}
      </datalist>
    </>
  );
}
