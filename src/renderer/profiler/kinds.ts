import type { Owner } from '../../engine/run/profile/profile.ts';
import { LOOKS, type Look } from '../shell/looks.ts';

export function lookOf(kind: Owner['kind']): Look {
  return LOOKS[kind === 'other' ? 'executive' : kind];
}
