import { expect, test } from 'vitest';
import {
  driveFor,
  focusWith,
  hold,
  IN_PRIMARY,
  Kiln,
  live,
  play,
  see,
  want,
  type Agent,
  type World,
} from './test-support.ts';

/** What the auto-focus passed on, as the things and attributes of the readings. */
function attended({ of }: Agent): string[] {
  const copies = of('injected', 'auto_focus').flatMap(
    ({ fact }) => fact?.payload.match(/(?<=^\(mk.val )\w+ \w+/) ?? [],
  );
  return [...new Set(copies)].toSorted();
}

const readings = (frame: number) => [
  see(frame, 'north heat 5'),
  see(frame, 'north damper open'),
  see(frame, 'south heat 9'),
];

test('only inputs that share a value with a goal get through, its own evidence among them', () => {
  const tape = [want(1, 4, '(mk.val north flame lit 1)'), readings(2), see(3, 'north flame lit')];
  expect(attended(play(tape, { filtered_attention: true }))).toEqual([
    'north damper',
    'north flame',
    'north heat',
    'north kind',
  ]);
  expect(attended(play(tape))).toContain('south heat');
});

test('an auto-focus whose PASS flag is false filters without the setting', () => {
  const tape = [want(1, 4, '(mk.val north flame lit 1)'), readings(2)];
  const { of } = play(tape, { ...focusWith('false true true true'), frames: 3 });
  const passedOn = of('injected').filter(
    ({ atUs, text, from }) => atUs === 200_000 && from?.length === 1 && text.includes('heat'),
  );
  expect(passedOn.map(({ fact }) => fact?.payload)).toEqual(['(mk.val north heat 5)']);
});

test('a prediction draws attention to what it names', () => {
  const source = `(mdl [] [(fact (mk.val north heat 5 :) T0: T1: : :) (fact (mk.val south heat 9 :) T2: T3: : :)]
    [T2:(+ T0 100ms) T3:(+ T1 100ms)] |[] [stdin] 0 1 1 1 1) ${IN_PRIMARY}`;
  const tape = [want(1, 4, '(mk.val north flame lit 1)'), readings(2), see(3, 'south damper shut')];
  expect(attended(play(tape, { filtered_attention: true, source }))).toContain('south damper');
  expect(attended(play(tape, { filtered_attention: true }))).not.toContain('south damper');
});

test('attention ends with the goal', () => {
  const tape = [want(1, 2, '(mk.val north flame lit 1)'), readings(8)];
  expect(attended(play(tape, { filtered_attention: true }))).toEqual(['north kind']);
});

test('a goal admits what was refused earlier in its frame, but not before that', () => {
  const tape = [see(1, 'north damper open'), see(3, 'north heat 5'), want(3, 4, '(mk.val north flame lit 1)')];
  expect(attended(play(tape, { filtered_attention: true }))).toEqual(['north heat', 'north kind']);
});

test('the agent still learns from babbling and follows a plan of several steps, blind to the rest', () => {
  const kiln = new Kiln(
    100,
    (heat) => heat + 10,
    (frame) => [3, 8, 5, 11][frame - 1],
  );
  const world: World = {
    tick(frame, senses) {
      kiln.tick(frame, senses);
      senses.see('south', 'heat', 1000.5 + frame * frame);
    },
    obey: (command, args) => kiln.obey(command, args),
  };
  const agent = live(world, { filtered_attention: true, linear_guards: true, ...driveFor('north heat 180', 10, 16) });
  expect(kiln.heat).toBe(180);
  expect(agent.commands).toHaveLength(4 + 4);
  expect(attended(agent)).toEqual(['north heat', 'north kind']);
});

test('a plan draws attention to another thing that one of its steps depends on', () => {
  const state = { damper: 'shut', flame: 'dark' };
  const world: World = {
    tick(_, senses) {
      senses.see('south', 'damper', state.damper);
      senses.see('north', 'flame', state.flame);
      senses.see('pit', 'heat', 3);
    },
    obey(command) {
      if (command === 'press') state.damper = 'open';
      else if (state.damper === 'open') state.flame = 'lit';
    },
  };
  const step = (name: string, condition: string, command: string, effect: string) => `
    ${name}_ready:(cst [] [(fact (mk.val ${condition} :) T0: T1: : :)] |[] |[] [stdin] 1) ${IN_PRIMARY}
    ${name}:(mdl [(ti T0: T1:)] [(fact (cmd ${command} :) C0: C1: : :) (fact (mk.val ${effect} :) T2: T3: : :)]
      [T2:(+ T0 100ms) T3:(+ T1 100ms)] [T0:(- T2 100ms) T1:(- T3 100ms) C0:(- T2 80ms) C1:(- T3 100ms)]
      [stdin] 1 1 1 1 1) ${IN_PRIMARY}
    (mdl [] [(fact (icst ${name}_ready [] [] : :) T0: T1: : :) (fact (imdl ${name} [(ti T0: T1:)] [T2: T3:] : :) T0: T1: : :)]
      |[] |[] [stdin] 1 1 1 1 1) ${IN_PRIMARY}\n`;
  const drive = driveFor('north flame lit', 2, 6);
  const source =
    step('opening', 'south damper shut', 'press [south]', 'south damper open') +
    step('lighting', 'south damper open', 'light [north]', 'north flame lit') +
    drive.source;
  const agent = live(world, { ...drive, source, filtered_attention: true });
  expect(state.flame).toBe('lit');
  expect(attended(agent)).not.toContain('pit heat');
});

test('a held reading is passed on in every frame, until another value takes its place', () => {
  const lasting = (frame: number, reading: string) => hold(frame, reading).replace('1 stdin', 'forever stdin');
  const { of } = play([lasting(1, 'north heat 5'), lasting(4, 'north heat 9')], { frames: 7 });
  const framesOf = (reading: string) =>
    of('injected', 'auto_focus').flatMap(({ atUs, text }) => (text.includes(reading) ? atUs / 100_000 : []));
  expect(new Set(framesOf('heat 5'))).toEqual(new Set([1, 2, 3]));
  expect(new Set(framesOf('heat 9'))).toEqual(new Set([4, 5, 6, 7]));
});
