/** Monaco cannot read CSS variables, so these repeat the surfaces of styles/theme.css. Each pair is light, then dark. */
import type { editor } from 'monaco-editor/editor';

type Palette = Readonly<Record<string, readonly [string, string]>>;

const TOKENS: Palette = {
  '': ['#1d2230', '#dde1ec'],
  comment: ['#5d6779', '#8f99ae'],
  string: ['#166e3a', '#8fd6a0'],
  number: ['#9c4a00', '#f2b675'],
  constant: ['#9c4a00', '#f2b675'],
  keyword: ['#7b35c2', '#c9a2ff'],
  type: ['#1d55c4', '#8ab4ff'],
  variable: ['#096b73', '#62d0d6'],
  label: ['#1d2230', '#ffffff'],
  delimiter: ['#5d6779', '#8f99ae'],
  // The rest come from the analysis, which knows what a name is.
  state: ['#096b73', '#4fcad2'],
  model: ['#1d55c4', '#7fadff'],
  requirement: ['#7b35c2', '#c39aff'],
  'anti-requirement': ['#bd2130', '#ff8f96'],
  drive: ['#b0276f', '#ff8cc6'],
  command: ['#a04a00', '#ffb366'],
  program: ['#1d2230', '#ffffff'],
  group: ['#166e3a', '#8fd6a0'],
  object: ['#1d2230', '#dde1ec'],
  'object.declaration': ['#1d2230', '#ffffff'],
  parameter: ['#096b73', '#62d0d6'],
  member: ['#1d55c4', '#8ab4ff'],
  macro: ['#7b35c2', '#c9a2ff'],
  class: ['#1d55c4', '#8ab4ff'],
  operator: ['#1d55c4', '#8ab4ff'],
};

/** The things of the graph stand out from the variables and classes whose colours they share. */
const BOLD = /^(label|state|model|(anti-)?requirement|drive|command|program|object\.declaration)$/;

const COLORS: Palette = {
  'editor.background': ['#ffffff', '#161922'],
  'editor.lineHighlightBackground': ['#f4f6fa', '#1d212d'],
  'editor.selectionBackground': ['#d9dffb', '#2b3560'],
  'editorLineNumber.foreground': ['#687184', '#838ca1'],
  'editorLineNumber.dimmedForeground': ['#687184', '#838ca1'],
  'editorLineNumber.activeForeground': ['#1d2230', '#dde1ec'],
  'editorIndentGuide.background1': ['#e6e9f0', '#272c3a'],
  'editorInlayHint.foreground': ['#5d6779', '#8f99ae'],
  'editorInlayHint.background': ['#00000000', '#00000000'],
  'editorSuggestWidget.selectedBackground': ['#e5e9fc', '#2b3560'],
  'editorSuggestWidget.selectedForeground': ['#1d2230', '#ffffff'],
  'editorSuggestWidget.selectedIconForeground': ['#1d2230', '#ffffff'],
  'editorSuggestWidget.highlightForeground': ['#4353d9', '#a9b3ff'],
  'editorSuggestWidget.focusHighlightForeground': ['#4353d9', '#a9b3ff'],
  'editorWidget.background': ['#f4f6fa', '#1d212d'],
  // Monaco's own tints are too strong to read a comment on. Changed text lies under two of these at once.
  'diffEditor.insertedLineBackground': ['#2fbf5f0f', '#2fbf5f0d'],
  'diffEditor.insertedTextBackground': ['#2fbf5f14', '#2fbf5f14'],
  'diffEditor.removedLineBackground': ['#ff5a5a0f', '#ff5a5a12'],
  'diffEditor.removedTextBackground': ['#ff5a5a17', '#ff5a5a1a'],
};

function theme(base: editor.BuiltinTheme, side: 0 | 1): editor.IStandaloneThemeData {
  const rules = Object.entries(TOKENS).map(([token, colors]) => {
    return { token, foreground: colors[side], fontStyle: BOLD.test(token) ? 'bold' : '' };
  });
  const colors = Object.fromEntries(Object.entries(COLORS).map(([name, pair]) => [name, pair[side]]));
  return { base, inherit: true, rules, colors };
}

export const EDITOR_THEMES = { light: theme('vs', 0), dark: theme('vs-dark', 1) };
