import type { Compilation } from '../../language/compile.ts';
import type { Fix } from '../edits.ts';

/** The fix that adds the backward guards missing from the model at an offset of a file, if any can be derived. */
export function deriveBackwardGuards(_compilation: Compilation, _file: string, _offset: number): Fix | undefined {
  return undefined;
}
