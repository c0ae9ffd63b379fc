/** Fills in the argument lists of an `icst` or `imdl`, whose order is the commonest thing to get wrong. */
import { isExpression } from '../../language/syntax/tree.ts';
import { Rank, type Candidate, type Details, type Place } from './candidates.ts';
import { instanceArguments, isSchema } from './instances.ts';
import { firstWord, type Cursor, type Written } from './syntax.ts';
import type { Slot } from './slots.ts';

/** Adds to, or improves on, the candidates for a member of an instance. `outer` is the slot that `parent` fills. */
export function completeInstance(
  { analysis, slot }: Place,
  parent: Written,
  { index, token }: Cursor,
  outer: Slot,
  candidates: Candidate[],
): Candidate[] {
  const { tree, node } = parent;
  const children = tree.children(node);
  if (children.length > index + (token === undefined ? 0 : 1)) return candidates;
  const declaring = slot.region === 'pattern' || slot.region === 'skeleton' || slot.region === 'unknown';
  const listsOf = (name = ''): string[] | undefined => {
    const schema = analysis.objectNamed(name);
    return isSchema(schema) ? instanceArguments(schema, declaring).map((list) => list.join(' ')) : undefined;
  };
  const rest = (lists: readonly string[]): string =>
    [...lists.map((list) => `[${list}]`), declaring ? ': :' : 'false 1'].join(' ');

  if (!isExpression(tree.kind(node))) {
    const list = index === 0 ? listsOf(outer.parts?.title)?.[outer.name === 'tpl_args' ? 0 : 1] : undefined;
    return list ? [whole(list), ...candidates] : candidates;
  }
  if (firstWord(parent) !== 'imdl' && firstWord(parent) !== 'icst') return candidates;
  if (index > 1) {
    const lists = index <= 3 ? listsOf(tree.word(children[1]!).text)?.slice(index - 2) : undefined;
    return lists ? [whole(rest(lists)), ...candidates] : candidates;
  }
  return candidates.map((candidate) => {
    const lists = isSchema(analysis.objectNamed(candidate.label));
    const details = (): Details => {
      const text = rest(listsOf(candidate.label)!);
      return { ...candidate.details(), detail: text, snippet: literally(`${candidate.label} ${text}`) };
    };
    return lists ? { ...candidate, rank: Rank.Expected, details } : candidate;
  });
}

function whole(label: string): Candidate {
  return { label, rank: Rank.Expected, details: () => ({ kind: 'snippet', detail: 'all arguments', markdown: '' }) };
}

function literally(text: string): string {
  return text.replace(/[$}\\]/g, '\\$&');
}
