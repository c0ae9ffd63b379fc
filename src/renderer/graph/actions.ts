import type { GRAPH_COMMANDS } from '../../protocol/graph-commands.ts';
import { replay } from './activity.ts';

export const GRAPH_ACTIONS: Readonly<Record<keyof typeof GRAPH_COMMANDS, () => unknown>> = { replay };
