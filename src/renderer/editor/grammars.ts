/** Colours by the look of a token. The compiler, not this, decides what a token means. */
import type { languages } from 'monaco-editor/editor';

const BRACKETS = [
  { open: '(', close: ')' },
  { open: '[', close: ']' },
];
const PAIRS = [...BRACKETS, { open: '"', close: '"' }];

export const REPLICODE_CONFIGURATION: languages.LanguageConfiguration = {
  comments: { lineComment: ';' },
  brackets: BRACKETS.map(({ open, close }) => [open, close]),
  autoClosingPairs: PAIRS.map((pair) => ({ ...pair, notIn: ['string', 'comment'] })),
  surroundingPairs: PAIRS,
  // Colours are for what a token is. A rainbow of brackets would drown them.
  colorizedBracketPairs: [],
  wordPattern: /[^\s()[\];!":]+/g,
};

export const REPLICODE_TOKENS: languages.IMonarchLanguage = {
  name: /[^\s()[\];!":]+/,
  end: /(?=[\s()[\];!"]|$)/,
  constants: ['true', 'false', 'nil', 'forever', 'this'],
  tokenizer: {
    root: [
      // A comment that ends in a space and two dots takes the next line too.
      [/;.* \.\.$/, 'comment', '@continuedComment'],
      [/;.*/, 'comment'],
      [/"[^"]*"?/, 'string'],
      [/(!load)([^;]*)/, ['keyword', 'string']],
      [/![a-z]+/, 'keyword'],
      [/-?\d+s:\d+ms:\d+us@end/, 'number'],
      [/[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+|[mu]?s)?@end/, 'number'],
      [/0x[\da-fA-F]+@end/, 'number'],
      [/^@name:(?=[([]|\s*$)/, 'label'],
      [/@name:/, 'variable'],
      [/(\()(@name)/, ['delimiter', 'type']],
      [/\|?[()[\]]|::?/, 'delimiter'],
      [/[A-Z]{2,}[A-Z_]+@end|now@end/, 'macro'],
      [/@name/, { cases: { '@constants': 'constant', '@default': 'identifier' } }],
    ],
    continuedComment: [
      [/.* \.\.$/, 'comment'],
      [/^.*$/, 'comment', '@pop'],
    ],
  },
};

export const JSON_TOKENS: languages.IMonarchLanguage = {
  tokenizer: {
    root: [
      [/"(?:[^"\\]|\\.)*"(?=\s*:)/, 'type'],
      [/"(?:[^"\\]|\\.)*"?/, 'string'],
      [/-?\d[\d.eE+-]*/, 'number'],
      [/true|false|null/, 'constant'],
      [/\/\/.*/, 'comment'],
    ],
  },
};
