import type { Grammar } from './options.ts';

export function addPromotingCommands(_grammar: Grammar): void {}
