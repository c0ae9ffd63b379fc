/**
 * Picks the command that could teach the most: by what it would show, and by what could be tried after it. The agent's
 * own models say where a command leads, so each one that is learned opens the way to the next.
 */
import { maxBy, memoize, sortBy, uniqBy } from 'es-toolkit';
import type { Lever } from '../../language/faculties/curiosity.ts';
import { WORK_COSTS } from '../../settings/work-costs.ts';
import { keyOf } from '../../terms/matching.ts';
import { hasRole, type Value } from '../../terms/value.ts';
import { isVector, vectorDistance } from '../../terms/vectors.ts';
import type { FacultyPort } from '../faculty.ts';
import { circumstancesOf, type Circumstances } from './circumstances.ts';
import type { Experience, Interest } from './experience.ts';
import { commandOf, isQuantity, optionsOf, type Option } from './options.ts';
import { readingOf, type Reading, type Scene } from './scene.ts';
import type { Senses } from './senses.ts';

export interface Choice {
  readonly option: Option;
  readonly interest: Interest;
  /** It is given for the sake of a later try. */
  readonly isOnTheWay: boolean;
}

interface Lure {
  readonly interest: Interest;
  readonly worth: number;
  /** Of `MOST_EFFORT`. */
  readonly effort: number;
}

/** What a try is worth that is one command away. */
const DISCOUNT = 0.7;
/** A circumstance that the models keep promising in vain is given up, after 3 arrivals or 45 steps towards it. */
const [MOST_EFFORT, ARRIVAL, STEP] = [45, 15, 1];
/** Below any difference in interest. */
const TIE_BREAK = 0.01;
/** Of one lever. */
const MOST_SEQUELS = 6;
const MOST_DESTINATIONS = 8;

export class Chooser {
  private readonly efforts = new Map<string, number>();

  constructor(
    private readonly port: FacultyPort,
    private readonly levers: readonly Lever[],
    private readonly senses: Senses,
    private readonly experience: Experience,
  ) {}

  /** Nothing if there is nothing to learn within reach. */
  choose(): Choice | undefined {
    const { port, senses } = this;
    const byLever = this.levers.map((lever) => optionsOf(lever, senses.scene, port.random));
    const sequels = byLever.flatMap((options) => sequelsAmong(options, port.random));
    const prospectOf = memoize((changes: readonly Reading[]) => this.bestAmong(sequels, senses.scene.with(changes)), {
      getCacheKey: (changes) => changes.map(({ name, value }) => `${name} ${keyOf(value)}`).join(),
    });
    const weighed = byLever.flat().flatMap((option) => {
      const circumstances = this.circumstancesOf(option, senses.scene);
      const [own] = this.experience.interestsIn(circumstances);
      const changes = this.experience.isFutile(circumstances) ? [] : this.changesBy(option);
      const lure = own || changes.length > 0 ? this.lureOf(changes, prospectOf) : undefined;
      const interest = own ?? lure?.interest;
      // Of two tries in one situation, the one that does something shows more.
      const luck = TIE_BREAK * (port.random() + Number(changes.length > 0));
      const score = (own?.level ?? 0) + (lure?.worth ?? 0) + luck;
      return interest ? { option, interest, isOnTheWay: own === undefined, effort: lure?.effort ?? 0, score } : [];
    });
    const best = maxBy(weighed, ({ score }) => score);
    if (best) this.noteEffort(best, best.effort);
    return best;
  }

  private noteEffort({ interest, isOnTheWay }: Choice, effort: number): void {
    if (isOnTheWay) this.efforts.set(nameOf(interest), this.effortOn(interest) + effort);
    else this.efforts.delete(nameOf(interest));
  }

  private effortOn(interest: Interest): number {
    return this.efforts.get(nameOf(interest)) ?? 0;
  }

  private circumstancesOf(option: Option, scene: Scene): Circumstances {
    this.port.spend(WORK_COSTS.match * (1 + scene.readings.size));
    return circumstancesOf(option, scene, this.senses.changeable);
  }

  private bestAmong(options: readonly Option[], scene: Scene): Interest | undefined {
    const interests = options.flatMap((option) => this.experience.interestsIn(this.circumstancesOf(option, scene)));
    const inReach = interests.filter((interest) => this.effortOn(interest) < MOST_EFFORT);
    return maxBy(inReach, ({ level }) => level);
  }

  /** Where models disagree, the most confident is believed. */
  private changesBy(option: Option): Reading[] {
    const effects = this.port
      .foresee(commandOf(option))
      .filter((each) => hasRole(each.payload, 'mk.val') && !each.negated);
    const ranked = sortBy(effects, [({ isSilent }) => Number(isSilent), ({ confidence }) => -confidence]);
    const readings = uniqBy(
      ranked.map(({ payload }) => readingOf(payload)),
      ({ name }) => name,
    );
    return readings.filter((reading) => !this.senses.scene.has(reading));
  }

  /** The best that the changes lead to, or lead towards. */
  private lureOf(
    changes: readonly Reading[],
    prospectOf: (changes: readonly Reading[]) => Interest | undefined,
  ): Lure | undefined {
    const lure = (imagined: readonly Reading[], share: number, effort: number): Lure | [] => {
      const interest = prospectOf(imagined);
      return interest ? { interest, worth: DISCOUNT * share * interest.level, effort } : [];
    };
    const approaches = changes.flatMap((change) =>
      this.destinationsOf(change).flatMap(({ value, progress }) => {
        // What moves with it arrives with it.
        const isAlong = (other: Reading): boolean =>
          other.attribute === change.attribute && this.senses.scene.agrees(change, other.value);
        const arrived = changes.map((other) => (isAlong(other) ? { ...other, value } : other));
        return lure(arrived, (1 + progress) / 2, STEP);
      }),
    );
    return maxBy([lure(changes, 1, ARRIVAL), approaches].flat(), ({ worth }) => worth);
  }

  /** The values of other things that the change brings a quantity nearer to, each with the share of the way it covers. */
  private destinationsOf(change: Reading): { value: Value; progress: number }[] {
    const { scene } = this.senses;
    const present = scene.readings.get(change.name)?.value ?? null;
    const nearer = scene
      .peersOf(change)
      .map(({ value }) => ({ value, progress: 1 - distance(change.value, value) / distance(present, value) }))
      .filter(({ progress }) => progress > 0 && progress < 1);
    return sortBy(nearer, [({ progress }) => -progress]).slice(0, MOST_DESTINATIONS);
  }
}

/** A few that stand for all, when it looks ahead. */
function sequelsAmong(options: readonly Option[], random: () => number): Option[] {
  const unlike = uniqBy(options, ({ args }) => keyOf(args.filter((arg) => !isQuantity(arg))));
  const start = unlike.length > MOST_SEQUELS ? Math.floor(random() * unlike.length) : 0;
  return [...unlike.slice(start), ...unlike.slice(0, start)].slice(0, MOST_SEQUELS);
}

function nameOf({ command, name }: Interest): string {
  return `${command} ${name}`;
}

function distance(a: Value, b: Value): number {
  if (typeof a === 'number' && typeof b === 'number') return Math.abs(a - b);
  return (isVector(a) ? vectorDistance(a, b) : undefined) ?? NaN;
}
