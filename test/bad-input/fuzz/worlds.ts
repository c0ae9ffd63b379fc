import type { Dice } from './dice.ts';
import { ATTRIBUTES, condition, sum, THINGS, value } from './values.ts';

const indented = (lines: readonly string[]): string[] => lines.map((line) => `   ${line}`);

/** A world file for the commands `push` and `grab`. */
export function generateWorld(dice: Dice): string {
  const place = (): string => `${dice.word(THINGS)}.${dice.word(ATTRIBUTES)}`;
  const amount = (known: readonly string[]): string => {
    const any = (): string => sum(dice, [...known, place()]);
    if (dice.chance(0.7)) return any();
    return dice.either(
      () => `(${dice.word('abs sign floor round sqrt sin count first rest pick shuffle chance not')} ${any()})`,
      () => `(${dice.word('rem roll uniform normal range nth has with without and or')} ${any()} ${any()})`,
      () => `(${dice.word('clamp if')} ${any()} ${any()} ${any()})`,
    );
  };
  const block = (known: readonly string[], depth: number): string[] =>
    indented(dice.some(1, 2, () => statement(known, depth)).flat());
  const statement = (known: readonly string[], depth: number): string[] => {
    if (depth === 0 || dice.chance(0.6)) return [`${dice.word('set set add')} ${place()} ${amount(known)}`];
    const set = dice.either(
      () => `(all ${dice.word(ATTRIBUTES)})`,
      () => `(range 0 ${value(dice)})`,
      () => amount(known),
    );
    return dice.either(
      () => [`if ${condition(dice, [...known, place()])}`, ...block(known, depth - 1), 'else', ...block(known, 0)],
      () => [`for Each${depth}: in ${set}`, ...block([...known, `Each${depth}`], depth - 1)],
      () => [`after ${dice.word('0ms 50ms 100ms 300ms')}`, ...block(known, depth - 1)],
      () => [`unset ${place()}`],
      () => [`suggest push [hand ${amount(known)}]`],
      () => [`print ${amount(known)}`],
    );
  };
  const places = THINGS.split(' ').flatMap((thing) =>
    ['position', 'level', 'holding'].map((name) => `${thing}.${name}`),
  );
  return [
    'state',
    ...indented(places.map((each) => `${each} ${value(dice)}`)),
    'sense',
    ...indented([
      'position',
      ...dice.some(0, 3, () => `${place()} ${dice.pick(['', 'noise 0.1', 'delay 200ms', 'held'])}`),
    ]),
    'on push [Who: By:]',
    ...indented([...dice.some(0, 1, () => `need ${condition(dice, ['By', place()])}`), 'add Who.position By']),
    ...dice.some(0, 1, () => block(['By'], 2)).flat(),
    'on grab [Who:]',
    ...block(['Who'], 2),
    ...dice
      .some(0, 2, () => [dice.pick(['every frame', 'every 30ms', 'every 400ms', 'at 500ms']), ...block([], 2)])
      .flat(),
    '',
  ].join('\n');
}
