/** What design shows of its four levels. */
import { sumBy } from 'es-toolkit';
import {
  FEATURES,
  type Behaviour,
  type DesignSettings,
  type Functionality,
  type Stimulus,
} from '../../language/faculties/design.ts';
import { bearingOf, Frame, ZERO } from '../../terms/space.ts';
import type { Condition } from './induction.ts';
import type { Knowledge } from './knowledge.ts';
import { wordsFor } from './layout.ts';
import type { Level, Project, Request } from './project.ts';
import type { Schema } from './schemas.ts';
import type { Thing } from './thing.ts';
import { nameFor } from './words.ts';

export type PicturedThing = Readonly<{
  id: number;
  name: string;
  color: string;
  isRound: boolean;
  /** x, y, heading, length and width. */
  outline: readonly [number, number, number, number, number];
  tiedTo: number | null;
  surfaces: number;
}>;

export type DesignPicture = Readonly<{
  status: 'waiting' | 'working' | 'done' | 'given up';
  schema: Readonly<{ level: Level; name: string }> | null;
  action: string | null;
  counts: Readonly<Record<'lot' | 'experiment' | 'step' | 'trial' | 'surprises', number>>;
  asked: readonly Readonly<{ from: Level; what: string; why: string }>[];
  /** The networks of the thing that was last looked at. A view is two coordinates, and a link two indexes. */
  networks: Readonly<{
    name: string;
    surfaces: readonly Readonly<{ views: readonly number[]; links: readonly number[]; isCurved: boolean }>[];
  }> | null;
  things: readonly PicturedThing[];
  concepts: readonly Readonly<{ stimulus: Stimulus; when: string; behaviour: Behaviour; count: number }>[];
  last: Readonly<{
    action: string;
    isImpeded: boolean;
    changes: readonly Readonly<{
      name: string;
      travel: number;
      swing: Readonly<{ period: number; density: readonly number[] }> | null;
    }>[];
  }> | null;
  functions: readonly Readonly<{
    name: string;
    role: 'achieve' | 'maintain';
    words: string;
    standing: 'open' | 'planned' | 'forecast' | 'shown';
  }>[];
  plan: readonly string[];
  ranking: readonly Readonly<{ steps: string; closeness: number }>[];
}>;

const MOST_CONCEPTS = 12;
const WANTED = {
  surfaces: 'the surfaces of',
  whereabouts: 'the place of',
  things: 'more things',
  experience: 'an experiment',
};

const short = (x: number): number => Math.round(x * 100) / 100 + 0;

export function pictureOf(
  settings: DesignSettings,
  knowledge: Knowledge,
  project: Project | undefined,
  fired: Schema | undefined,
): DesignPicture {
  const { choice, last, plan } = project ?? {};
  const viewed = project?.viewed;
  return {
    status: project ? (project.result ?? 'working') : 'waiting',
    schema: fired && !project?.result ? { level: fired.level, name: fired.name } : null,
    action: choice ? wordsFor(choice.action) : null,
    counts: { lot: 0, experiment: 0, step: 0, trial: 0, surprises: 0, ...project?.counts },
    asked: [...(project?.asked.values() ?? [])].map(pictureRequest),
    networks: viewed ? { name: viewed.name, surfaces: networksOf(viewed) } : null,
    things: project?.structure.solids.map(pictureThing) ?? [],
    concepts: conceptsIn(knowledge),
    last: last
      ? {
          ...last,
          changes: last.changes.map(([{ name }, { travel, swing }]) => ({
            name,
            travel: short(travel),
            swing: swing ? { period: short((2 * Math.PI) / swing.rate), density: swing.density.map(short) } : null,
          })),
        }
      : null,
    functions: (['achieve', 'maintain'] as const).flatMap((role) =>
      settings[role].map((each) => ({
        name: each.name.label ?? '',
        role,
        words: functionWords(each),
        standing: standingOf(each, project),
      })),
    ),
    plan:
      plan && !project?.result
        ? [...plan.steps.map(wordsFor), ...plan.trials.map(({ of }) => `try ${of.given.name.label}`)]
        : [],
    ranking: project?.planner.ranking.map(({ steps, closeness }) => ({ steps, closeness: short(closeness) })) ?? [],
  };
}

function pictureRequest(request: Request): DesignPicture['asked'][number] {
  const { from, why, wants } = request;
  return { from, why, what: `${WANTED[wants]}${'thing' in request ? ` the ${request.thing.name}` : ''}` };
}

function pictureThing(thing: Thing): PicturedThing {
  const { id, name, centre, axis, half, isRound, tiedTo } = thing.piece();
  const { x, y, z } = thing.seen.color;
  return {
    id,
    name,
    color: `rgb(${[x, y, z].map((part) => Math.round(part * 15) * 17).join(' ')})`,
    isRound,
    outline: [short(centre.x), short(centre.y), short(bearingOf(axis)), short(2 * half.x), short(2 * half.y)],
    tiedTo: tiedTo ?? null,
    surfaces: thing.surfaces.length,
  };
}

/** As one draws a solid on paper, in millimetres, so that all its surfaces fit together wherever they were seen from. */
function networksOf({ surfaces }: Thing): NonNullable<DesignPicture['networks']>['surfaces'] {
  const all = surfaces.flatMap(({ elements }) => elements);
  const [x, y] = [sumBy(all, ({ view }) => view.normal.x), sumBy(all, ({ view }) => view.normal.y)];
  const paper = new Frame(ZERO, Math.atan2(y, x));
  return surfaces.map(({ elements, links, isCurved }) => ({
    isCurved,
    views: elements.flatMap(({ view }) => {
      const point = paper.ownPlace(view.point);
      return [Math.round(1000 * point.y), Math.round(1000 * (0.6 * point.x - 0.8 * point.z))];
    }),
    links: links.flatMap(({ from, to }) => [elements.indexOf(from), elements.indexOf(to)]),
  }));
}

function conceptsIn(knowledge: Knowledge): DesignPicture['concepts'] {
  const words = ({ feature, value, is }: Condition): string => {
    const name = FEATURES[feature];
    if (name === 'tie' && value === 'none') return is ? 'loose' : 'on a coil';
    return `${is ? '' : 'not '}${name === 'by' ? 'by ' : ''}${value}${name === 'tie' ? ' a coil' : ''}`;
  };
  return (['push', 'load', 'lift'] as const)
    .flatMap((stimulus) =>
      knowledge.conceptsOf(stimulus).map(({ conditions, behaviour, count }) => ({
        stimulus,
        when: conditions.map(words).join(', ') || 'anything',
        behaviour,
        count,
      })),
    )
    .slice(0, MOST_CONCEPTS);
}

function functionWords({ pushed, percepts }: Functionality): string {
  const effects = percepts.map(
    (each) => `the ${nameFor(each.thing)} ${each.kind}${each.kind === 'moves' ? ` ${each.least} m` : ''}`,
  );
  return `push the ${nameFor(pushed)}, and ${effects.join(' and ')}`;
}

function standingOf(
  given: Functionality,
  project: Project | undefined,
): DesignPicture['functions'][number]['standing'] {
  if (project?.isProved || project?.proof.shown.has(given)) return 'shown';
  if (project?.plan === undefined) return 'open';
  return project.plan.steps.length > 0 ? 'planned' : 'forecast';
}
