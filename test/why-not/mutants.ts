/** Breaks a working Masterplan in one line, asks why not, and sees whether the answer leads to that line. */
import { compile, type Compilation } from '../../src/engine/language/compile.ts';
import type { Location } from '../../src/engine/language/diagnostic.ts';
import type { Program } from '../../src/engine/language/program.ts';
import { createRun } from '../../src/engine/run/create-run.ts';
import { seededRandom } from '../../src/engine/run/random.ts';
import { finish } from '../../src/engine/run/sliced.ts';
import type { Answer } from '../../src/engine/run/why-not/answer.ts';
import { whyNot } from '../../src/engine/run/why-not/why-not.ts';
import type { Settings } from '../../src/engine/settings/settings.ts';
import { fileLoader } from '../../src/host/target/file-loader.ts';
import type { Target } from '../../src/host/target/target.ts';

const TWO_NAMES = /(?<=\[)(\w+:?) (\w+:?)(?=[ \]])/;

/** Each rewrites one line of code, or leaves it as it is. */
const MISTAKES: Record<string, (line: string) => string> = {
  'drop an argument': (line) =>
    /\((icst|imdl|cmd|ipgm) /.test(line)
      ? line.replace(/(\((?:icst|imdl|cmd|ipgm) \w+ (?:\|?\[\] )?\[)\w+:? ?/, '$1')
      : line,
  'swap arguments': (line) => (/\((icst|imdl|cmd|mdl) /.test(line) ? line.replace(TWO_NAMES, '$2 $1') : line),
  'flip a comparison': (line) =>
    line.replace(
      /\((<>|<=|>=|<|>|=) /,
      (_, sign: string) => `(${{ '<': '>', '>': '<', '<=': '>', '>=': '<', '=': '<>', '<>': '=' }[sign]} `,
    ),
  'flip a sign': (line) => line.replace(/(?<=:\()[+-](?= )/, (sign) => (sign === '+' ? '-' : '+')),
  'lower an activation': (line) =>
    line
      .replace(/\(ACTIVE_IN (\w+)\)/, '[[SYNC_ONCE now 0 forever $1 nil 0]]')
      .replace(/(forever \w+ nil) [\d.]+\]/, '$1 0]'),
  'lower a saliency': (line) => line.replace(/(\[SYNC_\w+ \w+) 1 /, '$1 0 '),
  'move a view': (line) => line.replace(/(?<=ACTIVE_IN |HELD_IN )\w+|\b(?!root)\w+(?= nil(?: [\d.]+)?\])/, 'stdout'),
  'remove an instance': (line) => (/^(\w+:)?\(ipgm .*[\])]$/.test(line) ? '' : line),
  'shift an interval': (line) => line.replace(/(?<=:\([+-] \w+ )\d+ms/, '2000ms'),
  'shorten a deadline': (line) =>
    line.includes('(inj') ? line.replace(/(?<=\(fact \w+ \w+ \(\+ \w+ )\d+m?s/, '100ms') : line,
  'run only once': (line) => line.replace('RUN_ALWAYS', 'RUN_ONCE'),
  'add timestamps': (line) => line.replace(/\(\+ (\w+) \d+ms\)/, '(+ $1 $1)'),
  'turn a requirement into a block': (line) => line.replace(/^(\s*)\(fact \(imdl/, '$1(|fact (imdl'),
  'name another attribute': (line) => line.replace(/(?<=\(mk\.val \w+:? )\w+(?= )/, 'self'),
};

export interface Mutant {
  readonly kind: string;
  readonly file: string;
  readonly line: number;
  readonly text: string;
  /** Where an answer may point. A line that is gone is found by the program that it ran. */
  readonly lines: readonly number[];
}

export interface Finding extends Mutant {
  readonly answer: Answer;
  readonly place: 'root' | 'related' | 'missed';
}

export function compiled({ seed, classes, load }: Target, mutant?: Mutant): Compilation {
  const read = (file: string) => {
    const text = fileLoader.read(file);
    return file === mutant?.file && typeof text === 'string'
      ? text
          .split('\n')
          .with(mutant.line - 1, mutant.text)
          .join('\n')
      : text;
  };
  return compile({ seed, classes, load, loader: { ...fileLoader, read } });
}

/** In an order that the seed fixes. */
export function mutantsOf(target: Target, seed: number): Mutant[] {
  const random = seededRandom(seed);
  const sources = compiled(target).trees.filter(({ file }) => !/^bundled:|(classes|std)\.replicode$/.test(file));
  const mutants = sources.flatMap(({ file, text: source }) =>
    source.split('\n').flatMap((line, i, lines) => {
      const code = line.replace(/;.*/, '').trimEnd();
      const program = lines.findIndex((other) => other.startsWith(`${/\(ipgm (\w+)/.exec(code)?.[1]}:`));
      return Object.entries(MISTAKES).flatMap(([kind, mutate]) => {
        const text = mutate(code);
        return text === code ? [] : { kind, file, line: i + 1, text, lines: text === '' ? [program + 1] : [i + 1] };
      });
    }),
  );
  return mutants
    .map((mutant) => ({ mutant, rank: random() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ mutant }) => mutant);
}

/** Whether a drive is met; or, where there is none, whether anything is printed. */
export function works(program: Program, settings: Settings, sign: 'drive' | 'probe'): boolean {
  let isSeen = false;
  const run = createRun(program, settings, {
    onEvent: (event) =>
      (isSeen ||=
        sign === 'probe' ? event.kind === 'probe' : event.kind === 'outcome' && event.of === 'drive' && event.success),
  });
  while (run.advance(1000) === 'running') if (isSeen) break;
  return isSeen;
}

/** Nothing for a mutant that does not compile, or still works. Only the line on which a location starts counts. */
export function examine(target: Target, mutant: Mutant, sign: 'drive' | 'probe', name?: string): Finding | undefined {
  const { program } = compiled(target, mutant);
  if (program === undefined || works(program, target.settings, sign)) return undefined;
  const answer = finish(whyNot(program, target.settings, { name }));
  const isThere = ({ location }: { location?: Location | undefined }) =>
    location?.file === mutant.file && mutant.lines.includes(location.line);
  const place =
    answer.cause && isThere(answer.cause) ? 'root' : answer.cause?.related.some(isThere) ? 'related' : 'missed';
  return { ...mutant, answer, place };
}
