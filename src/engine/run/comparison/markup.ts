/** HTML and SVG as a tree, which a report prints and the window renders. A string in it is always text. */
import { escape } from 'es-toolkit';
import { printable } from '../../language/wording.ts';

export interface Markup {
  readonly tag: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: readonly (Markup | string)[];
}

export type Content = Markup | string | false | null | undefined | readonly Content[];

export function element(
  tag: string,
  attributes: Readonly<Record<string, string | number | undefined>>,
  ...content: Content[]
): Markup {
  const given = Object.entries(attributes).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, typeof value === 'number' ? String(Math.round(value * 100) / 100) : value]],
  );
  return { tag, attributes: Object.fromEntries(given), children: childrenOf(content) };
}

function childrenOf(content: Content): (Markup | string)[] {
  if (!content) return [];
  return typeof content === 'string' || 'tag' in content ? [content] : content.flatMap(childrenOf);
}

export function printMarkup(node: Markup | string): string {
  if (typeof node === 'string') return escape(printable(node));
  const attributes = Object.entries(node.attributes).map(([name, value]) => ` ${name}="${printMarkup(value)}"`);
  return `<${node.tag}${attributes.join('')}>${node.children.map(printMarkup).join('')}</${node.tag}>`;
}
