/** The text of new programs. */
import { printDuration } from '../../terms/time.ts';
import type { Analysis } from '../editor/analysis.ts';
import { isVariable } from './fields.ts';
import { activeIn, block } from './layout.ts';
import { INDENT } from './lines.ts';
import { mapWords, type VariableNames } from './words.ts';

export interface ProgramText {
  /** Their skeletons. */
  readonly inputs: readonly string[];
  readonly guards?: readonly string[];
  readonly productions: readonly string[];
  readonly group: string;
  /** How long partial matches last. For a program with no inputs, its period. */
  readonly scopeUs?: number;
}

/** The program and the instance that runs it. */
export function programText(
  name: string,
  { inputs, guards = [], productions, group, scopeUs = 0 }: ProgramText,
): string {
  return `${name}:(pgm [] ${block(inputs.map((skeleton) => `(ptn ${skeleton} [])`))}
${block(guards)}
${block(productions)}
1) |[]
(ipgm ${name} [] RUN_ALWAYS ${scopeUs > 0 ? printDuration(scopeUs) : '0us'} VOLATILE SILENT 1) ${activeIn(group)}`;
}

/** A production with a line for the object and one for its view. */
export function injection(object: string, view: string): string {
  return `(inj []\n${INDENT}${INDENT}${object}\n${INDENT}${INDENT}${view}\n${INDENT})`;
}

/** In a program a variable is declared once. Where the author repeats one, a guard compares the two. */
export class Skeletons {
  readonly bound: string[] = [];
  readonly guards: string[] = [];

  constructor(
    private readonly analysis: Analysis,
    private readonly names: VariableNames,
  ) {}

  of(pattern: string): string {
    return mapWords(pattern, (word, isDeclared) => {
      if (!isVariable(this.analysis, word)) return word;
      const name = this.bound.includes(word) ? this.names.take(word) : word;
      if (name === word) this.bound.push(word);
      else this.guards.push(`(= ${name} ${word})`);
      return isDeclared ? name : `${name}:`;
    });
  }
}
