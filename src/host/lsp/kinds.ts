/** The protocol's nearest words for each kind of name. Its standard token types are the ones that themes colour. */
import { CompletionItemKind as Item, SymbolKind as Symbol } from 'vscode-languageserver';
import type { CompletionKind } from '../../engine/analysis/editor/candidates.ts';

type Words = readonly [token: string, completion: Item, symbol: Symbol];

export const KINDS: Readonly<Record<CompletionKind | 'heading', Words>> = {
  state: ['struct', Item.Struct, Symbol.Struct],
  model: ['method', Item.Method, Symbol.Method],
  requirement: ['interface', Item.Interface, Symbol.Interface],
  'anti-requirement': ['decorator', Item.Interface, Symbol.Interface],
  drive: ['enum', Item.Event, Symbol.Event],
  program: ['function', Item.Function, Symbol.Function],
  group: ['namespace', Item.Module, Symbol.Module],
  object: ['enumMember', Item.Value, Symbol.Object],
  variable: ['variable', Item.Variable, Symbol.Variable],
  parameter: ['parameter', Item.TypeParameter, Symbol.TypeParameter],
  macro: ['macro', Item.Constant, Symbol.Constant],
  class: ['class', Item.Class, Symbol.Class],
  operator: ['operator', Item.Operator, Symbol.Operator],
  command: ['event', Item.Event, Symbol.Event],
  member: ['property', Item.Field, Symbol.Field],
  keyword: ['keyword', Item.Keyword, Symbol.Key],
  snippet: ['string', Item.Snippet, Symbol.String],
  file: ['string', Item.File, Symbol.File],
  heading: ['comment', Item.Text, Symbol.Namespace],
};
