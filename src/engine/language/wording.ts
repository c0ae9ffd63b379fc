/** The phrases that diagnostics share. */
import { SOURCE_LIMITS } from '../settings/source-limits.ts';

const LONGEST_QUOTE = 60;

export function clipped(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, longest)}…` : text;
}

/** The author's text, cut short if need be. */
export function quote(text: string): string {
  const shown = clipped(text, LONGEST_QUOTE);
  return text.startsWith('"') ? shown : `"${shown}"`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

type Limit = keyof typeof SOURCE_LIMITS;

const LIMIT_WORDS: Readonly<Record<Limit, readonly [name: string, unit: string]>> = {
  sourceSize: ['size', 'characters'],
  totalSize: ['size', 'elements in all'],
  definitions: ['size', 'definitions'],
  loadDepth: ['load depth', 'files'],
  nesting: ['nesting', 'levels'],
  definitionSize: ['size', 'elements'],
  macroDepth: ['expansion', 'macros inside one another'],
  expansion: ['expansion', 'elements'],
  totalExpansion: ['expansion', 'elements in all'],
  macroParameters: ['size', 'parameters'],
  copiedLabel: ['size', 'elements'],
  classMembers: ['size', 'members'],
  diagnostics: ['report', 'of a kind'],
};

/** "the nesting limit of 200 levels" */
export function limitText(limit: Limit): string {
  const [name, unit] = LIMIT_WORDS[limit];
  return `the ${name} limit of ${String(SOURCE_LIMITS[limit]).replace(/\B(?=(\d{3})+$)/g, ',')} ${unit}`;
}

/** Escapes whatever a terminal would not show, or would obey. */
export function printable(message: string): string {
  return message.replace(/[^ -~]/gu, (character) =>
    /[\p{C}\p{Z}\uFFFD]/u.test(character) ? `\\u{${character.codePointAt(0)?.toString(16)}}` : character,
  );
}

/** The name of a learned state or model, without the tag that ends it. */
export function untagged(name: string): string {
  return name.replace(/_[^_]+$/, '');
}
