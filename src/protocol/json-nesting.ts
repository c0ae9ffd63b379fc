import { visit } from 'jsonc-parser';
import { FILE_LIMITS } from '../engine/settings/file-limits.ts';

/** The offset at which a JSON text goes past the nesting limit, if it does. Parsing it could exhaust the stack. */
export function tooDeepAt(text: string): number | undefined {
  let depth = 0;
  let at: number | undefined;
  const enter = (offset: number): void => {
    if (++depth <= FILE_LIMITS.jsonNesting) return;
    at = offset;
    throw new RangeError('Only an exception stops the parser on its way down.');
  };
  const leave = (): number => depth--;
  try {
    visit(text, { onArrayBegin: enter, onObjectBegin: enter, onArrayEnd: leave, onObjectEnd: leave });
  } catch (error) {
    if (at === undefined) throw error;
  }
  return at;
}
