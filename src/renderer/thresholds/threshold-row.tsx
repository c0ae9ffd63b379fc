import { RotateCcw } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import type { Cut } from '../../engine/run/recording/agent/cuts.ts';
import { readControl } from '../../engine/terms/control.ts';
import { timeWords } from '../../engine/trace/fact-words.ts';
import { select } from '../editor/select.ts';
import { useQuery } from '../recording/use-query.ts';
import { useCursorTime } from '../recording/use-time.ts';
import { useIsLive } from '../run/live-note.tsx';
import { adjustRun } from '../run/steering.ts';
import { putTrial, subjectOf, useTrials } from '../run/trials.ts';
import { IconButton } from '../shell/icon-button.tsx';
import { attempt } from '../shell/notices.ts';
import { isOfThreshold, keep, revert, type ThresholdTrial } from './keep.ts';
import type { Meaning } from './meanings.ts';

/** A group, or the system. */
export interface Owner {
  readonly key: string;
  readonly name: string;
  /** Absent for the system. A group has no id until it is in a run. */
  readonly group?: { readonly id: number | null; readonly label: string | null };
  readonly written?: Readonly<Record<string, unknown>>;
  readonly atCursor?: Readonly<Record<string, number>>;
}

const BINS = 20;

function trialOf({ group }: Owner, name: string, value: number): ThresholdTrial {
  if (group === undefined) return { label: null, change: { kind: 'setting', name, value } };
  return { label: group.label, change: { kind: 'group-threshold', group: group.id ?? -1, name, value } };
}

export function ThresholdRow({ owner, meaning }: { owner: Owner; meaning: Meaning }): ReactNode {
  const { name, does, cuts, min, isWhole, usualMax = meaning.max } = meaning;
  const row = useRef<HTMLLIElement>(null);
  const slider = useRef<HTMLInputElement>(null);
  const atUs = useCursorTime(row);
  const subject = subjectOf(trialOf(owner, name, 0));
  const trial = useTrials()
    .filter(isOfThreshold)
    .find((each) => subjectOf(each) === subject);
  const written = owner.written && Number(owner.written[name]);
  const atCursor = owner.atCursor?.[name];
  const untried = (useIsLive() ? (atCursor ?? written) : (written ?? atCursor)) ?? 0;
  const value = trial?.change.value ?? untried;
  // The end stays put while the thumb is dragged down from it.
  const [farthest, setFarthest] = useState(0);
  const max = Math.max(usualMax, farthest, value);
  const group = owner.group?.id ?? null;
  const question = cuts && { atUs, group, of: cuts.of, isInclusive: cuts.isInclusive, value, bins: BINS, max };
  const { data } = useQuery(row, 'cut', question && owner.atCursor ? [question] : null);
  const move = (to: number): void => {
    setFarthest(max);
    putTrial(trialOf(owner, name, to));
    if (owner.atCursor) adjustRun(trialOf(owner, name, to));
  };
  const cut = owner.atCursor && data;
  const title = `${name} of ${owner.name}`;
  return (
    <li ref={row} aria-label={title} data-moved={trial !== undefined}>
      <div className="line">
        <b>{name}</b>
        {trial && <Verdict trial={trial} title={title} onGiven={() => slider.current?.focus()} />}
        <NumberField label={`Value of ${title}`} meaning={meaning} value={value} onChange={move} />
      </div>
      <div className="scale">
        {cut && <Bars cut={cut} />}
        <input
          ref={slider}
          type="range"
          aria-label={title}
          min={min}
          max={max}
          step={isWhole ? Math.max(1, usualMax / 200) : 0.01}
          value={value}
          onChange={({ target }) => move(target.valueAsNumber)}
        />
      </div>
      {cut && cuts && <Sides cut={cut} cuts={cuts} />}
      <p>
        {does}
        {written !== undefined && written !== value && ` The text has ${written}.`}
        {atCursor !== undefined && atCursor !== value && ` It was ${atCursor} at ${timeWords(atUs)}.`}
      </p>
    </li>
  );
}

/** Both buttons go with the trial, so `onGiven` must find the keyboard another place. */
function Verdict({ trial, title, onGiven }: { trial: ThresholdTrial; title: string; onGiven: () => void }): ReactNode {
  const [isWriting, setWriting] = useState(false);
  const write = (): void => {
    onGiven();
    setWriting(true);
    void keep(trial).finally(() => setWriting(false));
  };
  return (
    <>
      <button
        type="button"
        className="button primary"
        aria-label={`Keep ${title}`}
        disabled={isWriting}
        onClick={write}
      >
        Keep
      </button>
      <IconButton
        label={`Revert ${title}`}
        icon={RotateCcw}
        onClick={() => {
          onGiven();
          void attempt('Cannot revert', revert(trial));
        }}
      />
    </>
  );
}

interface FieldProps {
  readonly label: string;
  readonly meaning: Meaning;
  readonly value: number;
  readonly onChange: (value: number) => void;
}

/** Takes effect with Enter or on leaving, since the 0 on the way to 0.5 must not reach the agent. */
function NumberField({ label, meaning: { min, max, isWhole }, value, onChange }: FieldProps): ReactNode {
  const [typed, setTyped] = useState<string>();
  const finish = (field: HTMLInputElement): void => {
    if (typed !== undefined && field.validity.valid) onChange(field.valueAsNumber);
    setTyped(undefined);
  };
  return (
    <input
      type="number"
      aria-label={label}
      required
      min={min}
      max={max}
      step={isWhole ? 1 : 'any'}
      value={typed ?? value}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={({ target }) => finish(target)}
      onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.reportValidity() && finish(currentTarget)}
    />
  );
}

/** Heights go by the square root, so that one model shows beside a thousand facts. */
function Bars({ cut: { below, above } }: { cut: Cut }): ReactNode {
  const totals = below.bins.map((count, at) => count + (above.bins[at] ?? 0));
  const most = Math.max(...totals);
  return (
    <div className="bars" aria-hidden>
      {most > 0 &&
        totals.map((total, at) => (
          <i
            key={at}
            title={String(total)}
            style={{
              height: total === 0 ? 0 : `max(3px, ${100 * Math.sqrt(total / most)}%)`,
              '--below': `${(100 * (below.bins[at] ?? 0)) / Math.max(1, total)}%`,
            }}
          />
        ))}
    </div>
  );
}

function Sides({ cut: { below, above, nearest }, cuts }: { cut: Cut; cuts: NonNullable<Meaning['cuts']> }): ReactNode {
  const named = cuts.below.startsWith('not ') ? [] : nearest;
  return (
    <div className="sides">
      <span>
        {below.count.toLocaleString('en')} {cuts.below}
        {named.map(({ words, label, value }, at) => (
          <span key={at} title={String(readControl(value))}>
            {at === 0 ? ': ' : ', '}
            {label === null ? (
              words
            ) : (
              <button type="button" className="link" onClick={() => select(label)}>
                {words}
              </button>
            )}
          </span>
        ))}
        {named.length > 0 && below.count > named.length && ', …'}
      </span>
      <span className="accent">
        {above.count.toLocaleString('en')} {cuts.above}
      </span>
    </div>
  );
}
