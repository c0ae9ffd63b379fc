/**
 * The interaction control schemas. Whenever no action is under way, the first that applies is fired, and so on forward.
 *
 * Invariant: a schema either takes a frame or changes what made it apply, so the chaining within a frame ends.
 */
import { ZERO } from '../../terms/space.ts';
import { pick } from '../pick.ts';
import { flat } from './footprint.ts';
import type { Routine } from './motor.ts';
import type { Level, Project, Request } from './project.ts';
import type { Thing } from './thing.ts';
import { explore, find, goRound, handiest, lookAround, viewSurfaces } from './viewing.ts';

export interface Schema {
  readonly level: Level;
  readonly name: string;
  /** Nothing unless it applies. Then what it does, which may go on for frames. */
  match(project: Project): (() => Routine | void) | undefined;
}

/** After so many looks around for the things that its functions speak of, it gives up. */
export const MOST_SURVEYS = 5;

/** `when` gives what `act` works on, or something false. */
function schema<Found>(
  level: Level,
  name: string,
  when: (project: Project) => Found | false | undefined,
  act: (project: Project, found: Found) => Routine | void,
): Schema {
  const match: Schema['match'] = (project) => {
    const found = when(project);
    return found ? () => act(project, found) : undefined;
  };
  return { level, name, match };
}

const wanting = (wants: Request['wants']) => (project: Project) =>
  project.requests.find((each) => each.wants === wants);

function about(project: Project, wants: Request['wants']): (Request & { thing: Thing }) | undefined {
  const requests = project.requests.filter((each) => 'thing' in each).filter((each) => each.wants === wants);
  const thing = handiest(
    project.motor,
    requests.map((each) => each.thing),
  );
  return requests.find((each) => each.thing === thing);
}

function* survey(project: Project, request: Request): Routine {
  const { motor, structure } = project;
  if (project.surveys++ === 0) yield* lookAround(motor);
  else {
    const { solids } = structure;
    const place = solids.length > 0 ? flat(pick(solids, project.random).place) : ZERO;
    yield* explore(motor, structure, place, () => project.functions !== undefined);
  }
  project.answer(request);
}

export const SCHEMAS: readonly Schema[] = [
  schema(
    'behavioural',
    'track a change',
    ({ structure }) => structure.things.some(({ isMoving }) => isMoving),
    (project) => project.observe(),
  ),
  schema(
    'structural',
    'find an object',
    (project) => about(project, 'whereabouts'),
    function* (project, request) {
      if (request.thing.isLost) yield* find(project.motor, project.structure, request.thing);
      project.answer(request);
    },
  ),
  schema(
    'behavioural',
    'ask where it went',
    ({ structure }) => structure.solids.find(({ isLost }) => isLost),
    (project, thing) => project.ask({ from: 'behavioural', wants: 'whereabouts', thing, why: 'it went out of sight' }),
  ),
  schema(
    'behavioural',
    'model a push',
    ({ pending }) => pending,
    (project, pending) => project.model(pending),
  ),
  schema(
    'functional',
    'finish',
    (project) => (project.settings.leave === 'tried' ? project.isProved : project.isReady()),
    (project) => void (project.result = 'done'),
  ),
  schema('structural', 'look around', wanting('things'), survey),
  schema(
    'structural',
    'go round an object',
    (project) => {
      const request = about(project, 'surfaces');
      return request && request.thing.lacksSurfaces && request.thing.isStale && request.thing;
    },
    function* ({ motor, structure }, thing) {
      yield* goRound(motor, structure, thing);
      thing.isStale = false;
    },
  ),
  schema(
    'topological',
    'view surfaces',
    (project) => about(project, 'surfaces'),
    function* (project, request) {
      if (request.thing.lacksSurfaces) yield* viewSurfaces(project.motor, request.thing);
      project.viewed = request.thing;
      if (!request.thing.lacksSurfaces) project.answer(request);
    },
  ),
  schema(
    'functional',
    'ask for things',
    (project) => project.surveys < MOST_SURVEYS && (project.surveys === 0 || !project.functions),
    (project) => project.ask({ from: 'functional', wants: 'things', why: 'its functions speak of them' }),
  ),
  schema(
    'behavioural',
    'ask for whole objects',
    ({ structure }) => structure.things.some(({ lacksSurfaces }) => lacksSurfaces),
    (project) => {
      for (const thing of project.structure.things.filter(({ lacksSurfaces }) => lacksSurfaces)) {
        project.ask({ from: 'behavioural', wants: 'surfaces', thing, why: 'a push needs its extent' });
      }
    },
  ),
  schema(
    'behavioural',
    'act',
    ({ choice }) => choice,
    (project, choice) => project.execute(choice),
  ),
  schema(
    'structural',
    'relate objects',
    ({ structure }) => structure.freshTie(),
    ({ structure }, ends) => structure.tie(ends),
  ),
  schema(
    'functional',
    'give up',
    (project) => !project.functions || project.actions >= project.settings.patience,
    (project) => void (project.result = 'given up'),
  ),
  schema(
    'behavioural',
    'draw a lot',
    ({ settings }) => settings.selection === 'arbitrary',
    (project) => project.chooseByLot(),
  ),
  schema('behavioural', 'experiment', wanting('experience'), (project, request) => {
    project.answer(request);
    project.chooseExperiment(project.functions!);
  }),
  schema(
    'functional',
    'plan',
    ({ functions }) => functions,
    (project, functions) => project.design(functions),
  ),
];
