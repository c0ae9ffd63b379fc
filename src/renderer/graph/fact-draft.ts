/** A fact as it is being typed into a form. */
import { uniqBy } from 'es-toolkit';
import type { AttributeFact, CommandFact, Declaration, Fact } from '../../engine/analysis/authoring/gesture.ts';
import type { Word } from '../../engine/analysis/authoring/vocabulary.ts';

export type FactKind = 'attribute' | 'command' | 'instance';

export interface FactDraft {
  readonly kind: FactKind;
  readonly object: string;
  /** Of the attribute, the command, or the state or model. */
  readonly name: string;
  /** For a command, its arguments. */
  readonly value: string;
  readonly negated: boolean;
}

const KEYWORDS = ['nil', 'true', 'false', 'forever', 'now', 'this'];

export function blankFact(kind: FactKind): FactDraft {
  return { kind, object: '', name: '', value: '', negated: false };
}

export function attributeFact({ object, name, value, negated }: FactDraft): Required<AttributeFact> {
  return { object, attribute: name, value, negated };
}

export function commandFact({ name, value }: FactDraft): CommandFact {
  return { command: name, args: termsIn(value) };
}

export function factOf(draft: FactDraft): Fact {
  if (draft.kind === 'instance') return { instance: draft.name.trim(), negated: draft.negated };
  return draft.kind === 'command' ? commandFact(draft) : attributeFact(draft);
}

/** Splits at the spaces and commas that are outside brackets and strings. */
export function termsIn(text: string): string[] {
  const terms = [''];
  let depth = 0;
  for (const [token] of text.matchAll(/"[^"]*"|[^]/g)) {
    depth += Number('(['.includes(token)) - Number(')]'.includes(token));
    terms.push(depth === 0 && /^[\s,]$/.test(token) ? '' : terms.pop()! + token);
  }
  return terms.filter((term) => term !== '');
}

/** The plain names in these facts that nothing declares. An object or argument is an entity, and the rest are attributes. */
export function newNamesIn(drafts: readonly FactDraft[], words: readonly Word[]): Declaration[] {
  const known = new Set([...KEYWORDS, ...words.map(({ name }) => name)]);
  const uses = drafts.flatMap(({ kind, object, name, value }): Declaration[] => {
    if (kind === 'instance') return [];
    if (kind === 'command') return termsIn(value).map((each) => ({ kind: 'entity', name: each }));
    return [
      { kind: 'entity', name: object.trim() },
      { kind: 'attribute', name: name.trim() },
      { kind: 'attribute', name: value.trim() },
    ];
  });
  const fresh = uses.filter(({ name }) => /^\p{Ll}[\p{L}\d_]*$/u.test(name) && !known.has(name));
  return uniqBy(fresh, ({ name }) => name);
}
