/** Reads, edits and asks about the Masterplans of `plans/`. */
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Program } from '../../src/engine/language/program.ts';
import { programOf } from '../../src/engine/language/test-support.ts';
import { finish } from '../../src/engine/run/sliced.ts';
import type { Answer, Question } from '../../src/engine/run/why-not/answer.ts';
import { whyNot } from '../../src/engine/run/why-not/why-not.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../src/engine/settings/settings.ts';

export type Plan = 'vault' | 'brewery' | 'orchard';
/** Text that occurs once in a plan's files, and what takes its place. */
export type Edit = readonly [string, string];
type Files = Record<string, string>;

const FOLDER = path.join(import.meta.dirname, 'plans');

export function filesOf(plan: Plan, edits: readonly Edit[] = [], lineEnd = '\n'): Files {
  const files: Files = {};
  const keys: Files = { [`${plan}.replicode`]: 'seed', 'classes.replicode': 'classes' };
  for (const name of readdirSync(FOLDER).filter((each) => each in keys || each.startsWith(plan)))
    files[keys[name] ?? name] = readFileSync(path.join(FOLDER, name), 'utf8').replaceAll('\r\n', '\n');
  for (const [from, to] of edits) {
    const { file } = lineOf(files, from);
    files[file] = files[file]!.replace(from, to);
  }
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [name, text.replaceAll('\n', lineEnd)]));
}

export function lineOf(files: Files, part: string): { file: string; line: number } {
  const found = Object.entries(files).find(([, text]) => text.includes(part));
  if (found === undefined) throw new Error(`No file has ${part}`);
  const [file, text] = found;
  return { file, line: text.slice(0, text.indexOf(part)).split('\n').length };
}

const programs = new WeakMap<Files, Program>();

export function ask(files: Files, question: Question = {}, settings: Partial<Settings> = {}): Answer {
  const program = programs.get(files) ?? programOf(files.seed!, files);
  programs.set(files, program);
  return finish(whyNot(program, { ...DEFAULT_SETTINGS, run_time: 450, ...settings }, question));
}
