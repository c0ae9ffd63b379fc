/** An explanation as an indented tree: the subject first, and under each step what it rests on. */
import { lowerFirst } from 'es-toolkit';
import type { Location } from '../../language/diagnostic.ts';
import { counted } from '../../language/wording.ts';
import { timeWords } from '../../trace/fact-words.ts';
import type { Candidate, DecisionAccount, Explanation, Step } from './explanation.ts';
import { storyOf, type Story } from './story.ts';
import { FATE_WORDS, planFigures } from './wording.ts';

interface Twig {
  readonly text: string;
  readonly location?: Location | undefined;
  readonly twigs?: readonly Twig[];
}

const MOST_COMMANDS = 12;

/** The lines are not escaped: they hold the author's own names and strings. */
export function printExplanation(explanation: Explanation, printLocation: (at: Location) => string): string[] {
  const lines = ({ text, location, twigs = [] }: Twig, stem: string, indent: string): string[] => [
    stem + text + (location ? `  ${printLocation(location)}` : ''),
    ...twigs.flatMap((twig, i) =>
      i < twigs.length - 1 ? lines(twig, `${indent}├ `, `${indent}│ `) : lines(twig, `${indent}└ `, `${indent}  `),
    ),
  ];
  const story = storyOf(explanation);
  return story ? lines(twigOf(story), '', '') : [];
}

function twigOf({ step, relation, isMention, causes }: Story): Twig {
  const [text, { location }] = [headline(step, relation ? `${relation} ` : ''), step];
  if (isMention) return { text: text + (step.causes.length > 0 ? ' (told elsewhere)' : ''), location };
  const twigs = [
    ...(step.decision ? decisionTwigs(step.decision) : []),
    ...causes.map(twigOf),
    ...(step.more > 0 && causes.length > 0 ? [{ text: `and ${counted(step.more, 'earlier cause')}` }] : []),
  ];
  return { text, location, twigs };
}

function headline({ atUs, sentence, causes, more }: Step, lead: string): string {
  const cut = more > 0 && causes.length === 0 ? ' …' : '';
  const told = atUs === undefined && lead !== '' ? lowerFirst(sentence) : sentence;
  return lead + (atUs === undefined ? '' : `[${timeWords(atUs)}] `) + told + cut;
}

function decisionTwigs({ candidates, more, constraints }: DecisionAccount): Twig[] {
  return [
    ...candidates.map(candidateTwig),
    ...(more > 0 ? [{ text: `and ${counted(more, 'other first command')}` }] : []),
    ...constraints.map(({ sentence, location }) => ({ text: sentence, location })),
  ];
}

function candidateTwig({ title, fate, location, plan, remarks }: Candidate): Twig {
  const twigs = remarks.map((remark) => ({ text: remark.sentence, location: remark.location }));
  if (plan === undefined) return { text: `${FATE_WORDS[fate]}: ${title}`, location, twigs };
  const commands = plan.steps.map(({ command }) => command);
  const shown = commands.length > MOST_COMMANDS ? [...commands.slice(0, MOST_COMMANDS), '…'] : commands;
  const course = commands.length > 0 ? [{ text: `Plan: ${shown.join(', ')}` }] : [];
  return { text: `${FATE_WORDS[fate]}: ${title} (${planFigures(plan)})`, location, twigs: [...course, ...twigs] };
}
