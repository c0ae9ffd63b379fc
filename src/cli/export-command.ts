import { join } from 'node:path';
import { EXPORTERS } from '../engine/run/recording/export-events.ts';
import { exportFiles } from '../host/recordings/export-files.ts';
import { RecordingFile } from '../host/recordings/recording-file.ts';
import { canonicalName } from '../host/target/file-loader.ts';
import { InputError, reasonOf } from '../host/target/input-error.ts';
import type { ExportFormat } from '../protocol/recordings.ts';
import { loadRecording, whileReading } from './load-recording.ts';
import type { Output } from './output.ts';
import { inChunks, print, writeChunks } from './results.ts';

export interface ExportOptions {
  readonly format: ExportFormat;
  readonly out?: string;
}

export async function exportCommand(named: string, { format, out }: ExportOptions, output: Output): Promise<void> {
  if (format === 'visualizer') return exportForVisualizer(named, out, output);
  if (out !== undefined && canonicalName(out) === canonicalName(named)) {
    throw new InputError(`Cannot write ${out}: it is the recording.`);
  }
  const pieces = EXPORTERS[format](await loadRecording(named, output));
  await whileReading(named, async () =>
    out === undefined ? print(pieces, output) : writeChunks(out, inChunks(pieces)),
  );
}

async function exportForVisualizer(named: string, folder: string | undefined, output: Output): Promise<void> {
  if (folder === undefined)
    throw new InputError('The Visualizer reads several files. Name a folder for them with --out.');
  const file = new RecordingFile(named);
  await loadRecording(named, output, file);
  let shown = 0;
  try {
    const work = exportFiles(file, 'visualizer', folder);
    let slice = work.next();
    for (; slice.done !== true; slice = work.next()) {
      if (slice.value >= (shown + 1) / 100) output.status(`Exporting: ${++shown}%`);
    }
    if (slice.value.warning !== null) output.message(`warning: ${slice.value.warning}`);
  } catch (error) {
    throw new InputError(`Cannot export ${named} to ${folder}: ${reasonOf(error)}.`);
  }
  output.message(`Open ${join(folder, 'settings.xml')} in the AERA Visualizer.`);
}
