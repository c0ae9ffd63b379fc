import { mapValues } from 'es-toolkit';
import type { HELP_COMMANDS } from '../../protocol/help-commands.ts';
import { showTopic, toggleHelp } from './help.ts';
import { COMMAND_TOPICS } from './topics.ts';

export const HELP_ACTIONS: Readonly<Record<keyof typeof HELP_COMMANDS, () => void>> = {
  help: toggleHelp,
  ...mapValues(COMMAND_TOPICS, (topic) => () => showTopic(topic)),
};
