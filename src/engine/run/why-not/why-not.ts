/**
 * Replays a run to say why something did not happen in it.
 *
 * One replay surveys the run and finds the moment that matters. If that is not its end, a second stops there, so that
 * the agent can be examined as it was. All evidence comes from these replays: nothing is judged from the text alone.
 */
import { deviceFunctionsOf } from '../../language/device-functions.ts';
import type { Program } from '../../language/program.ts';
import type { Settings } from '../../settings/settings.ts';
import type { Input } from '../../trace/change.ts';
import type { Sliced } from '../sliced.ts';
import type { Answer, Question } from './answer.ts';
import { frameAround, WHOLE_RUN } from './history.ts';
import { Replay } from './replay.ts';
import { Statement } from './statements.ts';
import { whyFirstFailure, whyNotNamed } from './subjects.ts';
import { learningSpanOf, whyNotLearned } from './unlearned.ts';
import { settled } from './verdicts.ts';
import { time } from './words.ts';

/**
 * `inputs` is the log of what reached the run from outside.
 * Its progress is the time of the replay in µs, which starts again with each replay.
 */
export function* whyNot(
  program: Program,
  settings: Settings,
  question: Question,
  inputs: readonly Input[] = [],
): Sliced<Answer> {
  const { about, name, atUs } = spelledOut(program, question);
  const frameUs = 2 * settings.base_period;
  const span = atUs === undefined ? WHOLE_RUN : frameAround(atUs, frameUs);
  const learningSpan = about === 'learning' ? learningSpanOf(span, frameUs) : undefined;
  const survey = new Replay({ program, settings, inputs, learningSpan });
  const statement =
    about === undefined && name ? Statement.watch(survey, name, span, deviceFunctionsOf(program)) : undefined;
  yield* survey.playUntil(
    () => survey.nowUs > (learningSpan ?? span).toUs && !survey.chronicle.hasOpenAttempts(span, survey.nowUs),
  );
  if (span.fromUs > survey.nowUs && survey.chronicle.error === undefined) {
    return settled(
      'nothing-failed',
      `The run ends at ${time(survey.nowUs)}, before the time asked about.`,
      survey.nowUs,
    );
  }
  if (about === 'learning') return whyNotLearned(survey, span, name?.split(/\s+/).filter(Boolean) ?? []);
  return yield* name === undefined ? whyFirstFailure(survey, span) : whyNotNamed(survey, name, span, statement);
}

/** The name `learning`, unless it is a label, asks why nothing was learned. */
function spelledOut({ definitions }: Program, question: Question): Question {
  const [first, ...names] = question.name?.trim().split(/\s+/) ?? [];
  if (first !== 'learning' || definitions.some(({ object }) => object.label === first)) return question;
  return { ...question, about: 'learning', name: names.join(' ') };
}
