import type { MONITORING_COMMANDS } from '../../protocol/monitoring-commands.ts';
import { focusPanel } from '../shell/layout.ts';

export const MONITORING_ACTIONS: Readonly<Record<keyof typeof MONITORING_COMMANDS, () => unknown>> = {
  showMonitoring: () => focusPanel('monitoring'),
};
