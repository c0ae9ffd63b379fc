import { Cpu, FolderClosed, type LucideIcon } from 'lucide-react';
import type { CSSProperties } from 'react';
import type { Owner } from '../../engine/run/profile/profile.ts';
import { KINDS, kindStyle } from '../graph/kinds.ts';

/** The style sets `--kind`. */
export function lookOf(kind: Owner['kind']): { readonly icon: LucideIcon; readonly style: CSSProperties } {
  if (kind !== 'group' && kind !== 'other') return { icon: KINDS[kind].icon, style: kindStyle(kind) };
  return { icon: kind === 'group' ? FolderClosed : Cpu, style: { '--kind': 'var(--muted)' } };
}
