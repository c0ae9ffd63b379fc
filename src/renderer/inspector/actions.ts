import type { AUTHORING_COMMANDS } from '../../protocol/authoring-commands.ts';
import { focusPanel } from '../shell/layout.ts';

export const AUTHORING_ACTIONS: Readonly<Record<keyof typeof AUTHORING_COMMANDS, () => unknown>> = {
  showInspector: () => focusPanel('inspector'),
};
