/** The parts of pages that are written from the source. A test fails while one is stale, and `npm run docs` rewrites it. */
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { format, resolveConfig } from 'prettier';
import { expect } from 'vitest';

const PART = /^(<!-- generated: (.+) -->)\n[^]*?^<!-- end -->$/gm;

export async function expectPage(page: string, text: string): Promise<void> {
  const filepath = path.resolve(page);
  const formatted = await format(text, { ...(await resolveConfig(filepath)), filepath });
  await expect(formatted, `${page} is stale. Run "npm run docs"`).toMatchFileSnapshot(filepath);
}

/** Each part stands between `<!-- generated: NAME -->` and `<!-- end -->`. */
export async function expectParts(page: string, parts: Readonly<Record<string, string>>): Promise<void> {
  const text = readFileSync(page, 'utf8');
  expect(Array.from(text.matchAll(PART), ([, , name]) => name)).toEqual(Object.keys(parts));
  await expectPage(
    page,
    text.replace(PART, (_, start: string, name: string) => `${start}\n\n${parts[name]}\n\n<!-- end -->`),
  );
}

export function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  const lines = [head, head.map(() => '-'), ...rows];
  return lines.map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`).join('\n');
}

export function code(text: string): string {
  return `\`${text}\``;
}

/** Plain text on one line, in which nothing but `code` counts as Markdown. */
export function prose(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/`[^`]*`|[*<]|\b_/g, (found) => (found.length > 1 ? found : `\\${found}`));
}

export function blocks(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}
