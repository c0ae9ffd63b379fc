import { attempt } from 'es-toolkit';
import { startOfFile } from '../engine/language/sources.ts';
import { printEvent } from '../engine/run/recording/meaning.ts';
import type { Directory } from '../engine/run/recording/directory.ts';
import { Replay, type ReplayResult } from '../engine/run/recording/replay.ts';
import { printTimestamp } from '../engine/terms/time.ts';
import type { TraceEvent } from '../engine/trace/event.ts';
import { InputError } from '../host/target/input-error.ts';
import { ExitCode } from './exit-code.ts';
import { loadRecording, whileReading } from './load-recording.ts';
import type { Output } from './output.ts';
import { runListeners } from './run-listeners.ts';

const JOBS_PER_SLICE = 10_000;

export async function replayCommand(named: string, output: Output): Promise<ExitCode> {
  const recording = await loadRecording(named, output);
  const { program, names } = recording;
  if (program === undefined) throw new InputError(`Cannot replay ${named}: its sources do not compile.`);
  const { onReport } = runListeners({
    program,
    locate: (site) => (site === 0 ? startOfFile(named) : replay.run.agent.sources.locate(site)),
    json: false,
    output,
  });
  const replay: Replay = new Replay(recording, (event) => {
    if (event.kind === 'probe' || event.kind === 'problem') onReport?.(event, event.atUs);
  });
  await whileReading(named, async () => {
    while (!output.isClosed && replay.advance(JOBS_PER_SLICE) === 'running') {
      await output.flush();
      output.status(`Replaying: ${printTimestamp(replay.nowUs)} of ${printTimestamp(recording.endUs)}`);
    }
  });
  if (!output.isClosed) output.message(verdictOn(replay.result, names));
  return replay.result.difference ? ExitCode.faulty : ExitCode.fine;
}

function verdictOn({ same, difference }: ReplayResult, names: Directory): string {
  const count = same.toLocaleString('en');
  if (difference === null && same === 0) return 'The recording holds no events to check the replay against.';
  if (difference === null) return `The replay is exact: all ${count} recorded events are the same.`;
  const { recorded, replayed } = difference;
  const words = (event: TraceEvent): string => `${printTimestamp(event.atUs)} ${printEvent(event, names)}`;
  // A recorded event may differ by being malformed.
  const print = (event: TraceEvent | null): string =>
    event ? (attempt(() => words(event))[1] ?? JSON.stringify(event)) : 'no more events';
  // They may differ in no more than an id.
  const show = print(recorded) === print(replayed) ? JSON.stringify : print;
  const heading = `The replay differs after ${count} events that are the same.`;
  return [heading, `  recorded: ${show(recorded)}`, `  replayed: ${show(replayed)}`].join('\n');
}
