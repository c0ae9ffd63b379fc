import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

export interface Case {
  readonly name: string;
  readonly expected: readonly string[];
  /** The `; key=value` lines of the expected file. */
  readonly header: Readonly<Record<string, string>>;
}

const FOLDER = path.join(import.meta.dirname, 'cases');

/** The public seeds are not ours. These variables name the checkouts that hold them. */
const CHECKOUTS = [
  { prefix: 'public/examples/', variable: 'OPENAERA_CHECKOUT', repository: 'IIIM-IS/AERA' },
  { prefix: 'public/suite/', variable: 'OPENAERA_TESTS_CHECKOUT', repository: 'shmax13/AERA_tests' },
];

export function headerOf(text: string): Record<string, string> {
  return Object.fromEntries([...text.matchAll(/^; (\w+)=(\S+)\s*$/gm)].map(([, key = '', value = '']) => [key, value]));
}

export function readCase(name: string): Case {
  const text = readFileSync(path.join(FOLDER, `${name}.expected`), 'utf8');
  return { name, header: headerOf(text), expected: text.split(/\r?\n/).filter((line) => /^[^;]/.test(line)) };
}

export function allCases(): Case[] {
  return readdirSync(FOLDER, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.expected'))
    .toSorted()
    .map((file) => readCase(file.replace(/\.expected$/, '').replaceAll(path.sep, '/')));
}

/** The path of the case's seed. If that is in a checkout that was not named, `skip` is told so. */
export function seedOf({ name, header }: Case, skip: (reason: string) => never): string {
  const checkout = CHECKOUTS.find(({ prefix }) => name.startsWith(prefix));
  if (checkout === undefined) return path.join(FOLDER, `${name}.replicode`);
  const folder =
    process.env[checkout.variable] || skip(`set ${checkout.variable} to a checkout of ${checkout.repository}`);
  return path.resolve(folder, header.seed ?? '');
}

/** One line for each checkout that was not named. */
export function missingCheckouts(): string[] {
  return CHECKOUTS.filter(({ variable }) => !process.env[variable]).map(
    ({ prefix, variable, repository }) => `Skipping ${prefix}: set ${variable} to a checkout of ${repository}.`,
  );
}
