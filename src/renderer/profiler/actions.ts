import type { PROFILER_COMMANDS } from '../../protocol/profiler-commands.ts';
import { focusPanel, showPanel } from '../shell/layout.ts';
import { cancelProfile, takeProfile, useLook, type Stretch } from './profiling.ts';

function profileOf(stretch: Stretch): () => Promise<void> {
  return () => {
    showPanel('profiler');
    return takeProfile(stretch);
  };
}

export const PROFILER_ACTIONS: Readonly<Record<keyof typeof PROFILER_COMMANDS, () => unknown>> = {
  showProfiler: () => focusPanel('profiler'),
  profileRun: profileOf('whole'),
  profileSurge: profileOf('surge'),
  profileShown: profileOf('shown'),
  cancelProfile,
  switchMeasure: () => useLook.setState(({ measure }) => ({ measure: measure === 'work' ? 'wallMs' : 'work' })),
  toggleHeat: () => useLook.setState(({ showsHeat }) => ({ showsHeat: !showsHeat })),
};
