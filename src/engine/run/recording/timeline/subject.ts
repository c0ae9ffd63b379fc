/** Which lane a fact belongs in, and what it shows there. */
import { clipped } from '../../../language/wording.ts';
import { factParts, membersIn, type FactParts, type Statement } from '../../../trace/fact-words.ts';
import type { LaneKind, Topic } from './lane.ts';

export interface Subject {
  /** Absent for what has no lane of its own, such as a command or a fact about anything. */
  readonly lane?: { readonly key: string; readonly kind: LaneKind; readonly title: string; readonly topic?: Topic };
  /** In its own lane. Empty for a plain number. */
  readonly label: string;
  readonly values: readonly number[];
  /** In a lane that it shares: "ferry berth cape", "sail ferry cape". */
  readonly caption: string;
  /** What it asks for, if it is a goal. */
  readonly target?: Statement;
}

const MOST_COMPONENTS = 4;
const LONGEST_LABEL = 120;
const NUMBER = /^-?\d[\d.]*(e[+-]?\d+)?$/;
const VECTOR = /^\((vec[23]?|quat) /;
const INSTANCE = /^\(imdl (\S+)/;

export function subjectOf({ negated, payload }: Statement): Subject {
  // These are many, and no two alike, so they are not taken apart.
  const model = INSTANCE.exec(payload)?.[1];
  const subject = model === undefined ? affirmed(factParts({ payload })) : captioned(model);
  const not = negated ? 'not ' : '';
  const label = negated
    ? `not ${subject.label || subject.values.join(' ')}`.replace(/^not holds$/, 'no')
    : subject.label;
  const values = negated ? [] : subject.values;
  return { ...subject, values, label: shortened(label), caption: shortened(not + subject.caption) };
}

export function shortened(text: string): string {
  return clipped(text, LONGEST_LABEL);
}

function affirmed(parts: FactParts): Subject {
  switch (parts.kind) {
    case 'value': {
      const { object, attribute, value } = parts;
      const title = `${object} ${attribute}`;
      const lane = { key: `value ${title}`, kind: 'fact', title, topic: { object, attribute } } as const;
      const isOpen = object === ':' || attribute === ':';
      const label = NUMBER.test(value) ? '' : value;
      return { ...(!isOpen && { lane }), label, values: numbersIn(value), caption: `${title} ${value}` };
    }
    case 'state': {
      const lane = { key: `state ${parts.name}`, kind: 'state', title: parts.name } as const;
      return { lane, label: parts.args.join(' ') || 'holds', values: [], caption: parts.name };
    }
    case 'command':
    case 'model':
      return captioned([parts.name, ...parts.args].join(' '));
    case 'goal':
      return { ...captioned(subjectOf(parts.target).caption), target: parts.target };
    case 'prediction':
      return captioned(subjectOf(parts.target).caption);
    case 'outcome':
      return captioned(subjectOf(parts.subject).caption);
    case 'other': {
      const [title = parts.text, ...members] = parts.text.startsWith('(') ? membersIn(parts.text) : [];
      const lane = { key: `other ${title}`, kind: 'fact', title } as const;
      return { lane, label: members.join(' ') || 'holds', values: [], caption: parts.text };
    }
  }
}

function captioned(caption: string): Subject {
  return { label: caption, values: [], caption };
}

/** A number, or a short vector or list of nothing else. */
function numbersIn(value: string): number[] {
  const isList = VECTOR.test(value) || value.startsWith('[');
  const members = isList ? value.replace(VECTOR, '').match(/[^\s()[\]]+/g) : [value];
  const isPlotted = members !== null && members.length <= MOST_COMPONENTS && members.every((it) => NUMBER.test(it));
  return isPlotted ? members.map(Number).filter(Number.isFinite) : [];
}
