/** The frame of a report: one file that runs no script and fetches nothing, and follows the reader's light or dark. */
import { element, printMarkup, type Content } from './markup.ts';

/** Those of the window's theme, which test/cli/profile.test.ts checks. Each pair is light, then dark. */
export const PAGE_COLOURS = {
  surface: ['#ffffff', '#161922'],
  border: ['#dde1ea', '#2a3040'],
  selected: ['#e5e9fc', '#252d4d'],
  text: ['#1d2230', '#dde1ec'],
  muted: ['#586174', '#9aa3b8'],
  accent: ['#4353d9', '#94a0ff'],
  success: ['#12703a', '#62d68f'],
  error: ['#bd2130', '#ff8f96'],
  model: ['#1d55c4', '#7fadff'],
  state: ['#096b73', '#4fcad2'],
  program: ['#4a6b12', '#b1d66e'],
  edge: ['#8b94a8', '#667089'],
} as const;

const properties = (theme: 0 | 1): string =>
  Object.entries(PAGE_COLOURS)
    .map(([name, pair]) => `--${name}: ${pair[theme]};`)
    .join(' ');

const STYLE = `
:root { color-scheme: light dark; ${properties(0)} }
@media screen and (prefers-color-scheme: dark) { :root { ${properties(1)} } }
body { max-width: 1120px; margin: 0 auto; padding: 16px 24px 48px; background: var(--surface); color: var(--text); font: 14px/1.5 Inter, system-ui, sans-serif; }
h1 { margin-bottom: 0; font-size: 24px; }
h2 { margin: 32px 0 8px; font-size: 17px; }
p { max-width: 100ch; }
.scrolls { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; }
th, td { padding: 4px 8px; border-bottom: 1px solid var(--border); text-align: right; white-space: nowrap; }
th:first-child { text-align: left; }
th[colspan] { border-left: 16px solid var(--surface); text-align: center; }
thead th, small, .note { color: var(--muted); font-weight: 400; }
.best { background: var(--selected); }
.failed { color: var(--error); }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 420px), 1fr)); gap: 24px; margin-top: 24px; }
svg { width: 100%; height: auto; break-inside: avoid; }
`;

export function page(title: string, ...content: Content[]): string {
  return [
    '<!doctype html>',
    '<html lang="en">',
    '<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
    printMarkup(element('title', {}, title)),
    `<style>${STYLE}</style>`,
    printMarkup(element('main', {}, element('h1', {}, title), content)),
    '</html>\n',
  ].join('\n');
}

/** Where the page is too narrow for it, it scrolls, also from the keyboard. */
export function pageTable(label: string, head: Content, body: Content): Content {
  const table = element('table', {}, element('thead', {}, head), element('tbody', {}, body));
  return element('div', { class: 'scrolls', role: 'group', 'aria-label': label, tabindex: 0 }, table);
}
