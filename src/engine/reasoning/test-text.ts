/** The pieces from which the tests of reasoning write their seeds. */

export interface ModelOptions {
  /** From L to R. */
  readonly delayMs?: number;
  readonly forward?: readonly string[];
  readonly backward?: readonly string[];
  /** Strength, count and success rate. */
  readonly rating?: string;
  readonly activation?: number;
}

export interface Action extends ModelOptions {
  /** Without the `do`. */
  readonly command: string;
  /** The members of the state that its weak requirement asks for. */
  readonly needs?: readonly string[];
  /** The members of one state for each strong requirement. */
  readonly unless?: readonly (readonly string[])[];
  /** One model for each. */
  readonly gives: readonly string[];
  /** Tests of the needed state. */
  readonly given?: readonly string[];
}

export const VARIABLE = /\b[A-Z]\w*/g;

export function lines(items: readonly string[]): string {
  return items.length === 0 ? '|[]' : ['[]', ...items].join('\n   ');
}

export function variablesIn(claims: readonly string[]): string[] {
  return [...new Set(claims.join(' ').match(VARIABLE))];
}

export function binders(variables: readonly string[]): string {
  return variables.map((variable) => `${variable}:`).join(' ');
}

export function program(name: string, inputs: string[], guards: string[], productions: string[], host: string): string {
  const [group, activation = '1'] = host.split(' ');
  const patterns = inputs.map((input) => `(ptn ${input} [])`);
  const run = inputs.length === 0 ? 'RUN_ONCE' : 'RUN_ALWAYS';
  return `${name}:(pgm [] ${lines(patterns)}\n${lines(guards)}\n${lines(productions)}\n1) |[]
(ipgm ${name} [] ${run} 0us VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever ${group} nil ${activation}]]`;
}
