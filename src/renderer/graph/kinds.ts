import type { LucideIcon } from 'lucide-react';
import { Ban, Boxes, KeyRound, Target, Workflow } from 'lucide-react';
import type { GraphNode } from './graph.ts';

/** Their colours are in graph.css. */
export const KINDS: Readonly<Record<GraphNode['kind'], { readonly label: string; readonly icon: LucideIcon }>> = {
  state: { label: 'State', icon: Boxes },
  model: { label: 'Model', icon: Workflow },
  requirement: { label: 'Requirement', icon: KeyRound },
  'anti-requirement': { label: 'Anti-requirement', icon: Ban },
  drive: { label: 'Drive', icon: Target },
};
