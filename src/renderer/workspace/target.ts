import { isSourceFile } from '../../engine/language/file-kinds.ts';
import type { ResolvedTarget } from '../../protocol/contract.ts';
import { host } from '../connection/host.ts';
import { documentAt } from './workspace.ts';

/** What a seed or settings file describes, going by its text in the window if it is open. */
export function resolveAsEdited(path: string): Promise<ResolvedTarget> {
  const text = isSourceFile(path) ? undefined : documentAt(path)?.model.getValue();
  // JSON would turn an absent argument into null.
  return text === undefined ? host().resolveTarget(path) : host().resolveTarget(path, text);
}
