import { loadParts } from '../engine/run/parts.ts';
import type { Recording } from '../engine/run/recording/recording.ts';
import { printTimestamp } from '../engine/terms/time.ts';
import { Damage } from '../host/recordings/format.ts';
import { RecordingFile, Replaced } from '../host/recordings/recording-file.ts';
import { InputError, reasonOf } from '../host/target/input-error.ts';
import type { OpenRecording } from '../protocol/recordings.ts';
import type { Output } from './output.ts';

const PROGRESS_PERIOD_MS = 500;

/** Reads all of a recording that the user named, and warns if that is not the whole run. */
export async function loadRecording(
  named: string,
  output: Output,
  file = new RecordingFile(named),
): Promise<Recording> {
  try {
    let state = file.read(PROGRESS_PERIOD_MS);
    for (; state.progress < 1; state = file.read(PROGRESS_PERIOD_MS)) {
      output.status(`Reading ${named}: ${Math.floor(100 * state.progress)}%`);
    }
    if (file.recording === undefined) throw new Error(state.warning ? 'its start is damaged' : 'it holds no run');
    for (const note of notesOn(state)) output.message(`warning: ${named}: ${note}`);
    const { program, settings } = file.recording;
    if (program) await loadParts(program, settings);
    return file.recording;
  } catch (error) {
    throw new InputError(`Cannot read ${named}: ${reasonOf(error)}.`);
  } finally {
    output.eraseStatus();
  }
}

function* notesOn(state: Omit<OpenRecording, 'handle'>): Iterable<string> {
  const { warning, firstSeq, startUs, endUs, ending, isLive } = state;
  if (warning !== null) yield warning;
  if (firstSeq > 0) yield `The events before ${printTimestamp(startUs)} have made room for later ones.`;
  if (ending === null) yield `${isLive ? 'So far it goes to' : 'It breaks off at'} ${printTimestamp(endUs)}.`;
}

/** Events are read again as they are needed, and by then a file may have changed. */
export async function whileReading<Result>(named: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const isOfFile =
      error instanceof Replaced || error instanceof Damage || (error instanceof Error && 'errno' in error);
    throw isOfFile ? new InputError(`Cannot read ${named}: ${reasonOf(error)}.`) : error;
  }
}
