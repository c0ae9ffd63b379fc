/** Says what a view is of, in words and as Replicode. */
import type { Location } from '../../../language/diagnostic.ts';
import type { TraceEvent } from '../../../trace/event.ts';
import { factParts, factTitle, factWords, statementIn, type Statement } from '../../../trace/fact-words.ts';
import type { ViewRow } from '../../../trace/memory-rows.ts';
import type { Described } from '../directory.ts';
import type { Recording } from '../recording.ts';

export type ViewKind = 'fact' | 'prediction' | 'goal' | 'command' | 'state' | 'model' | 'program' | 'group' | 'other';

export interface ViewWords {
  readonly kind: ViewKind;
  readonly name: string;
  readonly words: string;
  readonly text: string;
  /** What the window's selection knows it by. */
  readonly label: string | null;
  /** Of its definition, or else of what made it. */
  readonly location: Location | null;
  /** The event to ask why of, if it is a fact that the run made. */
  readonly seq: number | null;
}

const KIND_OF_CLASS: ReadonlyMap<string, ViewKind> = new Map([
  ['fact', 'fact'],
  ['|fact', 'fact'],
  ['cst', 'state'],
  ['mdl', 'model'],
  ['ipgm', 'program'],
  ['icpp_pgm', 'program'],
  ['pgm', 'program'],
  ['|pgm', 'program'],
  ['grp', 'group'],
]);

export function wordsOf(row: ViewRow, recording: Recording): ViewWords {
  const [, , object, , className] = row;
  const { names, store } = recording;
  const described = names.describe(object);
  if (described === undefined) return untraced(row, recording);
  const { name, text, origin } = described;
  const event = origin === 'derived' ? store.introducing(object) : undefined;
  const maker = event && 'by' in event && event.by !== undefined ? names.describe(event.by) : undefined;
  const label = names.idOf(name) === undefined ? null : name;
  const seq = event && 'fact' in event && event.fact ? event.seq : null;
  return {
    ...reading(className, described, event),
    name,
    text,
    label,
    seq,
    location: described.location ?? maker?.location ?? null,
  };
}

function reading(className: string, { name, text }: Described, event?: TraceEvent): Pick<ViewWords, 'kind' | 'words'> {
  const kind = KIND_OF_CLASS.get(className) ?? 'other';
  if (kind === 'group' && name === text) return { kind, words: 'a group with no label' };
  if (kind !== 'fact') return { kind, words: name === text ? factTitle({ negated: false, payload: text }) : name };
  const fact: Statement = (event && 'fact' in event && event.fact) || statementIn(text);
  // The event of a derived goal or prediction holds its target.
  if (event?.kind === 'predicted') return { kind: 'prediction', words: `expects ${factWords(fact, 'be')}` };
  if (event?.kind === 'subgoal' || event?.kind === 'drive-taken') return { kind: 'goal', words: wish(fact) };
  const parts = factParts(fact);
  if (parts.kind === 'goal' && !fact.negated) return { kind: 'goal', words: wish(parts.target) };
  return { kind: parts.kind === 'command' || parts.kind === 'prediction' ? parts.kind : kind, words: factWords(fact) };
}

function wish(target: Statement): string {
  return `wants ${factWords(target, 'be')}`;
}

/** Outcomes and markers have no text in the trace, and go by what they tell of. */
function untraced([, , , , className, about]: ViewRow, { names, store }: Recording): ViewWords {
  const kind = KIND_OF_CLASS.get(className) ?? 'other';
  const base = { kind, label: null, location: null, seq: null };
  const bare = `(${className} …)`;
  if (about === null) return { ...base, name: bare, words: bare, text: bare };
  const described = names.describe(about);
  const event = store.introducing(about);
  const topic = described?.name ?? '…';
  const said = described ? reading(described.className, described, event).words : topic;
  if (className === 'mk.rdx')
    return { ...base, name: `the step to ${topic}`, words: `step to: ${said}`, text: `(mk.rdx … [${topic}])` };
  const outcome = className === 'fact' ? 'success' : 'failure';
  const seq = event?.seq ?? null;
  const text = `(${className} (success ${topic} …))`;
  return { ...base, seq, name: `${outcome} of ${topic}`, words: `${outcome}: ${said}`, text };
}
