/**
 * Object concepts: prototypes, indexed by the goal that their instances have served or harmed.
 *
 * A goal gets a further prototype in two ways. An instance far outside a settled one starts a variant. And one that takes
 * in a thing which had another effect will not do, so the goal's instances are divided anew. Two that have grown
 * together become one again, if that one would do.
 */
import { minBy, partition, sortBy, sumBy } from 'es-toolkit';
import { FEATURES, type ConceptsSettings, type SavedConcept } from '../../language/faculties/concepts.ts';
import { rounded, type Vector } from '../../terms/space.ts';
import { Prototype, type Features } from './prototype.ts';

/** What eating or touching a thing can bear on. These exclude one another, whereas its roles in procedures do not. */
export const EFFECTS: readonly string[] = ['hunger', 'pain', 'nothing'];

export interface Concept {
  readonly goal: string;
  /** The latest, so that it follows a slow change. */
  readonly instances: readonly Features[];
  readonly prototype: Prototype;
}

export interface Match {
  readonly concept: Concept;
  /** From 1 at the prototype down to 0 at the edge of its latitude. */
  readonly degree: number;
  /** Typical of a concept that is well known. */
  readonly isFamiliar: boolean;
}

const MOST_INSTANCES = 40;
const MOST_PER_GOAL = 16;
/** In instances. */
const [ATTESTED, SETTLED] = [3, 6];
/** In standard deviations. */
const [ALIKE, TYPICAL, TAKEN_IN] = [2, 3, 4];
/** Thinner than this, a size is mostly noise. */
const THINNEST = 0.02;

export function featuresOf({ shape, size, color }: { shape: string; size: Vector; color: Vector }): Features {
  const sides = [size.x, size.y, size.z].map((side) => Math.log(Math.max(THINNEST, side)));
  const longest = Math.max(...sides);
  const shapes = FEATURES.slice(-3).map((each) => Number(each === shape));
  return [longest, longest - Math.min(...sides), color.x, color.y, color.z, ...shapes];
}

function conceptOf(goal: string, all: readonly Features[]): Concept {
  const instances = all.slice(-MOST_INSTANCES);
  return { goal, instances, prototype: Prototype.of(instances) };
}

export class ObjectConcepts {
  private readonly byGoal = new Map<string, readonly Concept[]>();

  constructor(
    private readonly settings: Pick<ConceptsSettings, 'latitude' | 'familiarity' | 'splitting'>,
    saved: readonly SavedConcept[],
    private readonly spend: (units: number) => void,
  ) {
    for (const [goal, instances] of saved) this.byGoal.set(goal, [...this.of(goal), conceptOf(goal, instances)]);
  }

  get all(): Concept[] {
    return [...this.byGoal.values()].flat();
  }

  save(): SavedConcept[] {
    return this.all.map(({ goal, instances }) => [goal, instances]);
  }

  /** Only the concepts of these goals are tried. */
  recognise(features: Features, goals: readonly string[]): Match | undefined {
    const { latitude, familiarity } = this.settings;
    const [concept, distance] = this.nearest(features, goals);
    if (concept === undefined || distance > latitude) return undefined;
    const enough = concept.goal === 'pain' ? familiarity / 2 : familiarity;
    const isFamiliar = distance <= TYPICAL && concept.instances.length >= enough;
    return { concept, degree: 1 - (distance / latitude) ** 2, isFamiliar };
  }

  learn(features: Features, goal: string): void {
    const instance = features.map(rounded);
    const concepts = this.of(goal);
    const [nearest, distance] = this.nearest(instance, [goal]);
    const maySplit = this.settings.splitting === 'on';
    const support = nearest?.instances.length ?? 0;
    if (support >= ATTESTED && EFFECTS.includes(goal)) this.retractFlukes(instance, goal);
    const isOutlier = support >= SETTLED && distance > this.settings.latitude;
    const isVariant = !nearest || (isOutlier && maySplit && concepts.length < MOST_PER_GOAL);
    const joined = (each: Concept): Concept =>
      each === nearest ? conceptOf(goal, [...each.instances, instance]) : each;
    this.byGoal.set(goal, isVariant ? [...concepts, conceptOf(goal, [instance])] : concepts.map(joined));
    if (maySplit && EFFECTS.includes(goal)) for (const effect of EFFECTS) this.reorganise(effect);
  }

  /** A lone instance whose like has now had another, attested effect was blamed for something else, such as a bump while eating. */
  private retractFlukes(instance: Features, goal: string): void {
    const stands = ({ instances, prototype }: Concept): boolean =>
      instances.length > 1 || prototype.distanceTo(instance) > ALIKE;
    for (const [other, concepts] of this.byGoal) {
      if (other !== goal && EFFECTS.includes(other)) this.byGoal.set(other, concepts.filter(stands));
    }
  }

  private of(goal: string): readonly Concept[] {
    return this.byGoal.get(goal) ?? [];
  }

  private nearest(features: Features, goals: readonly string[]): [Concept | undefined, number] {
    const concepts = goals.flatMap((goal) => this.of(goal));
    this.spend(concepts.length);
    const concept = minBy(concepts, ({ prototype }) => prototype.distanceTo(features));
    return [concept, concept?.prototype.distanceTo(features) ?? Infinity];
  }

  private reorganise(goal: string): void {
    const instancesOf = (its: string): Features[] => this.of(its).flatMap(({ instances }) => instances);
    const others = EFFECTS.filter((effect) => effect !== goal).flatMap(instancesOf);
    const confusion = (group: readonly Features[]): number => {
      this.spend(Math.ceil((group.length + others.length) / 4));
      const prototype = Prototype.of(group);
      return group.length * others.filter((other) => prototype.distanceTo(other) < TAKEN_IN).length;
    };
    const isConfused = this.of(goal).some(({ instances }) => confusion(instances) > 0);
    const groups = isConfused ? divide(instancesOf(goal), confusion, MOST_PER_GOAL) : this.merged(goal, confusion);
    if (groups)
      this.byGoal.set(
        goal,
        groups.map((group) => conceptOf(goal, group)),
      );
  }

  /** Nothing if no two can become one. */
  private merged(goal: string, confusion: (group: Group) => number): Group[] | undefined {
    const concepts = this.of(goal);
    const reaches = ({ prototype }: Concept, { instances }: Concept): boolean =>
      instances.some((instance) => prototype.distanceTo(instance) <= this.settings.latitude);
    for (const one of concepts) {
      for (const other of concepts) {
        const both = [...one.instances, ...other.instances];
        if (one === other || !reaches(one, other) || confusion(both) > 0) continue;
        return [both, ...concepts.flatMap((each) => (each === one || each === other ? [] : [each.instances]))];
      }
    }
    return undefined;
  }
}

type Group = readonly Features[];

/** Into at most `room` groups, and no further than lessens the confusion. */
function divide(group: Group, confusion: (group: Group) => number, room: number): Group[] {
  const before = room < 2 ? 0 : confusion(group);
  if (before === 0) return [group];
  const cuts = FEATURES.map((_, feature) => cut(group, feature))
    .filter((sides) => sides.every(({ length }) => length > 0))
    .map((sides) => ({ sides, after: sumBy(sides, confusion), bulk: sumBy(sides, bulkOf) }));
  const [best] = sortBy(cuts, ['after', 'bulk']);
  return best && best.after < before ? best.sides.flatMap((side) => divide(side, confusion, room / 2)) : [group];
}

/** At the widest gap in that feature. */
function cut(group: Group, feature: number): Group[] {
  const values = group.map((instance) => instance[feature]!).sort((a, b) => a - b);
  const gaps = values.map((value, at) => (values[at + 1] ?? value) - value);
  const below = values[gaps.indexOf(Math.max(...gaps))]!;
  return partition(group, (instance) => instance[feature]! <= below);
}

/** The less it is, the better one prototype describes the group. */
function bulkOf(group: Group): number {
  const prototype = Prototype.of(group);
  return -group.length * sumBy([...FEATURES.keys()], (feature) => Math.log(prototype.criteriality(feature)));
}
