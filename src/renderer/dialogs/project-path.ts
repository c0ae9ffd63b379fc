import { join } from 'pathe';
import { ensureEditable } from '../workspace/example-copy.ts';
import { useWorkspace } from '../workspace/workspace.ts';

/** The open folder, once it is the user's own and not a bundled example. */
export async function editableFolder(): Promise<string> {
  if (!(await ensureEditable())) throw new Error('the example could not be copied');
  return useWorkspace.getState().folder ?? '';
}

/** The path for a name that the user typed, which counts from `folder`. */
export function pathIn(folder: string, name: string): string {
  const path = join(folder, name).replace(/\/$/, '');
  if (!path.startsWith(join(folder, '/'))) throw new Error('it would be outside the open folder');
  return path;
}
