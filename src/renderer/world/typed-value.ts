/** A value as the user types it in place of another. */
import { plainOf } from '../../engine/run/recording/world/values.ts';
import type { Shown } from '../../engine/trace/shown.ts';

/** With all of its digits, unlike the words in a row. */
export function textOf(value: Shown): string {
  return [value ?? []].flat().join(' ');
}

/** A list stays a list, written with or without brackets and commas. An empty text takes the value away. */
export function typedValue(typed: string, old: Shown): Shown {
  const text = typed.trim().replaceAll('−', '-');
  if (text === '') return null;
  if (!Array.isArray(old) && !/^[[(]/.test(text)) return plainOf(text);
  return (text.replace(/^\((vec[23]?|quat) /, '').match(/"[^"]*"|[^\s,()[\]]+/g) ?? []).map(plainOf);
}
