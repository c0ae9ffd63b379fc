/** Editors render documentation as Markdown. All of it goes through these, so that an author's text stays text. */

const LONGEST_CODE = 1200;

export function prose(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, '\\$&').replace(/^[ \t]+/gm, '');
}

export function code(text: string): string {
  const shown = text.length > LONGEST_CODE ? `${text.slice(0, LONGEST_CODE)} …` : text;
  const fence = '`'.repeat(Math.max(2, ...(shown.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}replicode\n${shown}\n${fence}`;
}

export function paragraphs(...blocks: readonly (string | undefined)[]): string {
  return blocks.filter(Boolean).join('\n\n');
}
