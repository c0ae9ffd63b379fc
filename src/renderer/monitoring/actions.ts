import { COUNTERMEASURES_LANE } from '../../engine/run/recording/load/lanes.ts';
import type { MONITORING_COMMANDS } from '../../protocol/monitoring-commands.ts';
import { chooseClock } from '../run/pace.ts';
import { restart } from '../run/steering.ts';
import { focusPanel } from '../shell/layout.ts';
import { stepInLane } from '../timeline/gestures.ts';
import { resetLevels } from './by-hand.ts';

export const MONITORING_ACTIONS: Readonly<Record<keyof typeof MONITORING_COMMANDS, () => unknown>> = {
  showMonitoring: () => focusPanel('monitoring'),
  runBudgeted: () => chooseClock('budgeted').then(() => restart()),
  previousCountermeasure: () => stepInLane(COUNTERMEASURES_LANE, -1, 'No countermeasure acted before the cursor.'),
  nextCountermeasure: () => stepInLane(COUNTERMEASURES_LANE, 1, 'No countermeasure acted after the cursor.'),
  resetCountermeasures: resetLevels,
};
