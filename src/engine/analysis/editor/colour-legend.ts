import type { NameKind } from './describe.ts';

/** A colour's number is its place here. */
export const COLOUR_KINDS = [
  'state',
  'model',
  'requirement',
  'anti-requirement',
  'drive',
  'program',
  'group',
  'object',
  'variable',
  'parameter',
  'macro',
  'class',
  'operator',
  'command',
  'member',
  'keyword',
] as const satisfies readonly NameKind[];

export const COLOUR_MODIFIERS = ['declaration'] as const;
