import { mapValues } from 'es-toolkit';
import {
  Ban,
  Box,
  Boxes,
  Cog,
  Eye,
  FolderClosed,
  KeyRound,
  Target,
  Workflow,
  Zap,
  type LucideIcon,
} from 'lucide-react';
import type { CSSProperties } from 'react';
import { KIND_NAMES, type NodeKind } from '../../engine/analysis/graph/graph.ts';
import { KIND_COLOURS } from '../../engine/analysis/graph/palette.ts';

const ICONS: Readonly<Record<NodeKind, LucideIcon>> = {
  entity: Box,
  sense: Eye,
  state: Boxes,
  model: Workflow,
  requirement: KeyRound,
  'anti-requirement': Ban,
  drive: Target,
  program: Cog,
  command: Zap,
  fold: FolderClosed,
};

export const KINDS: Readonly<Record<NodeKind, { readonly label: string; readonly icon: LucideIcon }>> = mapValues(
  ICONS,
  (icon, kind) => ({ label: KIND_NAMES[kind], icon }),
);

/** Sets `--kind` to the kind's colour. */
export function kindStyle(kind: NodeKind): CSSProperties {
  return { '--kind': `var(--${KIND_COLOURS[kind]})` };
}
