/** What the commands of the Run menu do. */
import { clearBreakpoints } from '../breakpoints/breakpoints.ts';
import { toggleBreakpoint } from '../breakpoints/gutter.ts';
import { applyEdits } from './apply-edits.ts';
import { forgetConnections } from './connections.tsx';
import { chooseClock, shiftSpeed } from './pace.ts';
import { stopRun } from './run.ts';
import { proceed, restart, steer } from './steering.ts';

export const RUN_ACTIONS = {
  run: () => proceed({ kind: 'resume', untilUs: null }),
  pause: () => steer({ kind: 'pause' }),
  stop: stopRun,
  restart: () => restart(),
  stepReduction: () => proceed({ kind: 'step', step: 'reduction' }),
  stepFrame: () => proceed({ kind: 'step', step: 'frame' }),
  stepCommand: () => proceed({ kind: 'step', step: 'command' }),
  faster: () => shiftSpeed(1),
  slower: () => shiftSpeed(-1),
  switchClock: () => chooseClock(),
  toggleBreakpoint: () => toggleBreakpoint(),
  clearBreakpoints,
  applyEdits,
  forgetConnections,
} as const;
