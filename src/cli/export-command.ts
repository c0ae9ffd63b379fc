import { EXPORTERS, type ExportFormat } from '../engine/run/recording/export-events.ts';
import { canonicalName } from '../host/target/file-loader.ts';
import { InputError } from '../host/target/input-error.ts';
import { loadRecording, whileReading } from './load-recording.ts';
import type { Output } from './output.ts';
import { inChunks, print, writeChunks } from './results.ts';

export interface ExportOptions {
  readonly format: ExportFormat;
  readonly out?: string;
}

export async function exportCommand(named: string, { format, out }: ExportOptions, output: Output): Promise<void> {
  if (out !== undefined && canonicalName(out) === canonicalName(named)) {
    throw new InputError(`Cannot write ${out}: it is the recording.`);
  }
  const pieces = EXPORTERS[format](loadRecording(named, output));
  await whileReading(named, async () =>
    out === undefined ? print(pieces, output) : writeChunks(out, inChunks(pieces)),
  );
}
