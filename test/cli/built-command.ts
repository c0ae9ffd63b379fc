import { existsSync } from 'node:fs';
import path from 'node:path';

/** The path of the command as it was last built. */
export function builtCommand(): string {
  const command = path.join(import.meta.dirname, '../../out/cli/masterplan.js');
  if (!existsSync(command)) throw new Error('The command has not been built. Run "npm run build" first.');
  return command;
}
