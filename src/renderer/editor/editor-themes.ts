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
};

const COLORS: Palette = {
  'editor.background': ['#ffffff', '#161922'],
  'editor.lineHighlightBackground': ['#f4f6fa', '#1d212d'],
  'editor.selectionBackground': ['#d9dffb', '#2b3560'],
  'editorLineNumber.foreground': ['#687184', '#838ca1'],
  'editorLineNumber.activeForeground': ['#1d2230', '#dde1ec'],
  'editorIndentGuide.background1': ['#e6e9f0', '#272c3a'],
  'editorWidget.background': ['#f4f6fa', '#1d212d'],
};

function theme(base: editor.BuiltinTheme, side: 0 | 1): editor.IStandaloneThemeData {
  const rules = Object.entries(TOKENS).map(([token, colors]) => {
    return { token, foreground: colors[side], fontStyle: token === 'label' ? 'bold' : '' };
  });
  const colors = Object.fromEntries(Object.entries(COLORS).map(([name, pair]) => [name, pair[side]]));
  return { base, inherit: true, rules, colors };
}

export const EDITOR_THEMES = { light: theme('vs', 0), dark: theme('vs-dark', 1) };
