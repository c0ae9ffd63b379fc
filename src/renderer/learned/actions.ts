import type { LEARNED_COMMANDS } from '../../protocol/learned-commands.ts';
import { focusPanel, showPanel } from '../shell/layout.ts';
import { toggleEvidence, useChoice } from './choice.ts';
import { useLearning } from './learning.ts';
import { promoteLearned } from './promote.tsx';

export const LEARNED_ACTIONS: Readonly<Record<keyof typeof LEARNED_COMMANDS, () => unknown>> = {
  showLearned: () => focusPanel('learned'),
  promoteSelected() {
    const chosen = [...useChoice.getState().chosen].filter((name) => useLearning.getState().items.has(name));
    return promoteLearned(chosen.length > 0 ? chosen : 'all');
  },
  promoteAll: () => promoteLearned('all'),
  toggleEvidence() {
    toggleEvidence();
    showPanel('learned');
  },
};
