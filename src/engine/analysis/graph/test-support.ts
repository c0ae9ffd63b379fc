import { compile, type CompileRequest } from '../../language/compile.ts';
import { memoryLoader } from '../../language/loader.ts';
import { buildGraph, type BuiltGraph } from './build.ts';
import type { Graph } from './graph.ts';

export const inGroup = (group: string): string => `[[SYNC_ONCE now 0 forever ${group} nil 1]]`;
export const fact = (payload: string): string => `(fact ${payload} T0: T1: : :)`;

export function state(label: string, members: string, guards = '', group = 'primary'): string {
  return `${label}:(cst [] [${members}] [${guards}] [] [] 1) ${inGroup(group)}\n`;
}

export function model(label: string, sides: string, guards = '', template = ''): string {
  return `${label && `${label}:`}(mdl [${template}] [${sides}] [${guards}] [] [] 1 1 1 1 1) ${inGroup('primary')}\n`;
}

export function program(label: string, input: string, productions: string, group = 'primary'): string {
  return `${label}:(pgm [] [(ptn ${input} [])] [] [${productions}] 1) |[]
(ipgm ${label} [] RUN_ALWAYS 0us VOLATILE SILENT 1) ${inGroup(group)}\n`;
}

/** A state, a model, and the requirement between them, on an attribute of their own. */
export function skill(name: string): string {
  return [
    `${name}_level:(ont 1) |[]\n`,
    state(`${name}_at`, fact(`(mk.val X: ${name}_level V: :)`)),
    model(name, fact('(cmd rotate [X:] :)') + fact(`(mk.val X: ${name}_level 1 :)`)),
    model(`${name}_works`, fact(`(icst ${name}_at [] [X: V:] : :)`) + fact(`(imdl ${name} ::)`)),
  ].join('');
}

export const HAND: string = [
  state('at', `${fact('(mk.val H: position P: :)')}(|fact (mk.val H: essence cube :) ::)`, '(> P -5)'),
  state('ready_at', fact('(icst at [] [H: 0] : :)')),
  model(
    'go',
    `${fact('(cmd move [H: D:] :)')}(fact (mk.val H: position P1: :) T2: ::)`,
    'P1:(+ P0 (* 2 D)) T2:(+ T0 100ms)',
    'P0:',
  ),
  model('may_go', fact('(icst at [] [H: P:] : :)') + fact('(imdl go [P:] [H:] : :)')),
  model('', `${fact('(mk.val : holding [] :)')}(|fact (imdl go ::) ::)`),
  model('heats', fact('(imdl go ::)') + fact('(mk.val self color "red" :)')),
  model('wish', fact('(mk.val self position 15 :)') + fact('run')),
  program(
    'urge',
    '(fact (mk.val self position : :) ::)',
    '(inj [(fact (goal (fact run now now 1 1) self nil 1) now now 1 1) [SYNC_ONCE now 1 1 primary nil]])',
  ),
  program('act', '(fact (goal (fact (cmd move [H: D:] :) ::) ::) ::)', '(cmd move [H D] 1)'),
  program(
    'feel',
    '(fact (cmd move [: D:] :) ::)',
    '(inj [(fact (mk.val self position D 1) now now 1 1) [SYNC_ONCE now 1 1 stdin nil]])',
    'stdin',
  ),
].join('');

export function requestFor(text: string): CompileRequest {
  return { seed: 'seed', loader: memoryLoader({ seed: text }), recordNames: true };
}

export function graphOfText(text: string): BuiltGraph {
  return buildGraph(compile(requestFor(text)));
}

export function keysOf({ nodes }: Graph): string[] {
  return nodes.map(({ key }) => key);
}

export function linksOf({ edges }: Graph): string[] {
  return edges.map(({ source, kind, target }) => `${source} ${kind} ${target}`).toSorted();
}
