/** Where the user's own state is kept. Every command asks at its start, so this loads next to nothing. */
import envPaths from 'env-paths';
import { join } from 'pathe';

export function defaultStateFolder(): string {
  return process.env.MASTERPLAN_STATE_DIR ?? envPaths('masterplan-workbench', { suffix: '' }).data;
}

/** Exists once an encoding has been chosen for any file. */
export function encodingsFolder(): string {
  return join(defaultStateFolder(), 'encodings');
}
