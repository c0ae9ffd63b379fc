/** Completion and hover for the name of a faculty, and for its settings. */
import { settingsIn, type Descriptor, type Setting } from '../../language/faculties/descriptor.ts';
import { DESCRIPTORS } from '../../language/faculties/descriptors.ts';
import { isExpression, isSetNode, type SyntaxNode, type SyntaxTree } from '../../language/syntax/tree.ts';
import { printValue } from '../../terms/print.ts';
import { plain, Rank, type Candidate } from './candidates.ts';
import { code, paragraphs, prose } from './markdown.ts';
import { firstWord, itemAt, lineStart, objectNode, pathDown } from './syntax.ts';

/** A string that is open at the end of a line. */
const OPEN_STRING = /^(?:[^";]|"[^"]*")*"(\w*)$/;
const NAME_PLACE = /\(icpp_pgm\s+$/;
const SETTING_PLACE = /\[\s*$/;
const VALUE_PLACE = /\[\s*"(\w+)"\s+$/;

/** It goes by the text, since a string that is being typed has no end yet. */
export function offerInFaculty(
  tree: SyntaxTree,
  offset: number,
): { typed: string; candidates: Candidate[] } | undefined {
  const typed = OPEN_STRING.exec(tree.text.slice(lineStart(tree.text, offset), offset))?.[1];
  const item = itemAt(tree, offset);
  if (typed === undefined || item === undefined) return undefined;
  const before = tree.text.slice(tree.start(item), offset - typed.length - 1);
  if (NAME_PLACE.test(before)) {
    const all = [...DESCRIPTORS.values()];
    return { typed, candidates: all.map(({ name, summary }) => plain(name, 'program', Rank.Own, 'faculty', summary)) };
  }
  const descriptor = DESCRIPTORS.get(/\(icpp_pgm\s+"([^"]+)"/.exec(before)?.[1]);
  return descriptor && { typed, candidates: candidatesIn(descriptor, before) };
}

/** In a part, its own settings count. Directly inside a setting, a part may begin. */
function candidatesIn(descriptor: Descriptor, before: string): Candidate[] {
  const { parts = [] } = descriptor;
  const heads = openSets(before).map((start) => ({ start, word: /^\[\s*"([^"]*)"/.exec(before.slice(start))?.[1] }));
  for (const { start, word } of heads) {
    const part = parts.find(({ name }) => name === word);
    if (part) return candidatesAfter(before.slice(start), settingsIn(part));
  }
  const isInSetting = heads.some(({ word }) => word !== undefined) && SETTING_PLACE.test(before);
  if (isInSetting) return parts.map(({ name }) => plain(name, 'keyword', Rank.Expected));
  return candidatesAfter(before, settingsIn(descriptor));
}

/** Where the sets start that the text has not closed. */
function openSets(text: string): number[] {
  const starts: number[] = [];
  for (const { 0: token, index } of text.matchAll(/"[^"]*"|;.*|[[\]]/g)) {
    if (token === '[') starts.push(index);
    else if (token === ']') starts.pop();
  }
  return starts;
}

function candidatesAfter(before: string, settings: ReadonlyMap<string, Setting<unknown>>): Candidate[] {
  const choices = settings.get(VALUE_PLACE.exec(before)?.[1] ?? '')?.kind.choices ?? [];
  if (!SETTING_PLACE.test(before)) return choices.map((choice) => plain(choice, 'keyword', Rank.Expected));
  return [...settings]
    .filter(([name]) => !before.includes(`["${name}"`))
    .map(([name, setting]) => plain(name, 'member', Rank.Own, setting.kind.expected, noteOf(setting)));
}

/** For the faculty's name, and for either half of a setting. */
export function describeInFaculty(tree: SyntaxTree, node: SyntaxNode): string | undefined {
  const item = itemAt(tree, tree.start(node));
  const object = item === undefined ? undefined : objectNode({ tree, node: item });
  if (object === undefined || !isExpression(tree.kind(object))) return undefined;
  const [, name, args] = firstWord({ tree, node: object }) === 'icpp_pgm' ? tree.children(object) : [];
  const textOf = (at: SyntaxNode): string => tree.source(at).slice(1, -1);
  const descriptor = name === undefined ? undefined : DESCRIPTORS.get(textOf(name));
  if (descriptor === undefined) return undefined;
  if (node === name) return describeFaculty(descriptor);
  const path = node < tree.after(object) ? pathDown(tree, object, node) : [];
  const [holder, pair] = path.slice(-3);
  if (path[1] !== args || holder === undefined || pair === undefined || !isSetNode(tree.kind(pair))) return undefined;
  const owner = holder === args ? descriptor : descriptor.parts?.find((part) => part.name === textOf(holder + 1));
  const setting = owner && settingsIn(owner).get(textOf(pair + 1));
  return setting && paragraphs(code(`${tree.source(pair + 1)}; ${setting.kind.expected}`), prose(noteOf(setting)));
}

function describeFaculty(descriptor: Descriptor): string {
  return paragraphs(prose(descriptor.summary), prose(`Settings: ${[...settingsIn(descriptor).keys()].join(', ')}.`));
}

function noteOf({ note, fallback }: Setting<unknown>): string {
  return `${note} ${fallback === undefined ? 'It must be given.' : `The default is ${printValue(fallback)}.`}`;
}
