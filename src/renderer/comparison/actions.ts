import type { COMPARISON_COMMANDS } from '../../protocol/comparison-commands.ts';
import { focusPanel } from '../shell/layout.ts';
import { cancelComparison, startComparison } from './comparison.ts';
import { keepChosen, runChosen } from './keep.tsx';

export const COMPARISON_ACTIONS: Readonly<Record<keyof typeof COMPARISON_COMMANDS, () => unknown>> = {
  showComparison: () => focusPanel('comparison'),
  compareCountermeasures: startComparison,
  cancelComparison,
  runPolicy: runChosen,
  keepPolicy: keepChosen,
};
