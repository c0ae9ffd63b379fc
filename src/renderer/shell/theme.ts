import * as z from 'zod/mini';
import { create } from 'zustand';
import { recall, remember } from '../connection/environment.ts';
import { setEditorTheme } from '../editor/monaco.ts';

export type Theme = 'light' | 'dark';

export const useTheme = create<{ theme: Theme }>(() => ({ theme: 'light' }));

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

/** Follows the system until the user chooses. */
export function restoreTheme(): void {
  const follow = (): void =>
    apply(recall('theme', z.enum(['light', 'dark'])) ?? (systemIsDark.matches ? 'dark' : 'light'));
  systemIsDark.addEventListener('change', follow);
  follow();
}

export function toggleTheme(): void {
  const theme = useTheme.getState().theme === 'dark' ? 'light' : 'dark';
  remember('theme', theme);
  apply(theme);
}

function apply(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  setEditorTheme(theme);
  useTheme.setState({ theme });
}
