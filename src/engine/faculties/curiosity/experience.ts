/**
 * What each command has shown in each circumstance, and so how much another try could teach.
 *
 * Invariant: a circumstance draws a bounded number of tries, whatever the world does. Only a long run of right
 * predictions, which curiosity itself never asks for, restores its patience. Guarded by curiosity.test.ts.
 */
import type { CuriositySettings, CuriosityState } from '../../language/faculties/curiosity.ts';
import { FACULTY_LIMITS } from '../../settings/faculty-limits.ts';
import type { Circumstances } from './circumstances.ts';

export type Standing = 'untried' | 'surprising' | 'unconfirmed' | 'no effect' | 'known' | 'unpredictable';

export interface Entry {
  readonly command: string;
  readonly name: string;
  tries: number;
  /** Tries since the last surprise. */
  streak: number;
  surprises: number;
  /** Tries after which a reading changed. */
  effects: number;
}

export interface Interest {
  /** From 0 to 1. */
  readonly level: number;
  readonly command: string;
  readonly name: string;
  readonly standing: Standing;
}

const INTEREST = {
  untried: 1,
  surprising: 0.9,
  elsewhere: 0.6,
  detail: 0.4,
  unconfirmed: 0.3,
  company: 0.25,
  doubt: 0.1,
};
const MOST_ENTRIES = FACULTY_LIMITS.entries;
const MOST_COMPANY = 6;
/** A streak this much longer than it takes to be known shows that the earlier surprises belong to the past. */
const FORGIVING_STREAK = 8;

export class Experience {
  private readonly byCommand = new Map<string, Map<string, Entry>>();
  /** The commands that have been seen to do something. */
  private readonly effective = new Set<string>();
  private size = 0;

  constructor(
    private readonly settings: Pick<CuriositySettings, 'confirmations' | 'patience'>,
    saved: CuriosityState[0],
  ) {
    for (const [command, name, tries, streak, surprises, effects] of saved) {
      Object.assign(this.open(command, name), { tries, streak, surprises, effects });
      if (effects > 0) this.effective.add(command);
    }
  }

  get entries(): Entry[] {
    return [...this.byCommand.values()].flatMap((entries) => [...entries.values()]);
  }

  standingOf(entry: Entry | undefined): Standing {
    if (entry === undefined) return 'untried';
    if (entry.streak >= this.settings.confirmations) return entry.effects > 0 ? 'known' : 'no effect';
    if (entry.surprises >= this.settings.patience) return 'unpredictable';
    return entry.streak === 0 ? 'surprising' : 'unconfirmed';
  }

  /** The circumstances that are worth a try, the most interesting first. */
  interestsIn({ command, situation, company, details }: Circumstances): Interest[] {
    const entries = this.byCommand.get(command);
    const weigh = (name: string, untried: number): Interest => {
      const entry = entries?.get(name);
      const standing = this.standingOf(entry);
      const level = entry ? levelOf(standing, entry) : this.size < MOST_ENTRIES ? untried : 0;
      return { level, command, name, standing };
    };
    // What did nothing beside one thing may work beside another.
    const main = entries?.get(situation);
    const others = main?.effects === 0 && main.tries < MOST_COMPANY ? company : [];
    return [
      weigh(situation, this.effective.has(command) ? INTEREST.elsewhere : INTEREST.untried),
      ...others.map((name) => weigh(name, INTEREST.company)),
      ...details.map((name) => weigh(name, INTEREST.detail)),
    ]
      .filter(({ level }) => level > 0)
      .sort((a, b) => b.level - a.level);
  }

  /** A command that is refused refutes no prediction, so the models may go on promising what it never does. */
  isFutile({ command, situation }: Circumstances): boolean {
    return this.standingOf(this.byCommand.get(command)?.get(situation)) === 'no effect';
  }

  record(circumstances: Circumstances, hadEffect: boolean, wasSurprise: boolean): void {
    const { command, situation, company, details, hasAmount } = circumstances;
    const main = this.open(command, situation);
    if (hadEffect) this.effective.add(command);
    const minor = [...company, ...details].map((name) => this.open(command, name));
    // In a situation that had held no surprise, whatever else is new or in doubt takes the blame.
    const suspects = main.streak > 0 ? minor.filter((each) => each.tries === 0 || this.isInDoubt(each)) : [];
    const blamed = wasSurprise ? (suspects.length > 0 ? suspects : [main]) : [];
    const wasKnown = !this.isInDoubt(main) && main.surprises < this.settings.patience;
    if (blamed[0] === main && wasKnown) this.doubt(command);
    // It takes twice as many tries to show that no amount has an effect.
    const isTelling = !hasAmount || hadEffect || main.tries % 2 === 1;
    for (const entry of [main, ...minor]) {
      if (blamed.includes(entry)) Object.assign(entry, { streak: 0, surprises: entry.surprises + 1 });
      else if (entry !== main && entry.surprises === 0) entry.streak = this.settings.confirmations;
      else if (!wasSurprise) entry.streak += Number(isTelling || entry !== main);
      else if (this.isInDoubt(entry) && entry !== main) entry.surprises++;
      if (entry.streak >= this.settings.confirmations + FORGIVING_STREAK) entry.surprises = 0;
      entry.tries++;
      entry.effects += Number(hadEffect);
    }
  }

  private isInDoubt({ streak }: Entry): boolean {
    return streak < this.settings.confirmations;
  }

  /** The world has changed, so all that the command was known to do is to be checked once more. */
  private doubt(command: string): void {
    for (const entry of this.byCommand.get(command)?.values() ?? []) {
      const isRenewable = entry.effects > 0 && entry.surprises < this.settings.patience;
      if (isRenewable) entry.streak = Math.min(entry.streak, this.settings.confirmations - 1);
    }
  }

  private open(command: string, name: string): Entry {
    const entries = this.byCommand.get(command) ?? new Map<string, Entry>();
    this.byCommand.set(command, entries);
    const known = entries.get(name);
    if (known) return known;
    const entry = { command, name, tries: 0, streak: 0, surprises: 0, effects: 0 };
    if (this.size++ < MOST_ENTRIES) entries.set(name, entry);
    return entry;
  }
}

/** Each surprise that teaches nothing makes the next less promising. */
function levelOf(standing: Standing, { surprises, effects }: Entry): number {
  if (standing === 'surprising') return INTEREST.surprising / Math.sqrt(Math.max(1, surprises));
  if (standing === 'unconfirmed') return effects > 0 ? INTEREST.unconfirmed : INTEREST.doubt;
  return 0;
}
