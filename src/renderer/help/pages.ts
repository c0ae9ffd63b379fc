/** Every page and picture under docs/, bundled into the chunk that Help loads. A new page needs no entry here. */
import { mapKeys } from 'es-toolkit';
import { readManual } from './manual.ts';

const TEXTS = import.meta.glob<string>(['../../../README.md', '../../../docs/**/*.md'], {
  query: '?raw',
  import: 'default',
  eager: true,
});
const PICTURES = import.meta.glob<string>('../../../docs/**/*.{png,svg,jpg,webp,gif}', {
  query: '?url',
  import: 'default',
  eager: true,
});

function byPath(files: Record<string, string>): Record<string, string> {
  return mapKeys(files, (_, path) => path.replace('../../../', ''));
}

export const MANUAL = readManual(byPath(TEXTS));
export const PICTURE_URLS: Readonly<Record<string, string>> = byPath(PICTURES);
