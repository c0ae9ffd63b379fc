import type { TIMELINE_COMMANDS } from '../../protocol/timeline-commands.ts';
import { focusPanel } from '../shell/layout.ts';

export const TIMELINE_ACTIONS: Readonly<Record<keyof typeof TIMELINE_COMMANDS, () => unknown>> = {
  showTimeline: () => focusPanel('timeline'),
};
