/** Turns what another was seen to do into a procedure, or knows it as one that it has. */
import { maxBy, meanBy } from 'es-toolkit';
import type { ConceptsSettings, SavedProcedure } from '../../language/faculties/concepts.ts';
import { FACULTY_LIMITS } from '../../settings/faculty-limits.ts';
import { distance, dot, minus, plus, rounded, times, type Vector } from '../../terms/space.ts';
import { featuresOf, type ObjectConcepts } from './objects.ts';
import { pointOf } from './part.ts';
import { NO_STATE, Procedure, type Deed } from './procedure.ts';
import type { Demonstration } from './watcher.ts';

/** In metres: a bend of the hand's path that makes a state, how near to a state is at it, and how far back is no setback. */
const [BEND, NEAR, SLIP] = [0.1, 0.3, 0.05];
const MOST_PROCEDURES = FACULTY_LIMITS.procedures;

function offLine(point: Vector, from: Vector, to: Vector): number {
  const line = minus(to, from);
  const share = Math.max(0, Math.min(1, dot(minus(point, from), line) / (dot(line, line) || 1)));
  return distance(point, plus(from, times(line, share)));
}

/** Where the path turns, and its end: between two of these the hand only gets nearer to the second. */
function bendsOf(path: readonly Vector[]): Vector[] {
  const [from, to] = [path[0]!, path.at(-1)!];
  const furthest = maxBy([...path.keys()], (at) => offLine(path[at]!, from, to))!;
  if (offLine(path[furthest]!, from, to) < BEND) return distance(from, to) < BEND ? [] : [to];
  return [...bendsOf(path.slice(0, furthest + 1)), ...bendsOf(path.slice(furthest))];
}

/** The progress constraint: each view of the hand is nearer to the next state, until it is at it. Gives those views. */
export function follow(path: readonly Vector[], states: readonly Vector[]): Vector[] | undefined {
  let at = 0;
  const reached: Vector[] = [];
  for (const state of states) {
    const gap = (index: number): number => distance(path[index]!, state);
    for (let next = at + 1; next < path.length && gap(next) < gap(at) + SLIP; next++)
      if (gap(next) < gap(at)) at = next;
    if (gap(at) > NEAR) return undefined;
    reached.push(path[at]!);
  }
  return path.slice(at).every((point) => distance(point, path[at]!) < NEAR) ? reached : undefined;
}

const handStates = ({ steps }: Procedure): Vector[] =>
  steps.flatMap(({ operator, state }) => (operator === 'reach' ? pointOf(state.means) : []));

function deedsOf(hands: readonly Vector[], ending: Deed): Deed[] {
  return [['grasp', NO_STATE], ...hands.map(({ x, y, z }): Deed => ['reach', [x, y, z]]), ending];
}

export class Procedures {
  readonly all: Procedure[];

  constructor(
    private readonly settings: ConceptsSettings,
    private readonly objects: ObjectConcepts,
    saved: readonly SavedProcedure[],
  ) {
    this.all = saved.map((each) => new Procedure(settings, each));
    if (this.all.some(({ name }) => name === 'eat')) return;
    this.all.unshift(Procedure.of(settings, 'eat', 0, deedsOf([], ['eat', NO_STATE])));
  }

  /** The one that is innate. */
  get eat(): Procedure {
    return this.all.find(({ name }) => name === 'eat')!;
  }

  /** Gives the procedure that was shown, and how well it matched. Nothing if there is no room for another. */
  study(shown: Demonstration): [Procedure, degree: number] | undefined {
    if (shown.ending[0] === 'eat') return [this.eat, 1];
    const [procedure, degree] = this.recognise(shown) ?? [this.acquire(shown), 1];
    if (procedure === undefined) return undefined;
    this.objects.learn(featuresOf(shown.thing), procedure.roles[0]);
    if (shown.target) this.objects.learn(featuresOf(shown.target), procedure.roles[1]);
    return [procedure, degree];
  }

  private recognise({ path, ending, target }: Demonstration): [Procedure, number] | undefined {
    const matches = this.all
      .filter(({ steps, stance }) => steps.at(-1)!.operator === ending[0] && stance > 0 === (target !== undefined))
      .flatMap((procedure) => {
        const states = handStates(procedure);
        const hands = follow(path, states);
        const degrees = hands?.map((hand, at) => 1 - (distance(hand, states[at]!) / NEAR) ** 2) ?? [];
        return hands ? { procedure, hands, degree: meanBy([1, ...degrees], Number) } : [];
      });
    const best = maxBy(matches, ({ degree }) => degree);
    if (best === undefined) return undefined;
    const { procedure, hands, degree } = best;
    // Once it has practised, the states suit its own body better than the other's do.
    if (procedure.runs === 0) deedsOf(hands, ending).forEach(([, state], at) => procedure.steps[at]?.state.add(state));
    return [procedure, degree];
  }

  private acquire({ path, ending, stance }: Demonstration): Procedure | undefined {
    if (this.all.length >= MOST_PROCEDURES) return undefined;
    const name = `${ending[0]} ${this.all.length}`;
    const procedure = Procedure.of(this.settings, name, rounded(stance), deedsOf(bendsOf(path), ending));
    this.all.push(procedure);
    return procedure;
  }
}
