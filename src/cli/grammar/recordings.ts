import type { Grammar } from './options.ts';

export function addRecordingCommands(_grammar: Grammar): void {}
