import type { Dice } from './dice.ts';

const TOKEN = /[\w.|#@-]+:?|\s+|[^]/g;
const SCRAPS = [
  ...'( ) [ ] { } [] |[] " \' : :: ; ! . .. # @ \\ / < > = & % + , - * ~ \n \r \t \0 \u001B \uFEFF \uFFFD \uD800 é 😀'.split(
    ' ',
  ),
  ...'nil |nb this 0 -0 -1 1e999 0x 0xFFFFFFFFF 99999999999999999999 0us 1e9s NaN __proto__ constructor toString null'.split(
    ' ',
  ),
  ...['def', 'class', 'load', 'ifdef', 'else', 'endif', 'undef', 'op', 'dfn', 'counter'].map((name) => `\n!${name} `),
  '',
  ' ',
  '\n   ',
];

/** A few slips of the kinds that typing, pasting and a cut-off download make. */
export function damage(dice: Dice, text: string): string {
  const tokens: string[] = text.match(TOKEN) ?? [];
  const words = tokens.filter((token) => /\w/.test(token));
  const place = (): number => dice.below(tokens.length + 1);
  // Most slips end at the parser. An odd number gets past it.
  const numbers = [...tokens.keys()].filter((at) => /^-?[\d.]+$/.test(tokens[at]!));
  if (numbers.length > 0 && dice.chance(0.35)) {
    dice.some(1, 3, () => (tokens[dice.pick(numbers)] = dice.word('0 1 2 -1 0.5 1000000 -1e30 1e30')));
    return tokens.join('');
  }
  dice.some(1, 3, () =>
    dice.either<unknown>(
      () => tokens.splice(place(), dice.below(2), dice.pick(SCRAPS)),
      () => tokens.splice(tokens.indexOf(dice.pick(words), place()), 1, dice.pick(words)),
      () => tokens.splice(tokens.indexOf(dice.pick(words), place()), 1, dice.pick(SCRAPS)),
      () => tokens.splice(place(), dice.chance(0.1) ? Infinity : dice.below(12)),
      () => tokens.splice(place(), 0, ...tokens.slice(place()).slice(0, dice.below(20))),
    ),
  );
  return tokens.join('');
}

/** The same data with one part missing, or of another type. */
export function damageData(dice: Dice, data: unknown): unknown {
  const keys = typeof data === 'object' && data !== null ? Object.keys(data) : [];
  if (keys.length === 0 || dice.chance(0.1)) return dice.pick([null, undefined, -1, 1e18, 0.5, '', 'x', [], {}, true]);
  const key = dice.pick(keys);
  const copy = Array.isArray(data) ? [...data] : Object.assign({}, data);
  return Object.assign(copy, { [key]: damageData(dice, Reflect.get(copy, key)) });
}
