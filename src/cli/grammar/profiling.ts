import type { Grammar } from './options.ts';

export function addProfilingCommands(_grammar: Grammar): void {}
