import type { Location } from '../engine/language/diagnostic.ts';
import { printable } from '../engine/language/wording.ts';
import { finish } from '../engine/run/sliced.ts';
import type { Answer, Question } from '../engine/run/why-not/answer.ts';
import { printAnswer } from '../engine/run/why-not/print-answer.ts';
import { whyNot } from '../engine/run/why-not/why-not.ts';
import type { Explanation } from '../engine/run/why/explanation.ts';
import { absenceOf, Lookout } from '../engine/run/why/occurrence.ts';
import { printExplanation } from '../engine/run/why/print-explanation.ts';
import { why } from '../engine/run/why/why.ts';
import { timeWords } from '../engine/trace/fact-words.ts';
import { InputError } from '../host/target/input-error.ts';
import { isRecordingFile } from '../protocol/recordings.ts';
import { ExitCode } from './exit-code.ts';
import { freshHistory, progressOn, recordedHistory, type History } from './explain-history.ts';
import { whileReading } from './load-recording.ts';
import type { Output } from './output.ts';
import type { RunCommandOptions } from './run-command.ts';
import { asShown } from './show-diagnostics.ts';

export interface ExplainOptions extends RunCommandOptions {
  readonly why?: string;
  readonly whyNot?: string;
  /** In microseconds. */
  readonly at?: number;
}

/** One answer, as data and as text. */
interface Reply {
  readonly data: object;
  readonly print: (printLocation: (location: Location) => string) => string[];
}

export async function explainCommand(named: string, options: ExplainOptions, output: Output): Promise<ExitCode> {
  const isRecorded = isRecordingFile(named);
  const history = await (isRecorded ? recordedHistory : freshHistory)(named, options, output);
  if (typeof history === 'number') return history;
  if (options.at !== undefined && options.at > history.endUs) {
    const advice = isRecorded ? '' : ' Make it longer with --for.';
    throw new InputError(`The run ends at ${timeWords(history.endUs)}, before ${timeWords(options.at)}.${advice}`);
  }
  const reply = await whileReading(named, async () => replyTo(options, history, output));
  output.print(`${options.json === true ? asJson(reply, named) : asText(reply, named)}\n`);
  return ExitCode.fine;
}

function replyTo(options: ExplainOptions, history: History, output: Output): Reply {
  const { why: name, at: atUs } = options;
  if (name === undefined) {
    const answer = askWhyNot({ name: options.whyNot, atUs }, history, output);
    if (answer.verdict === 'unknown-name') throw new InputError(printable(answer.summary));
    return { data: answer, print: (printLocation) => printAnswer(answer, printLocation) };
  }
  const explanation = askWhy(name, atUs, history);
  if (explanation) return { data: explanation, print: (printLocation) => printExplanation(explanation, printLocation) };

  const absence = absenceOf(name, atUs, history.endUs);
  const answer = askWhyNot({ name, atUs }, history, output);
  const reason = answer.verdict === 'unknown-name' ? undefined : answer;
  return {
    data: { subject: null, steps: [], absence, ...reason },
    print: (printLocation) => [absence, ...(reason ? printAnswer(reason, printLocation) : [])],
  };
}

function askWhy(name: string, atUs: number | undefined, history: History): Explanation | undefined {
  const lookout = new Lookout(name, history.program, atUs);
  history.scan((event) => lookout.add(event));
  const { found, doubt } = lookout;
  if (found === undefined && doubt !== undefined) throw new InputError(printable(doubt));
  return found && why(history.pastOf(found), { seq: found.seq });
}

function askWhyNot(question: Question, history: History, output: Output): Answer {
  return finish(whyNot(history.program, history.settings, question, history.inputs), progressOn(output));
}

function asText({ print }: Reply, named: string): string {
  const lines = print((location) => {
    const { file, line, column } = asShown(location, named);
    return `${file}:${line}:${column}`;
  });
  return lines.map(printable).join('\n');
}

function asJson({ data }: Reply, named: string): string {
  const shown = (key: string, value: Location | undefined): unknown => {
    if (key !== 'location' || value === undefined) return value;
    const { file, line, column } = asShown(value, named);
    return { file, line, column };
  };
  return JSON.stringify(data, shown, 2);
}
