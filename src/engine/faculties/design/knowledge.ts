/**
 * What the behavioural level knows. The situational model says what these very things did. The conceptual model is
 * induced from all experiences, speaks for the rest, and alone outlasts the environment.
 */
import { isEqual, minBy, sumBy } from 'es-toolkit';
import type { Behaviour, DesignState, Features, Stimulus, Word } from '../../language/faculties/design.ts';
import { FACULTY_LIMITS } from '../../settings/faculty-limits.ts';
import { rounded } from '../../terms/space.ts';
import { covers, induce, type Concept, type Example } from './induction.ts';
import type { Piece } from './layout.ts';

/** Something that is done to a piece. A `load` is a displaced spring that leans on it. */
export interface Occasion {
  readonly stimulus: Stimulus;
  readonly piece: Piece;
  readonly by: Word<'by'>;
  /** How the direction lies to the piece's coil. */
  readonly tie: Word<'tie'>;
}

export interface Response {
  readonly behaviour: Behaviour;
  /** Unimpeded, the metres that it coasts for each m/s of the blow. Oscillating, its rate. */
  readonly measure: number;
  /** Something was in the way, so it might have gone further. */
  readonly isCutShort?: boolean;
}

interface Experience extends Example, Response {
  readonly stimulus: Stimulus;
}

const MOST_EXPERIENCES = FACULTY_LIMITS.experiences;
/** How much a difference in each feature counts. */
const WEIGHTS = [6, 8, 1, 1, 4, 0.5] as const;
const [SHAPE, BY] = [1, 4];
/** A measure follows the last few experiences. */
const MEMORY = 3;
/** A kind of blow that is untried gets the benefit of the doubt, or no design that rests on one would ever be tried. */
const OPTIMISM = 1.5;

function featuresOf({ piece: { traits }, by, tie }: Occasion): Features {
  return [tie, traits.shape, traits.form, traits.bulk, by, traits.colour];
}

const unlikeness = (a: Features, b: Features): number => sumBy(WEIGHTS, (weight, at) => (a[at] === b[at] ? 0 : weight));
const situationOf = ({ stimulus, piece, tie }: Occasion): string => `${stimulus} ${piece.id} ${tie}`;

export class Knowledge {
  /** In metres a second, as it has felt it. */
  handSpeed: number;
  /** The latest last. */
  private experiences: Experience[];
  private readonly situational = new Map<string, Map<Occasion['by'], Response>>();
  private readonly concepts = new Map<Stimulus, Concept[]>();
  private readonly answers = new Map<string, Response | undefined>();

  constructor([handSpeed, experiences]: DesignState) {
    this.handSpeed = handSpeed;
    this.experiences = experiences.slice(-MOST_EXPERIENCES).map(([stimulus, features, behaviour, count, measure]) => {
      return { stimulus, features, behaviour, count, measure };
    });
  }

  get isEmpty(): boolean {
    return this.experiences.length === 0;
  }

  save(): DesignState {
    const rows = this.experiences.map(
      ({ stimulus, features, behaviour, count, measure }) => [stimulus, features, behaviour, count, measure] as const,
    );
    return [this.handSpeed, rows];
  }

  leaveEnvironment(): void {
    this.situational.clear();
    this.answers.clear();
  }

  conceptsOf(stimulus: Stimulus): readonly Concept[] {
    if (!this.concepts.has(stimulus)) this.concepts.set(stimulus, induce(this.under(stimulus)));
    return this.concepts.get(stimulus)!;
  }

  /** Nothing if it has no grounds. */
  expect(occasion: Occasion): Response | undefined {
    const key = `${situationOf(occasion)} ${occasion.by}`;
    if (!this.answers.has(key)) this.answers.set(key, this.answer(occasion));
    return this.answers.get(key);
  }

  /** How far it is from anything that has been experienced. 0 if this very thing has shown all that it does then. */
  novelty(occasion: Occasion): number {
    const own = this.situational.get(situationOf(occasion))?.get(occasion.by);
    if (own && !own.isCutShort) return 0;
    const features = featuresOf(occasion);
    const gaps = this.under(occasion.stimulus).map((each) => unlikeness(each.features, features));
    return (
      1 +
      Math.min(
        sumBy(WEIGHTS, (weight) => weight),
        ...gaps,
      )
    );
  }

  /** Whether this very thing has been pushed along or lifted. */
  isLoose(piece: Piece): boolean {
    return (['push', 'lift'] as const).some(
      (stimulus) =>
        this.situational.get(situationOf({ stimulus, piece, by: 'hand', tie: 'none' }))?.get('hand')?.behaviour ===
        'unimpeded',
    );
  }

  learn(occasion: Occasion, response: Response): void {
    const { stimulus, by } = occasion;
    const { behaviour } = response;
    const features = featuresOf(occasion);
    const old = this.under(stimulus).find((each) => each.behaviour === behaviour && isEqual(each.features, features));
    const count = (old?.count ?? 0) + 1;
    const before = old?.measure ?? 0;
    const measure = rounded(Math.min(1000, before + (response.measure - before) / Math.min(count, MEMORY)));
    const others = this.experiences.filter((each) => each !== old).slice(1 - MOST_EXPERIENCES);
    this.experiences = [...others, { stimulus, features, behaviour, count, measure }];
    const here = this.situational.get(situationOf(occasion)) ?? new Map<Occasion['by'], Response>();
    this.situational.set(situationOf(occasion), here.set(by, response));
    this.concepts.delete(stimulus);
    this.answers.clear();
  }

  private under(stimulus: Stimulus): Experience[] {
    return this.experiences.filter((each) => each.stimulus === stimulus);
  }

  private answer(occasion: Occasion): Response | undefined {
    const { stimulus, by } = occasion;
    const here = this.situational.get(situationOf(occasion));
    if (here?.has(by)) return here.get(by);
    const features = featuresOf(occasion);
    const all = this.under(stimulus);
    // A lift or load is tried only as part of a design, so one bad case must not rule out every other shape.
    if (stimulus !== 'push' && !all.some((each) => each.features[SHAPE] === features[SHAPE])) return undefined;
    const { behaviour } = here?.get('hand') ?? this.conceptsOf(stimulus).find((each) => covers(each, features)) ?? {};
    const alike = all.filter((each) => each.behaviour === behaviour).toReversed();
    const nearest = minBy(alike, (each) => unlikeness(each.features, features));
    if (nearest === undefined) return undefined;
    const isUntried = behaviour === 'unimpeded' && nearest.features[BY] !== by;
    return { behaviour: nearest.behaviour, measure: nearest.measure * (isUntried ? OPTIMISM : 1) };
  }
}
