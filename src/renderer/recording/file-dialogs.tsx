/** Saving, exporting and deleting a recording. */
import { basename, extname } from 'pathe';
import { useState, type ReactNode } from 'react';
import type { ExportFormat, RecordingInfo } from '../../protocol/recordings.ts';
import { EXPORT_FORMATS, isRecordingFile, RECORDING_EXTENSION } from '../../protocol/recordings.ts';
import { messageOf } from '../../protocol/rpc.ts';
import { Alternatives } from '../dialogs/alternatives.tsx';
import { closeDialog, showDialog, useDialog } from '../dialogs/dialogs.ts';
import { NameForm } from '../dialogs/name-form.tsx';
import { editableFolder, pathIn } from '../dialogs/project-path.ts';
import { Question } from '../dialogs/question.tsx';
import { showInTree } from '../files/tree.ts';
import { showPanel } from '../shell/layout.ts';
import { notify } from '../shell/notices.ts';
import { shortPath } from '../workspace/workspace.ts';
import { recordingsApi } from './recording.ts';
import { nameOf } from './run-words.ts';
import { deleteRun } from './shelf.ts';
import { TaskBar } from './task-bar.tsx';
import { exportRun } from './tasks.ts';

const FORMATS: Readonly<Record<ExportFormat, readonly [title: string, extension: string, use: string]>> = {
  jsonl: ['JSON Lines', '.jsonl', 'Every event in full, one to a line'],
  csv: ['CSV', '.csv', 'A row for each event, for a spreadsheet'],
  perfetto: ['Perfetto', '.json', 'A track for each model and program'],
  visualizer: ['Visualizer', '', 'A folder whose settings.xml the AERA Visualizer opens'],
};

export function askToSave(run: RecordingInfo): void {
  const save = async (name: string): Promise<void> => {
    const to = await placeFor(isRecordingFile(name) ? name : name + RECORDING_EXTENSION);
    await recordingsApi().saveRecording(run.path, to);
    closeDialog();
    announce('Saved', to);
  };
  const hint = 'It goes into the project, where the disk budget does not touch it.';
  const view = (
    <NameForm title={`Save ${nameOf(run)}`} verb="Save" example={exampleFor(run)} hint={hint} submit={save} />
  );
  showDialog(view);
}

export function askToExport(run: RecordingInfo): void {
  showDialog(<Export run={run} />);
}

export function askToDelete(run: RecordingInfo): void {
  const view = (
    <Question title="Delete this recording?" answers={{ Delete: () => deleteRun(run) }}>
      <p>The run of {nameOf(run)} cannot be brought back.</p>
    </Question>
  );
  showDialog(view);
}

/** It stays open while the files are written. Closed before that, it leaves the progress to the panel. */
function Export({ run }: { run: RecordingInfo }): ReactNode {
  const [format, setFormat] = useState<ExportFormat>('jsonl');
  const write = async (name: string): Promise<void> => {
    const dialog = useDialog.getState().open;
    const isOpen = (): boolean => useDialog.getState().open === dialog;
    const to = await placeFor(extname(name) === '' ? name + FORMATS[format][1] : name);
    try {
      const exported = await exportRun(run, format, to);
      if (exported === undefined) return;
      if (exported.warning !== null) notify('error', exported.warning);
    } catch (error) {
      if (isOpen()) throw error;
      return notify('error', `Cannot export ${nameOf(run)}: ${messageOf(error)}.`);
    }
    if (isOpen()) closeDialog();
    announce('Exported to', to);
  };
  const hint = 'It goes into the project, and replaces nothing.';
  return (
    <NameForm title={`Export ${nameOf(run)}`} verb="Export" example={exampleFor(run)} hint={hint} submit={write}>
      <Alternatives
        label="Format"
        names={EXPORT_FORMATS}
        about={(each) => ({ title: FORMATS[each][0], description: FORMATS[each][2] })}
        value={format}
        onChange={setFormat}
      />
      <TaskBar />
    </NameForm>
  );
}

function exampleFor({ about }: RecordingInfo): string {
  return `runs/${about ? basename(about.seed, extname(about.seed)) : 'run'}-1`;
}

async function placeFor(name: string): Promise<string> {
  return pathIn(await editableFolder(), name);
}

function announce(deed: string, path: string): void {
  const show = (): void => (showPanel('files'), void showInTree(path));
  notify('info', `${deed} ${shortPath(path)}.`, { title: 'Show in Files', act: show });
}
