/** The three kinds of component in a network of `timelines`, each with its settings. */
import { membersOf, type Value } from '../../../terms/value.ts';
import { readSettings, type Settable, type Setting } from '../descriptor.ts';
import { inMember, listOf, misfit, Misfit, oneOf, real, TEXT, whole, type Kind } from '../kinds.ts';
import { ACTION, DRIVE, OBSERVABLE, PLACE, type Channel } from './channel.ts';

type Place = readonly Value[];

interface Reporting {
  readonly reports: readonly Place[];
}

interface ReducerSettings extends Reporting {
  readonly observes: readonly Channel[];
  readonly buses: readonly string[];
  readonly components: number;
  readonly memory: number;
}

interface PlannerSettings extends ReducerSettings {
  readonly acts: readonly Channel[];
  readonly pursues: readonly Place[];
  readonly drives: readonly ReturnType<typeof DRIVE.read>[];
  readonly predicts: readonly Place[];
  readonly wants: readonly Place[];
  readonly steers: readonly string[];
  readonly checks: readonly Place[];
  readonly past: number;
  readonly step: number;
  readonly horizon: number;
  readonly learns: 'always' | 'watching' | 'never';
}

interface MetaplannerSettings extends Reporting {
  readonly manages: readonly string[];
  readonly patience: number;
  readonly patience_acting: number;
  readonly warmup: number;
}

type Named<Kind extends string, Settings> = Settings & { readonly kind: Kind; readonly name: string };
export type ReducerPlan = Named<'reducer', ReducerSettings>;
export type PlannerPlan = Named<'planner', PlannerSettings>;
export type MetaplannerPlan = Named<'metaplanner', MetaplannerSettings>;
export type ComponentPlan = ReducerPlan | PlannerPlan | MetaplannerPlan;

function list<T>(element: Kind<T>, note: string): Setting<readonly T[]> {
  return { kind: listOf(element), fallback: [], note };
}

const REPORTS = list(
  PLACE,
  "Where it asserts its output: a reducer's weights, a planner's convergence, or a metaplanner's choice.",
);

const REDUCER: Settable<ReducerSettings> = {
  name: 'reducer',
  settings: {
    observes: list(OBSERVABLE, 'Readings and commands. A value is one value, a set of choices or [FROM "to" TO].'),
    buses: list(TEXT, 'The components above it whose outputs it observes.'),
    components: { kind: whole(1, 256), fallback: 16, note: 'How many principal components it keeps.' },
    memory: { kind: whole(10), fallback: 1000, note: 'What it saw fades over about this many frames of learning.' },
    reports: REPORTS,
  },
};

const PLANNER: Settable<PlannerSettings> = {
  name: 'planner',
  settings: {
    ...REDUCER.settings,
    acts: list(ACTION, 'The commands that it may give. It learns from them whoever gives them.'),
    pursues: list(PLACE, 'The readings on which it takes up goals.'),
    drives: list(DRIVE, 'The drives that it takes up, each as a goal on a reading, which it then pursues.'),
    predicts: list(PLACE, 'The readings whose changes it predicts aloud.'),
    wants: list(PLACE, 'The readings on which it sets goals, on the way to its own.'),
    steers: list(TEXT, 'The planners below it that get the goals that it sets.'),
    checks: list(PLACE, 'The readings on which its convergence is measured. Without any, all.'),
    past: { kind: whole(0, 32), fallback: 1, note: 'How many frames before the present its timeline holds.' },
    step: { kind: whole(1, 100), fallback: 1, note: 'How many frames ahead it predicts, and sets goals.' },
    horizon: { kind: whole(1, 100), fallback: 4, note: 'Within how many frames it plans for a goal to be met.' },
    learns: {
      kind: oneOf('always', 'watching', 'never'),
      fallback: 'always',
      note: 'With "watching" it learns only from timelines in which it had no goal.',
    },
  },
};

const METAPLANNER: Settable<MetaplannerSettings> = {
  name: 'metaplanner',
  settings: {
    manages: { kind: listOf(TEXT), note: 'The planners above it, of which it keeps one enabled.' },
    patience: {
      kind: real(0),
      fallback: 3,
      note: 'By how much squared error another planner must have done better to take over.',
    },
    patience_acting: {
      kind: real(0),
      fallback: 0.5,
      note: 'The same while there is a goal, when waiting has a price.',
    },
    warmup: {
      kind: whole(1),
      fallback: 100,
      note: 'For how many frames a new planner stays enabled, whatever it does.',
    },
    reports: REPORTS,
  },
};

export const COMPONENT_KINDS: readonly Settable[] = [REDUCER, PLANNER, METAPLANNER];

const KIND = oneOf('reducer', 'planner', 'metaplanner');
/** The kind and the name come before the settings. */
const HEAD = 2;

function pursuingDrives(settings: PlannerSettings): PlannerSettings {
  return { ...settings, pursues: [...settings.pursues, ...settings.drives.map(([, reading]) => reading.slice(0, 2))] };
}

export const COMPONENT: Kind<ComponentPlan> = {
  expected: 'a component such as ["planner" "name" ["observes" […]] …]',
  read(value) {
    const [first, second, ...pairs] = membersOf(value);
    if (first === undefined || second === undefined) return misfit(this.expected, value);
    const kind = inMember(0, () => KIND.read(first));
    const name = inMember(1, () => TEXT.read(second));
    try {
      if (kind === 'reducer') return { kind, name, ...readSettings(REDUCER, pairs) };
      if (kind === 'planner') return { kind, name, ...pursuingDrives(readSettings(PLANNER, pairs)) };
      return { kind, name, ...readSettings(METAPLANNER, pairs) };
    } catch (error) {
      if (error instanceof Misfit && error.path[0] !== undefined) error.path[0] += HEAD;
      throw error;
    }
  },
};
