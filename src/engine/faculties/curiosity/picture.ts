/** What curiosity shows of itself. */
import { omit, sortBy } from 'es-toolkit';
import type { Experience, Standing } from './experience.ts';

export type Mood = 'waiting' | 'watching' | 'exploring' | 'babbling' | 'yielding' | 'quiet' | 'finished';

export type CuriosityPicture = Readonly<{
  mood: Mood;
  /** How many commands it has given in this run. */
  given: number;
  last: Readonly<{ command: string; reason: string }> | null;
  /** How many circumstances stand how, for each command. */
  commands: readonly Readonly<{ name: string; open: number; known: number; inert: number; unpredictable: number }>[];
  /** The least known first. */
  circumstances: readonly Readonly<{ command: string; name: string; standing: Standing; tries: number }>[];
  restless: readonly string[];
}>;

const MOST_SHOWN = 12;
const ORDER: readonly Standing[] = ['surprising', 'unconfirmed', 'unpredictable', 'known', 'no effect'];

export function pictureOf(
  experience: Experience,
  names: readonly string[],
  restless: readonly string[],
): Pick<CuriosityPicture, 'commands' | 'circumstances' | 'restless'> {
  const rows = experience.entries.map((entry) => {
    const { command, name, tries, surprises } = entry;
    return { command, name, tries, surprises, standing: experience.standingOf(entry) };
  });
  const commands = [...new Set(names)].map((name) => {
    const count = (...standings: Standing[]): number =>
      rows.filter(({ command, standing }) => command === name && standings.includes(standing)).length;
    const [open, known] = [count('surprising', 'unconfirmed'), count('known')];
    return { name, open, known, inert: count('no effect'), unpredictable: count('unpredictable') };
  });
  const ranked = sortBy(rows, [({ standing }) => ORDER.indexOf(standing), ({ surprises }) => -surprises]);
  return {
    commands,
    circumstances: ranked.slice(0, MOST_SHOWN).map((row) => omit(row, ['surprises'])),
    restless: restless.slice(0, MOST_SHOWN),
  };
}
