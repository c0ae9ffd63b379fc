import type { CommandInfo } from './command-info.ts';

export const RECORDING_COMMANDS = {
  showRecordings: { menu: 'View', title: 'Show Recordings' },
  compareWithPrevious: { menu: 'Run', title: 'Compare with the Previous Run' },
  showRecordedSources: { menu: 'Run', title: 'Show the Sources That Ran' },
  verifyReplay: { menu: 'Run', title: 'Verify Replay' },
  leavePastRun: { menu: 'Run', title: 'Close the Past Run' },
  saveRecording: { menu: 'File', title: 'Save Recording As…' },
  exportRecording: { menu: 'File', title: 'Export Recording…' },
} as const satisfies Record<string, CommandInfo>;
