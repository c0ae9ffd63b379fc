import { readdirSync } from 'node:fs';
import path from 'node:path';
import { EXAMPLES_FOLDER } from '../installation.ts';
import { InputError } from './input-error.ts';

const PREFIX = 'example:';

/** `example:ferry` stands for that example's folder, wherever the package is installed. Other text stays as it is. */
export function expandExample(named: string): string {
  if (!named.startsWith(PREFIX)) return named;
  const name = named.slice(PREFIX.length);
  const names = readdirSync(EXAMPLES_FOLDER);
  if (names.includes(name.split('/')[0] ?? '')) return path.join(EXAMPLES_FOLDER, name);
  throw new InputError(`There is no example named "${name}". The examples are ${names.join(', ')}.`);
}
