/** The names that the world, its Masterplan and its picture share. */

export const COLORS = ['red', 'green', 'blue', 'yellow'] as const;
export const SHAPES = ['cube', 'ball', 'cone'] as const;
export const THINGS = ['thing_1', 'thing_2', 'thing_3', 'thing_4', 'thing_5'] as const;

export const COLUMNS = ['a', 'b', 'c', 'd'] as const;
export const ROWS = [1, 2, 3] as const;
export const PLACES: readonly string[] = ROWS.flatMap((row) => COLUMNS.map((column) => `${column}${row}`));

export const ACTORS = ['self', 'anna', 'ben'] as const;
export type Actor = (typeof ACTORS)[number];

/** Anna only asks and points. A hand that is not at work rests beside the table. */
export const HANDS = {
  self: { label: 'own_hand', rest: 'own_side' },
  ben: { label: 'ben_hand', rest: 'ben_side' },
} as const;

export const PHASES = ['babbling', 'watching', 'answering', 'asking', 'yours'] as const;
export type Phase = (typeof PHASES)[number];

/** The pause that ends a sentence, which is heard as a word is. */
export const FULL_STOP = '.';
