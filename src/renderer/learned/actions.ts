import type { LEARNED_COMMANDS } from '../../protocol/learned-commands.ts';
import { focusPanel } from '../shell/layout.ts';

export const LEARNED_ACTIONS: Readonly<Record<keyof typeof LEARNED_COMMANDS, () => unknown>> = {
  showLearned: () => focusPanel('learned'),
};
