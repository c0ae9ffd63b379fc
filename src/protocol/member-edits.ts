/**
 * Sets or removes one member of a JSON text with comments. jsonc-parser's own `modify` reformats the lines around the
 * member, and drops the comments beside one that it removes.
 *
 * Invariant: every other member and every comment stays. Guarded by member-edits.test.ts.
 */
import type { Node, ParseError } from 'jsonc-parser';
import { createScanner, findNodeAtLocation, parseTree } from 'jsonc-parser';
import type { TextEdit } from '../engine/analysis/edits.ts';
import { tooDeepAt } from './json-nesting.ts';

type Edit = Omit<TextEdit, 'file'>;

const endOf = (node: Node): number => node.offset + node.length;
const insertion = (at: number, text: string): Edit => ({ start: at, end: at, text });

/** Undefined unless the text is one JSON object, without a syntax error. */
export function parseManifest(text: string): Node | undefined {
  if (tooDeepAt(text) !== undefined) return undefined;
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  return errors.length === 0 && root?.type === 'object' ? root : undefined;
}

/** On one line, spaced as people write it. A string holds no raw line break, so only the layout is changed. */
function printInline(value: unknown): string {
  return JSON.stringify(value, null, 1)
    .replaceAll(/(?<=\[)\n *|\n *(?=\])/g, '')
    .replaceAll(/\n */g, ' ');
}

/** `object` is a node of `text`, which has no syntax errors. An undefined `value` removes the member. */
export function memberEdits(
  text: string,
  object: Node,
  [key = '', ...rest]: readonly string[],
  value: unknown,
): Edit[] {
  const node = findNodeAtLocation(object, [key]);
  if (rest.length > 0 && node?.type === 'object') return memberEdits(text, node, rest, value);
  if (value === undefined) return rest.length === 0 && node?.parent ? removal(text, object, node.parent) : [];
  const written = rest.reduceRight((inner, name) => `{ ${JSON.stringify(name)}: ${inner} }`, printInline(value));
  if (node !== undefined) return [{ start: node.offset, end: endOf(node), text: written }];
  return addition(text, object, `${JSON.stringify(key)}: ${written}`);
}

function commaAfter(text: string, member: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(member));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))?.[0] ?? '';
}

/** The new member comes last, after any comment, and is laid out like the one before it. */
function addition(text: string, object: Node, member: string): Edit[] {
  const close = endOf(object) - 1;
  const at = text.slice(0, close).trimEnd().length;
  const last = object.children?.at(-1);
  const indent = last === undefined ? `${indentAt(text, object.offset)}  ` : indentAt(text, last.offset);
  const gap = text.slice(at, close).includes('\n') ? `\n${indent}` : ' ';
  if (last === undefined) return [insertion(at, gap + member + (at === close ? ' ' : ''))];
  if (commaAfter(text, last) !== undefined) return [insertion(at, `${gap}${member},`)];
  return [insertion(endOf(last), ','), insertion(at, gap + member)];
}

function removal(text: string, object: Node, member: Node): Edit[] {
  const members = object.children ?? [];
  const previous = members[members.indexOf(member) - 1];
  const comma = commaAfter(text, member) ?? (previous && commaAfter(text, previous));
  const end = endOf(member) + Number(comma === endOf(member));
  // A member with a line to itself takes the line along.
  const space = /^[ \t]*\r?\n/.test(text.slice(end)) ? /(\r?\n)?[ \t]*$/ : /[ \t]*$/;
  const start = text.slice(0, member.offset).search(space);
  const isApart = comma !== undefined && comma !== endOf(member);
  return [{ start, end, text: '' }, ...(isApart ? [{ start: comma, end: comma + 1, text: '' }] : [])];
}
