/**
 * Searches the concepts for pushes and puts after which every function is forecast to hold.
 *
 * For one function it may put the thing that is to be pushed against another, push it, and put each thing that is to
 * respond in the way of whatever will then move. If that will not do, it first clears away what is in the way.
 */
import { maxBy, minBy, sortBy, uniqBy } from 'es-toolkit';
import { WORK_COSTS } from '../../settings/work-costs.ts';
import { distance, dot, vector } from '../../terms/space.ts';
import { disc, gapBetween, type Footprint } from './footprint.ts';
import { Forecast } from './forecast.ts';
import { closeness, thingsIn, type Grounded } from './functions.ts';
import type { Knowledge } from './knowledge.ts';
import { handAt, pieceIn, pushesOf, putsOf, sidesOf, withMoved, wordsFor } from './layout.ts';
import type { Action, Layout, Piece, Push, Put } from './layout.ts';

interface Draft {
  readonly steps: readonly Action[];
  readonly layout: Layout;
  /** What the steps need to be clear. */
  readonly floor: readonly Footprint[];
}

/** The push that would show a function. */
export type Trial = Readonly<{ of: Grounded; push: Push; forecast: Forecast; closeness: number }>;
export type Plan = Readonly<{ steps: readonly Action[]; trials: readonly Trial[] }>;
export type Ranked = Readonly<{ steps: string; closeness: number }>;

const MOST_RANKED = 4;
const LOWEST_BAR = 0.65;
const [CLEARANCE, FAR_AWAY] = [0.1, 1000];

function floorOf(push: Push, { lanes }: Forecast): Footprint[] {
  return [disc(handAt(push), 0), ...lanes.map(({ lane }) => lane)];
}

export class Planner {
  /** The paper's central model: the best of what was weighed, by how close its consequences come to the goal. */
  ranking: Ranked[] = [];
  /** The closeness at which a design counts as good enough to try. */
  bar = 1;

  constructor(
    private readonly knowledge: Knowledge,
    private readonly stroke: number,
    private readonly isRuledOut: (action: Action) => boolean,
    private readonly spend: (units: number) => void,
  ) {}

  forecast(layout: Layout, push: Push): Forecast {
    this.spend(WORK_COSTS.situation);
    return new Forecast(layout, push, this.stroke, this.knowledge);
  }

  /** One after the other, with nothing rearranged in between. Nothing unless all are forecast to succeed. */
  trials(start: Layout, functions: readonly Grounded[]): Trial[] | undefined {
    const trials: Trial[] = [];
    for (const of of functions) {
      const best = maxBy(this.attempts(trials.at(-1)?.forecast.layout ?? start, of), (each) => each.closeness);
      if (best === undefined || best.closeness < this.bar) return undefined;
      trials.push(best);
    }
    return trials;
  }

  plan(layout: Layout, functions: readonly Grounded[]): Plan | undefined {
    this.ranking = [];
    return this.complete({ steps: [], layout, floor: [] }, functions) ?? this.withClearing(layout, functions);
  }

  /** A forecast may be too gloomy, so the best of the designs that fall short is worth a try. False if there is none. */
  lowerBar(): boolean {
    const bar = 0.95 * (this.ranking[0]?.closeness ?? 0);
    const isLower = bar >= LOWEST_BAR && bar < this.bar - 0.01;
    this.bar = isLower ? bar : 1;
    return isLower;
  }

  /** Plans as if what is loose were far away, and begins by taking off what lies on the floor that this plan needs. */
  private withClearing(layout: Layout, functions: readonly Grounded[]): Plan | undefined {
    const inUse = functions.filter((each) => this.trials(layout, [each])).flatMap(thingsIn);
    const loose = layout.filter((piece) => !inUse.includes(piece.id) && this.isPortable(piece));
    const bare = loose.reduce((rest, { id }) => withMoved(rest, id, vector(FAR_AWAY * id, 0, 0)), layout);
    const plan = this.complete({ steps: [], layout: bare, floor: [] }, functions);
    if (plan === undefined) return undefined;
    const floor = [...plan.floor, ...plan.trials.flatMap(({ push, forecast }) => floorOf(push, forecast))];
    const isInWay = (piece: Piece): boolean => floor.some((part) => gapBetween(piece, part) < CLEARANCE);
    const [aside] = loose.filter(isInWay).flatMap((piece) => {
      const puts = this.allowed(layout.flatMap((anchor) => putsOf(piece, layout, anchor, ['well off'])));
      const clear = puts.filter(({ place }) =>
        floor.every((part) => gapBetween({ ...piece, centre: place }, part) > 3 * CLEARANCE),
      );
      return minBy(clear, ({ place }) => distance(place, piece.centre)) ?? [];
    });
    return aside && { steps: [aside, ...plan.steps], trials: plan.trials };
  }

  private complete(start: Draft, functions: readonly Grounded[]): (Draft & Plan) | undefined {
    const holding = functions.filter((each) => this.trials(start.layout, [each]));
    let plan: (Draft & Plan) | undefined;
    for (const [at, of] of functions.entries()) {
      plan = this.extend(
        plan ?? start,
        of,
        functions.filter((each, index) => index <= at || holding.includes(each)),
      );
      if (plan === undefined) return undefined;
    }
    return plan;
  }

  /** Provides for one of the functions, in as few steps as it can, and spoils none of the others. */
  private extend(start: Draft, of: Grounded, functions: readonly Grounded[]): (Draft & Plan) | undefined {
    for (const preparations of this.preparations(start, of.pushed)) {
      const weighed = preparations.flatMap((draft) => this.finishings(draft, of, of.percepts));
      if (of === functions[0]) this.rank(weighed, of);
      const promising = weighed.filter((each) => each.closeness >= this.bar);
      for (const draft of sortBy(promising, [({ steps }) => steps.length, (each) => -each.closeness])) {
        const trials = this.trials(draft.layout, functions);
        if (trials) return { ...draft, trials };
      }
    }
    return undefined;
  }

  /** By their length. A push counts only if it is to move something else as well. */
  private *preparations(start: Draft, id: number): Generator<Draft[]> {
    const pressed = (draft: Draft): Draft[] =>
      this.pushes(draft.layout, id).flatMap((push) => {
        const forecast = this.forecast(draft.layout, push);
        if (forecast.lanes.length < 2) return [];
        return {
          steps: [...draft.steps, push],
          layout: forecast.layout,
          floor: [...draft.floor, ...floorOf(push, forecast)],
        };
      });
    yield [start];
    const piece = pieceIn(start.layout, id)!;
    const puts = start.layout.flatMap((anchor) => this.allowed(putsOf(piece, start.layout, anchor, ['against'])));
    const placed = puts.map((put) => this.after(start, put));
    yield [...pressed(start), ...placed];
    yield placed.flatMap(pressed);
  }

  /** The draft as it is, and with the things of these percepts put in the way of what moves. */
  private finishings(draft: Draft, of: Grounded, percepts: Grounded['percepts']): (Draft & { closeness: number })[] {
    const { layout } = draft;
    const attempts = this.attempts(layout, of);
    const own = { ...draft, closeness: Math.max(0, ...attempts.map((each) => each.closeness)) };
    const lanes = attempts.flatMap(({ forecast }) => forecast.lanes);
    const further = percepts.flatMap(({ id, percept }, at) => {
      if (id === of.pushed || percept.kind === 'stays') return [];
      const puts = lanes.flatMap((lane) => {
        const anchor = pieceIn(layout, lane.id)!;
        const sides = sidesOf(anchor, layout).filter((side) => dot(side, lane.direction) > 0.9);
        return putsOf(pieceIn(layout, id)!, layout, anchor, ['against', 'near'], sides);
      });
      const rest = percepts.slice(at + 1);
      return this.allowed(uniqBy(puts, ({ place }) => `${place.x} ${place.y}`)).flatMap((put) =>
        this.finishings(this.after(draft, put), of, rest),
      );
    });
    return [own, ...further];
  }

  private attempts(layout: Layout, of: Grounded): Trial[] {
    return this.pushes(layout, of.pushed).map((push) => {
      const forecast = this.forecast(layout, push);
      return { of, push, forecast, closeness: closeness(of, (id) => forecast.effectOn(id)) };
    });
  }

  private pushes(layout: Layout, id: number): Push[] {
    return pushesOf(pieceIn(layout, id)!, layout).filter((push) => !this.isRuledOut(push));
  }

  private isPortable(piece: Piece): boolean {
    const lift = this.knowledge.expect({ stimulus: 'lift', piece, by: 'hand', tie: 'none' });
    return piece.tiedTo === undefined && lift?.behaviour !== 'impeded';
  }

  private allowed(puts: readonly Put[]): Put[] {
    return puts.filter((put) => this.isPortable(put.piece) && !this.isRuledOut(put));
  }

  private after({ steps, layout, floor }: Draft, put: Put): Draft {
    const moved = withMoved(layout, put.piece.id, put.place);
    return { steps: [...steps, put], layout: moved, floor: [...floor, pieceIn(moved, put.piece.id)!] };
  }

  private rank(drafts: readonly (Draft & { closeness: number })[], { given }: Grounded): void {
    const best = sortBy(drafts, [(each) => -each.closeness]).slice(0, 2 * MOST_RANKED);
    const rows = best.map((each) => ({
      steps: [...each.steps.map(wordsFor), `try ${given.name.label}`].join(', '),
      closeness: each.closeness,
    }));
    const all = sortBy([...this.ranking, ...rows], [(each) => -each.closeness]);
    this.ranking = uniqBy(all, ({ steps }) => steps).slice(0, MOST_RANKED);
  }
}
