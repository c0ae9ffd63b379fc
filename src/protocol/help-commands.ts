import type { CommandInfo } from './command-info.ts';

export const HELP_COMMANDS = {
  help: { menu: 'Help', title: 'Help', keys: ['F1'] },
  showTutorial: { menu: 'Help', title: 'Tutorial' },
  showLanguage: { menu: 'Help', title: 'Standard Library Reference' },
  showShortcuts: { menu: 'Help', title: 'Keyboard Shortcuts' },
  showOpenAera: { menu: 'Help', title: 'Coming from OpenAERA' },
} as const satisfies Record<string, CommandInfo>;
