import type { EXPLAIN_COMMANDS } from '../../protocol/explain-commands.ts';
import { focusPanel } from '../shell/layout.ts';

export const EXPLAIN_ACTIONS: Readonly<Record<keyof typeof EXPLAIN_COMMANDS, () => unknown>> = {
  showExplain: () => focusPanel('explain'),
};
