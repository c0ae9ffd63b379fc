import type { COMPARISON_COMMANDS } from '../../protocol/comparison-commands.ts';
import { focusPanel } from '../shell/layout.ts';

export const COMPARISON_ACTIONS: Readonly<Record<keyof typeof COMPARISON_COMMANDS, () => unknown>> = {
  showComparison: () => focusPanel('comparison'),
};
