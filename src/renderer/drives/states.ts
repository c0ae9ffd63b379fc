import { Ban, Check, CircleDashed, EyeOff, Hourglass, Play, PowerOff, ShieldCheck, VolumeX, X } from 'lucide-react';
import { CirclePause, type LucideIcon } from 'lucide-react';
import type { DriveState } from '../../engine/trace/drive-history.ts';

interface Look {
  readonly title: string;
  readonly icon: LucideIcon;
  /** For a state that its title does not explain. */
  readonly reason?: string;
}

export const STATES: Readonly<Record<DriveState, Look>> = {
  ignored: { title: 'ignored', icon: EyeOff, reason: 'Its confidence is not above the group’s sln_thr.' },
  unmatched: { title: 'unmatched', icon: CircleDashed, reason: 'Its model could not work out a goal from it.' },
  muted: { title: 'muted', icon: VolumeX },
  shed: {
    title: 'switched off',
    icon: PowerOff,
    reason: 'A countermeasure has switched off the drives of low priority.',
  },
  planning: { title: 'planning', icon: Hourglass },
  pursued: { title: 'pursued', icon: Play },
  'held-back': { title: 'held back', icon: CirclePause },
  'no-plan': { title: 'no plan', icon: Ban },
  secured: { title: 'on its way', icon: ShieldCheck, reason: 'That is expected already, so it needs no plan.' },
  met: { title: 'met', icon: Check },
  failed: { title: 'failed', icon: X },
};
