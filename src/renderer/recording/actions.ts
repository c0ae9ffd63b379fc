import type { RECORDING_COMMANDS } from '../../protocol/recording-commands.ts';
import type { RecordingInfo } from '../../protocol/recordings.ts';
import { focusPanel } from '../shell/layout.ts';
import { notify } from '../shell/notices.ts';
import { askToExport, askToSave } from './file-dialogs.tsx';
import { leavePastRun } from './past-run.ts';
import { useRecordings } from './recording.ts';
import { compareWithPrevious } from './shelf.ts';
import { showSources } from './sources-dialog.tsx';
import { verifyReplay } from './tasks.ts';

export const RECORDING_ACTIONS: Readonly<Record<keyof typeof RECORDING_COMMANDS, () => unknown>> = {
  showRecordings: () => focusPanel('recordings'),
  compareWithPrevious: () => withShown(compareWithPrevious),
  showRecordedSources: () => withShown(showSources),
  verifyReplay: () => withShown(verifyReplay),
  leavePastRun: () => leavePastRun(),
  saveRecording: () => withShown(askToSave),
  exportRecording: () => withShown(askToExport),
};

function withShown(act: (run: RecordingInfo) => unknown): void {
  const open = useRecordings.getState().current?.open;
  if (open) return void act(open);
  notify('info', 'Run the Masterplan first, or open a run in Recordings.');
  focusPanel('recordings');
}
