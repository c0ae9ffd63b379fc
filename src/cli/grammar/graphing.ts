import type { Grammar } from './options.ts';

export function addGraphingCommands(_grammar: Grammar): void {}
