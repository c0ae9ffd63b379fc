import { expect, test } from 'vitest';
import { applyEdits } from '../engine/analysis/edits.ts';
import { editsAfter } from './references.ts';

const after = (from: string, to: string, file: string, text: string): string =>
  applyEdits(text, editsAfter({ from, to }, file, text));

test('a !load follows its file, and comments and other paths stay as written', () => {
  const text = '; !load lib/a\r\n  !load lib\\a  ; why\r\n!load ./lib/ab\r\n';
  expect(after('/p/lib/a', '/p/my b', '/p/seed', text)).toBe(
    '; !load lib/a\r\n  !load my b  ; why\r\n!load ./lib/ab\r\n',
  );
});

test('inside a moved folder, only the paths that leave it change', () => {
  expect(after('/p/lib', '/p/x/lib', '/p/x/lib/a', '!load b\n!load ../c')).toBe('!load b\n!load ../../c');
});

test('masterplan.json and settings.xml get the path in their own spelling', () => {
  expect(after('/p/a', '/p/"b"', '/p/masterplan.json', '{"title": "a", "seed": "a", "load": ["c", "a"]}')).toBe(
    '{"title": "a", "seed": "\\"b\\"", "load": ["c", "\\"b\\""]}',
  );
  expect(
    after('/p/a', '/p/R&D', '/p/settings.xml', `<!-- usr_class_path="a" --><L source_file_name = '../p/a'/>`),
  ).toBe(`<!-- usr_class_path="a" --><L source_file_name = '../p/R&amp;D'/>`);
});
