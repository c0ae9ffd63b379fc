import { readFileSync } from 'node:fs';

/** The first block of docs/library.md in this language. */
export function documented(language: 'replicode' | 'ts' | 'text'): string {
  const block = new RegExp(`^\`\`\`${language}\r?\n([^]*?)^\`\`\``, 'm').exec(
    readFileSync('docs/library.md', 'utf8'),
  )?.[1];
  if (block === undefined) throw new Error(`docs/library.md has no block of ${language}.`);
  return block.replaceAll('\r', '');
}
