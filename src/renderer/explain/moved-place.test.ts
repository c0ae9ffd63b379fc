import { expect, test } from 'vitest';
import { Edits } from './moved-place.ts';

/** The place is between « and » in both texts. */
function placeIn(marked: string) {
  const at = (mark: string, other: string) => {
    const lines = marked.replace(other, '').split(mark)[0]!.split('\n');
    return [lines.length, lines.at(-1)!.length + 1] as const;
  };
  const [[line, column], [endLine, endColumn]] = [at('«', '»'), at('»', '«')];
  return { file: 'seed', line, column, endLine, endColumn };
}

const plain = (marked: string) => marked.replaceAll(/[«»]/g, '');

test.each([
  ['lines are added above', 'a:(ent 1)\nb:«(ont 1)»', '; new\n\na:(ent 1)\nb:«(ont 1)»'],
  ['its line is moved', 'a:«(ent 1)»\nb:(ont 1)\nc:(ont 1)', 'b:(ont 1)\nc:(ont 1)\na:«(ent 1)»'],
  ['its line is edited before it', 'a:(mdl «(< X 10)»)', '\nlonger:(mdl «(< X 10)»)'],
  ['it is edited inside', 'a\n«[now nil 0.3]» b', 'x\na\n«[now nil 1]» b'],
  ['it is replaced', 'a\n[now nil «0.3»] b', 'x\na\n[now nil «1»] b'],
  ['the text is formatted', 'a:(mdl [] [«(fact x y)» z])', 'a:(mdl [] [\r\n   «(fact x\r\n   y)»\r\n   z])'],
  ['its line has a twin', 'a:(\n|[]\nb:(\n«|[]»\n)', 'new\na:(\n|[]\nb:(\n«|[]»\n)'],
  ['it is deleted', 'a\n«(gone away)»\nb', 'new\na\n«b»'],
])('a place is found when %s', (_, before, after) => {
  expect(new Edits(plain(before), plain(after)).moved(placeIn(before))).toEqual(placeIn(after));
});

test('line ends and a byte order mark are no edit', () => {
  expect(new Edits('\uFEFFa\r\nb', 'a\nb').isEmpty).toBe(true);
  expect(new Edits('a\nb', 'a\nc').isEmpty).toBe(false);
});

test('in a text that is all new, a place stays within the file', () => {
  const before = `${'old\n'.repeat(2000)}«old»`;
  expect(new Edits(plain(before), 'new\ntext').moved(placeIn(before))).toMatchObject({ line: 2, column: 1 });
});
