/** A text field that completes the word at its cursor. */
import './completing.css';
import { Popover } from 'radix-ui';
import { useEffect, useId, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { Word } from '../../engine/analysis/authoring/vocabulary.ts';
import { askVocabulary } from '../analysis/ask.ts';

interface Props {
  readonly label: string;
  readonly placeholder?: string;
  readonly value: string;
  readonly words: readonly Word[];
  readonly onChange: (text: string) => void;
  readonly isLong?: boolean;
  /** The id of the text that says what is wrong with it. */
  readonly faultId?: string;
  readonly onBlur?: () => void;
  /** For the keys that the list does not take. */
  readonly onKeyDown?: (event: KeyboardEvent) => void;
}

type Field = HTMLInputElement & HTMLTextAreaElement;

const MOST_OFFERED = 7;
const WORD_END = /[^\s()[\]:;"]*$/;
/** No word follows these without a space, or is completed within a string. */
const VALUE_END = /[)\]:"]$|^(?:[^"]*"[^"]*")*[^"]*"[^"]*$/;

/** The Masterplan's names, asked for again whenever `revision` changes. Null asks nothing. */
export function useVocabulary(revision?: unknown): readonly Word[] | undefined {
  const [words, setWords] = useState<readonly Word[]>();
  useEffect(() => {
    if (revision !== null) void askVocabulary().then(setWords);
  }, [revision]);
  return words;
}

/** Nothing for a name that is complete, so that the list never covers the next field for no reason. */
function offersFor(typed: string, words: readonly Word[]): Word[] {
  if (words.some(({ name, kind }) => name === typed && kind !== 'variable')) return [];
  const placeIn = ({ name }: Word): number => (name === typed ? -1 : name.toLowerCase().indexOf(typed.toLowerCase()));
  const starting = words.filter((word) => placeIn(word) === 0);
  return [...starting, ...words.filter((word) => typed.length > 1 && placeIn(word) > 0)].slice(0, MOST_OFFERED);
}

export function Completing(props: Props): ReactNode {
  const { label, placeholder, value, words, onChange, isLong, faultId, onBlur, onKeyDown } = props;
  const id = useId();
  const field = useRef<Field>(null);
  /** Nothing is chosen at first, so that Tab and Enter leave a new name as it was typed. */
  const [list, setList] = useState<{ caret: number; chosen: number } | null>(null);
  const typed = WORD_END.exec(value.slice(0, list?.caret))![0];
  const offers = list && !VALUE_END.test(value.slice(0, list.caret)) ? offersFor(typed, words) : [];
  const chosen = list ? offers[list.chosen] : undefined;
  const open = (at = -1): void => setList({ caret: field.current?.selectionStart ?? 0, chosen: at });
  const accept = ({ name }: Word): void => {
    const before = value.slice(0, list!.caret - typed.length) + name;
    flushSync(() => (onChange(before + value.slice(list!.caret).replace(/^[^\s()[\]:;"]*/, '')), setList(null)));
    field.current?.setSelectionRange(before.length, before.length);
  };
  const press = (event: KeyboardEvent): void => {
    const { key, ctrlKey } = event;
    const step = Number(key === 'ArrowDown') - Number(key === 'ArrowUp');
    if (list && offers.length > 0 && step !== 0)
      open(((chosen ? list.chosen + step : Math.min(step, 0)) + offers.length) % offers.length);
    else if ((step > 0 && !isLong) || (key === ' ' && ctrlKey)) open(0);
    else if (chosen && (key === 'Enter' || key === 'Tab')) accept(chosen);
    else {
      if (/^(?:Enter|Arrow|Home|End)/.test(key)) setList(null);
      // The list has taken Escape for itself.
      return event.defaultPrevented ? undefined : onKeyDown?.(event);
    }
    if (key !== 'Tab') event.preventDefault();
  };
  const Tag = isLong ? 'textarea' : 'input';
  return (
    <Popover.Root open={offers.length > 0} onOpenChange={() => setList(null)}>
      <Popover.Anchor asChild>
        <Tag
          ref={field}
          className="completing"
          role={words.length > 0 && !isLong ? 'combobox' : undefined}
          aria-label={label}
          aria-expanded={words.length > 0 && !isLong ? offers.length > 0 : undefined}
          aria-controls={offers.length > 0 ? id : undefined}
          aria-activedescendant={chosen && `${id}-${list?.chosen}`}
          aria-invalid={faultId !== undefined}
          aria-describedby={faultId}
          placeholder={placeholder}
          spellCheck={false}
          autoComplete="off"
          value={value}
          onChange={({ target }) => (onChange(target.value), open())}
          onClick={() => value === '' && open()}
          onKeyDown={press}
          onBlur={() => (setList(null), onBlur?.())}
        />
      </Popover.Anchor>
      <Offers id={id} offers={offers} chosen={chosen} accept={accept} />
    </Popover.Root>
  );
}

interface OffersProps {
  readonly id: string;
  readonly offers: readonly Word[];
  readonly chosen: Word | undefined;
  readonly accept: (word: Word) => void;
}

/** The keyboard stays in the field. */
function Offers({ id, offers, chosen, accept }: OffersProps): ReactNode {
  const prevent = (event: { preventDefault(): void }): void => event.preventDefault();
  return (
    <Popover.Portal>
      <Popover.Content
        id={id}
        className="menu offers"
        role="listbox"
        aria-label="Names"
        align="start"
        sideOffset={2}
        onOpenAutoFocus={prevent}
        onCloseAutoFocus={prevent}
        onMouseDown={prevent}
      >
        {offers.map((word, index) => (
          <div
            key={index}
            id={`${id}-${index}`}
            className="menu-item"
            role="option"
            aria-selected={word === chosen}
            data-selected={word === chosen}
            onClick={() => accept(word)}
          >
            <span>{word.name}</span> <small>{word.kind}</small>
          </div>
        ))}
      </Popover.Content>
    </Popover.Portal>
  );
}
