/** The text of new states, models and views, laid out as the formatter would, and in the project's own macros. */
import { escapeRegExp } from 'es-toolkit';
import { macroName } from '../../language/preprocess/reader.ts';
import { NodeKind } from '../../language/syntax/tree.ts';
import type { Analysis } from '../editor/analysis.ts';
import { macroAt, type Macro } from '../editor/macro-syntax.ts';
import { isDirective } from '../editor/syntax.ts';
import { INDENT } from './lines.ts';
import type { Order } from './order.ts';
import { mapWords } from './words.ts';

export interface SchemaText {
  readonly template?: readonly string[];
  readonly patterns: readonly string[];
  readonly forward?: readonly string[];
  readonly backward?: readonly string[];
  readonly outputs?: readonly string[];
  /** Of a model. */
  readonly ratings?: string;
  readonly views?: string;
}

/** Strength, count, success rate and previous success rate of a model that the author vouches for. */
export const TRUSTED = '1 1 1 1';
export const NAME_VIEW = '[[SYNC_ONCE now 0 forever root nil]]';
export const GROUP_VIEW = '[[SYNC_ONCE now 0 forever root nil COV_OFF 0]]';

export function activeIn(group: string): string {
  return `[[SYNC_ONCE now 0 forever ${group} nil 1]]`;
}

export function block(lines: readonly string[]): string {
  return lines.length === 0 ? '|[]' : ['[]', ...lines].join(`\n${INDENT}`);
}

export function schemaText(role: 'cst' | 'mdl', name: string, parts: SchemaText): string {
  const { template = [], patterns, forward = [], backward = [], outputs = ['stdin'] } = parts;
  const ratings = role === 'mdl' ? `${parts.ratings ?? TRUSTED} ` : '';
  return `${name}:(${role} [${template.join(' ')}] ${block(patterns)}
${block(forward)}
${block(backward)}
[${outputs.join(' ')}] ${ratings}1) ${parts.views ?? activeIn('primary')}`;
}

export function factText(payload: string, [after, before]: readonly string[], holds = true): string {
  return `(${holds ? '' : '|'}fact ${payload} ${after} ${before} : :)`;
}

/** Writes view lists as the macros that stand for them, such as `(ACTIVE_IN primary)`. */
export class ViewMacros {
  private readonly macros = new Map<string, Macro>();

  /** Only those that are in effect at the rank. */
  constructor(analysis: Analysis, order: Order, rank: number) {
    for (const item of analysis.names.items) {
      if (item.tree.kind(item.node) !== NodeKind.Directive || order.of(item) > rank) continue;
      const { text: name } = macroName(item.tree, item.node);
      this.macros.delete(name);
      const macro = isDirective(item, 'def') && !item.isFaulty ? macroAt(item) : undefined;
      if (macro?.body !== undefined && item.tree.source(macro.body).startsWith('[[SYNC_')) this.macros.set(name, macro);
    }
  }

  /** In generated text a view list ends its line. */
  shorten(text: string): string {
    return text.replace(/\[\[SYNC_.*\]\]$/gm, (views) => this.useFor(views) ?? views);
  }

  private useFor(views: string): string | undefined {
    for (const [name, { tree, parameters, body }] of this.macros) {
      const open = mapWords(tree.source(body!), (word) => (word === parameters[0] ? '\n' : word));
      const [match, argument] = new RegExp(`^${open.split('\n').map(escapeRegExp).join('(\\S+)')}$`).exec(views) ?? [];
      if (match === undefined || parameters.length !== open.split('\n').length - 1) continue;
      if (parameters.length < 2) return argument === undefined ? name : `(${name} ${argument})`;
    }
    return undefined;
  }
}
