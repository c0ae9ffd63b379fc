import type { CommandInfo } from './command-info.ts';

export const GRAPH_COMMANDS = {
  replay: { menu: 'Graph', title: 'Replay Firing in the Graph' },
} as const satisfies Record<string, CommandInfo>;
