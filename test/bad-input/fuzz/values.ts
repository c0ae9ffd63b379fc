/** The words that generated Masterplans and worlds share. Most values make sense, so that things happen. Some do not. */
import type { Dice } from './dice.ts';

export const THINGS = 'hand cube ball';
export const ATTRIBUTES = 'position position level holding';
const ODD =
  '0 -1 0.5 1000000 1e30 -1e-30 nil |nb true |[] [] [cube] [[1]] "text" "" 0us 100ms -5ms 0s:200ms:0us GIGASEC MAX_TIME forever cube stdin (vec2 1 2)';
const ODD_VALUES = ODD.match(/\(.*\)|\S+/g)!;

export function value(dice: Dice): string {
  return dice.chance(0.15) ? dice.pick(ODD_VALUES) : String(dice.below(6));
}

export function sum(dice: Dice, operands: readonly string[], depth = 2): string {
  if (depth === 0 || dice.chance(0.4))
    return operands.length > 0 && dice.chance(0.6) ? dice.pick(operands) : value(dice);
  const operand = (): string => sum(dice, operands, depth - 1);
  if (dice.chance(0.1)) return `(${dice.word('ln exp log e10 rnd')} (dis ${operand()} ${operand()}))`;
  return `(${dice.word('+ + + - - * / min max')} ${operand()} ${operand()})`;
}

export function condition(dice: Dice, operands: readonly string[]): string {
  return `(${dice.word('= <> <> < > <= >=')} ${sum(dice, operands, 1)} ${sum(dice, operands, 1)})`;
}
