import type { RECORDING_COMMANDS } from '../../protocol/recording-commands.ts';
import { focusPanel } from '../shell/layout.ts';

export const RECORDING_ACTIONS: Readonly<Record<keyof typeof RECORDING_COMMANDS, () => unknown>> = {
  showRecordings: () => focusPanel('recordings'),
};
