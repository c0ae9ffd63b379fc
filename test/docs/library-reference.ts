/** The bundled Replicode files as tables, with the words that the editor shows on hover. */
import { groupBy, uniq } from 'es-toolkit';
import { Analysis } from '../../src/engine/analysis/editor/analysis.ts';
import { commentOf, headingsOf } from '../../src/engine/analysis/editor/comments.ts';
import { printMember } from '../../src/engine/analysis/editor/describe.ts';
import { MEMBER_NOTES } from '../../src/engine/analysis/editor/member-notes.ts';
import { topLevel } from '../../src/engine/analysis/editor/syntax.ts';
import { memoryLoader } from '../../src/engine/language/loader.ts';
import { blocks, code, prose, table } from './generated.ts';

const LONGEST_BODY = 24;

const analysis = new Analysis({ seed: 'seed', loader: memoryLoader({ seed: '' }) });

/** How to write what an item declares. Nothing for one that is only reached through a macro. */
function usageOf(source: string): string | undefined {
  const [, directive, declared = '', body = ''] = /^!(\w+) (\([^]*?\)(?= |$)|\S+) ?([^]*)/.exec(source) ?? [];
  const name = /[^\s([]+/.exec(declared)?.[0] ?? '';
  if (directive === undefined) return code(source.split(':')[0] ?? '');
  if (directive === 'class') {
    const { cls, members = [] } = analysis.head(name) ?? {};
    const list = members.map(printMember).join(' ');
    if (cls === undefined || name.startsWith('_')) return code(name);
    return cls.kind === 'set' ? `${code(name)}, written ${code(`[${list}]`)}` : code(`(${name} ${list})`);
  }
  if (name.startsWith('_') || directive === 'load') return undefined;
  if (directive !== 'def') return code(source.slice(directive.length + 2));
  const isShown = body.length <= LONGEST_BODY && !/\b_/.test(body);
  return isShown ? `${code(declared)} for ${code(body)}` : code(declared);
}

/** A section for each heading of the file. Neighbours that share a comment share a row. */
export function referenceOf(file: string): string {
  const tree = analysis.tree(file)!;
  const headings = headingsOf(tree);
  const items = topLevel(tree).flatMap((node) => {
    const [start, usage] = [tree.start(node), usageOf(tree.source(node))];
    const heading = headings.findLast((each) => each.start < start)?.title ?? 'General';
    const paragraph = tree.text.lastIndexOf('\n\n', start);
    return usage === undefined ? [] : { heading, paragraph, usage, comment: commentOf({ tree, node }) };
  });
  const sections = Object.entries(groupBy(items, ({ heading }) => heading)).map(([heading, within]) => {
    const rows: (typeof items)[] = [];
    for (const item of within) {
      const row = rows.at(-1);
      if (row?.[0]?.paragraph === item.paragraph && ['', row[0].comment].includes(item.comment)) row.push(item);
      else rows.push([item]);
    }
    const cells = rows.map((row) => [uniq(row.map(({ usage }) => usage)).join(', '), prose(row[0]?.comment ?? '')]);
    return blocks(`### ${heading}`, table(['Written', 'Means'], cells));
  });
  return blocks(...sections);
}

export function memberReference(): string {
  return table(
    ['Member', 'Means'],
    Array.from(MEMBER_NOTES, ([name, note]) => [code(name), prose(note)]),
  );
}
