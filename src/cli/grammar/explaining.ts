import type { Grammar } from './options.ts';

export function addExplainingCommands(_grammar: Grammar): void {}
