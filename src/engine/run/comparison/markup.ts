/** HTML and SVG in which a string is always text: only `element` makes markup. */
import { escape } from 'es-toolkit';
import { printable } from '../../language/wording.ts';

export interface Markup {
  readonly markup: string;
}

export type Content = Markup | string | false | null | undefined | readonly Content[];

type Attributes = Readonly<Record<string, string | number | undefined>>;

export function element(tag: string, attributes: Attributes, ...content: Content[]): Markup {
  const written = Object.entries(attributes).map(([name, value]) => {
    if (value === undefined) return '';
    return ` ${name}="${typeof value === 'number' ? Math.round(value * 100) / 100 : print(value)}"`;
  });
  return { markup: `<${tag}${written.join('')}>${print(content)}</${tag}>` };
}

function print(content: Content): string {
  if (!content) return '';
  if (typeof content === 'string') return escape(printable(content));
  return 'markup' in content ? content.markup : content.map(print).join('');
}
