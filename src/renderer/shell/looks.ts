/** One icon and one colour for each kind of thing in a run. The kinds that are nodes of the graph look as they do there. */
import { mapValues } from 'es-toolkit';
import { Circle, CircleCheck, CircleX, Cpu, Flag, GitFork, Telescope, type LucideIcon } from 'lucide-react';
import type { CSSProperties } from 'react';
import { KINDS, kindStyle } from '../graph/kinds.ts';

export interface Look {
  readonly icon: LucideIcon;
  /** Sets `--kind` to its colour. */
  readonly style: CSSProperties;
}

const OF_NODES = mapValues(KINDS, ({ icon }, kind): Look => ({ icon, style: kindStyle(kind) }));

function look(icon: LucideIcon, colour: string): Look {
  return { icon, style: { '--kind': `var(--${colour})` } };
}

export const LOOKS = {
  ...OF_NODES,
  fact: OF_NODES.sense,
  group: OF_NODES.fold,
  prediction: look(Telescope, 'prediction'),
  goal: look(Flag, 'goal'),
  decision: look(GitFork, 'model'),
  outcome: look(CircleCheck, 'success'),
  failure: look(CircleX, 'error'),
  executive: look(Cpu, 'muted'),
  other: look(Circle, 'muted'),
} as const;
