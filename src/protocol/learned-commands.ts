import type { CommandInfo } from './command-info.ts';

export const LEARNED_COMMANDS = {
  showLearned: { menu: 'View', title: 'Show Learned' },
  promoteSelected: { menu: 'Edit', title: 'Promote the Selected Learned Models…', keys: ['Alt+P'] },
  promoteAll: { menu: 'Edit', title: 'Promote All Learned Models…', keys: ['Shift+Alt+P'] },
  toggleEvidence: { menu: 'View', title: 'Show or Hide the Evidence of a Learned Model' },
} as const satisfies Record<string, CommandInfo>;
