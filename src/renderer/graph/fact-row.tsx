import type { ReactNode } from 'react';
import type { Word } from '../../engine/analysis/authoring/vocabulary.ts';
import { Completing } from '../inspector/completing.tsx';
import { blankFact, type FactDraft, type FactKind } from './fact-draft.ts';
import type { FactQuestion } from './recipes.ts';

interface Props {
  readonly question: FactQuestion;
  /** The question's, with a number from the second row on. */
  readonly label: string;
  readonly draft: FactDraft;
  readonly words: readonly Word[];
  readonly onChange: (draft: FactDraft) => void;
}

const KIND_TITLES: Readonly<Record<FactKind, string>> = { attribute: 'Fact', command: 'Command', instance: 'State' };
const VALUES: readonly Word['kind'][] = ['variable', 'attribute', 'entity'];

/** Reads as a sentence: door, status, is, locked. */
export function FactRow({ question: { kinds, isAffirmed }, label, draft, words, onChange }: Props): ReactNode {
  const field = (member: 'object' | 'name' | 'value', title: string, offered: readonly Word['kind'][]): ReactNode => (
    <Completing
      label={`${label} ${title}`}
      placeholder={title}
      words={offered.flatMap((kind) => words.filter((word) => word.kind === kind))}
      value={draft[member]}
      onChange={(text) => onChange({ ...draft, [member]: text })}
    />
  );
  const verb = (yes: string, no: string): ReactNode =>
    isAffirmed ? (
      <span className="muted">{yes}</span>
    ) : (
      <select
        aria-label={`${label} holds`}
        value={draft.negated ? no : yes}
        onChange={({ target }) => onChange({ ...draft, negated: target.value === no })}
      >
        <option>{yes}</option>
        <option>{no}</option>
      </select>
    );
  return (
    <>
      {kinds.length > 1 && (
        <select
          aria-label={`${label} kind`}
          value={KIND_TITLES[draft.kind]}
          onChange={({ target }) => onChange(blankFact(kinds[target.selectedIndex]!))}
        >
          {kinds.map((kind) => (
            <option key={kind}>{KIND_TITLES[kind]}</option>
          ))}
        </select>
      )}
      {draft.kind === 'attribute' && (
        <>
          {field('object', 'object', ['variable', 'entity'])}
          {field('name', 'attribute', ['attribute'])}
          {verb('is', 'is not')}
          {field('value', 'value', VALUES)}
        </>
      )}
      {draft.kind === 'command' && (
        <>
          {field('name', 'command', ['command'])}
          {field('value', 'arguments', ['variable', 'entity', 'attribute'])}
        </>
      )}
      {draft.kind === 'instance' && (
        <>
          {field('name', 'state', ['state', 'model'])}
          {verb('holds', 'does not hold')}
        </>
      )}
    </>
  );
}
