import { CircleCheck, CircleX, Flag, GitFork, Telescope, type LucideIcon } from 'lucide-react';
import type { CSSProperties } from 'react';
import type { Step, StepKind } from '../../engine/run/why/explanation.ts';
import { KINDS } from '../graph/kinds.ts';

/** Each with the custom property of its colour. */
const LOOKS: Readonly<Record<StepKind, readonly [LucideIcon, string]>> = {
  fact: [KINDS.sense.icon, 'fact'],
  prediction: [Telescope, 'prediction'],
  goal: [Flag, 'goal'],
  drive: [KINDS.drive.icon, 'drive'],
  state: [KINDS.state.icon, 'state'],
  model: [KINDS.model.icon, 'model'],
  requirement: [KINDS.requirement.icon, 'requirement'],
  program: [KINDS.program.icon, 'program'],
  command: [KINDS.command.icon, 'command'],
  decision: [GitFork, 'model'],
  outcome: [CircleCheck, 'success'],
};

/** `style` sets `--kind` to the step's colour. */
export function lookOf({ kind, hasFailed }: Step): { Icon: LucideIcon; style: CSSProperties } {
  const [Icon, colour] = hasFailed ? [CircleX, 'error'] : LOOKS[kind];
  return { Icon, style: { '--kind': `var(--${colour})` } };
}
