import type { PROFILER_COMMANDS } from '../../protocol/profiler-commands.ts';
import { focusPanel } from '../shell/layout.ts';

export const PROFILER_ACTIONS: Readonly<Record<keyof typeof PROFILER_COMMANDS, () => unknown>> = {
  showProfiler: () => focusPanel('profiler'),
};
