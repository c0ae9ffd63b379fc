/** An explanation as an indented tree: the subject first, and under each step what it rests on. */
import { lowerFirst } from 'es-toolkit';
import type { Location } from '../../language/diagnostic.ts';
import { counted } from '../../language/wording.ts';
import { timeWords } from '../../trace/fact-words.ts';
import type { Candidate, DecisionAccount, Edge, Explanation, Step } from './explanation.ts';
import { rounded } from './wording.ts';

interface Twig {
  readonly text: string;
  readonly location?: Location | undefined;
  readonly twigs?: readonly Twig[];
}

const FATES: Readonly<Record<Candidate['fate'], string>> = { won: 'Won', lost: 'Lost', 'no-plan': 'No plan' };
const MOST_COMMANDS = 12;

/** The lines are not escaped: they hold the author's own names and strings. */
export function printExplanation({ subject, steps }: Explanation, printLocation: (at: Location) => string): string[] {
  const byKey = new Map(steps.map((step) => [step.key, step]));
  const homes = homesOf(subject, byKey);
  const twigOf = (step: Step, lead: string): Twig => ({
    text: headline(step, lead),
    location: step.location,
    twigs: [
      ...(step.decision ? decisionTwigs(step.decision) : []),
      ...step.causes.flatMap((edge) => causeTwig(edge)),
      ...(step.more > 0 && step.causes.length > 0 ? [{ text: `and ${counted(step.more, 'earlier cause')}` }] : []),
    ],
  });
  const causeTwig = (edge: Edge): Twig[] => {
    const cause = byKey.get(edge.to);
    if (cause === undefined) return [];
    const lead = `${edge.relation} `;
    if (homes.get(edge.to) === edge) return [twigOf(cause, lead)];
    return [
      { text: headline(cause, lead) + (cause.causes.length > 0 ? ' (told elsewhere)' : ''), location: cause.location },
    ];
  };
  const lines = ({ text, location, twigs = [] }: Twig, stem: string, indent: string): string[] => [
    stem + text + (location ? `  ${printLocation(location)}` : ''),
    ...twigs.flatMap((twig, i) =>
      i < twigs.length - 1 ? lines(twig, `${indent}├ `, `${indent}│ `) : lines(twig, `${indent}└ `, `${indent}  `),
    ),
  ];
  const top = byKey.get(subject);
  return top ? lines(twigOf(top, ''), '', '') : [];
}

/** A step that several rest on is told once, under the edge nearest to the subject. */
function homesOf(subject: string, byKey: ReadonlyMap<string, Step>): Map<string, Edge | undefined> {
  const homes = new Map<string, Edge | undefined>([[subject, undefined]]);
  for (const key of homes.keys()) {
    for (const edge of byKey.get(key)?.causes ?? []) if (!homes.has(edge.to)) homes.set(edge.to, edge);
  }
  return homes;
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
  if (plan === undefined) return { text: `${FATES[fate]}: ${title}`, location, twigs };
  const commands = plan.steps.map(({ command }) => command);
  const shown = commands.length > MOST_COMMANDS ? [...commands.slice(0, MOST_COMMANDS), '…'] : commands;
  const figures = `${counted(plan.turns, 'frame')}, confidence ${rounded(plan.confidence)}`;
  const course = commands.length > 0 ? [{ text: `Plan: ${shown.join(', ')}` }] : [];
  return { text: `${FATES[fate]}: ${title} (${figures})`, location, twigs: [...course, ...twigs] };
}
