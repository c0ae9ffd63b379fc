/** Predictions and goals look and read the same in every view: by colour, by line and by icon. */
import { identity } from 'es-toolkit';
import { Check, X, type LucideIcon } from 'lucide-react';
import { createElement, type ReactNode } from 'react';
import type { CellAt, Claim } from '../../engine/run/recording/world/moment.ts';
import { possessive, timeWords } from '../../engine/trace/fact-words.ts';
import { shownWords } from '../../engine/trace/shown.ts';
import { explain } from '../explain/question.ts';
import { LOOKS } from '../shell/looks.ts';

const VERBS = { prediction: 'predicted', goal: 'wanted' } as const;
const ENDINGS = { open: '', met: ', met', failed: ', failed' } as const;

export function iconOf({ kind, status }: Claim): LucideIcon {
  return status === 'failed' ? X : status === 'met' ? Check : LOOKS[kind].icon;
}

/** What world.css styles it by. */
export function lookOf({ kind, status }: Claim): Readonly<Record<string, string>> {
  return { 'data-claim': kind, 'data-status': status };
}

function valueOf({ negated, value }: Claim): string {
  return (negated ? 'not ' : '') + shownWords(value);
}

/** "hook’s height: predicted 18 by hoisting, until 900 ms, failed" */
export function claimWords({ thing, attribute }: CellAt, claim: Claim): string {
  const { kind, status, by, beforeUs } = claim;
  const said = `${possessive(thing)} ${attribute}: ${VERBS[kind]} ${valueOf(claim)}`;
  return `${said}${by === null ? '' : ` by ${by}`}, until ${timeWords(beforeUs)}${ENDINGS[status]}`;
}

interface ChipProps {
  readonly cell: CellAt;
  readonly claim: Claim;
  readonly isInList?: boolean;
  /** Its tooltip keeps the labels of the text. */
  readonly reword?: (words: string) => string;
}

/** Inside a list's option nothing may be a button, so there the list has a key for the question. */
export function ClaimChip({ cell, claim, isInList, reword = identity }: ChipProps): ReactNode {
  const Chip = isInList ? 'span' : 'button';
  return (
    <Chip
      className="chip"
      {...lookOf(claim)}
      title={`${claimWords(cell, claim)}. Click to ask why.`}
      onClick={() => explain({ kind: 'why', seq: claim.seq })}
    >
      {createElement(iconOf(claim))}
      <span className={isInList ? 'unseen' : undefined}>
        {VERBS[claim.kind]} {!isInList && reword(`${cell.thing} ${cell.attribute} `)}
      </span>
      {reword(valueOf(claim))}
      <span className={isInList || claim.status === 'met' ? 'unseen' : undefined}>
        {claim.status === 'open' ? '' : ` (${claim.status})`}
      </span>
    </Chip>
  );
}
