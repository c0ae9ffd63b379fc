/** Aiming, with written models: a stone is thrown, and a cart that moves at most 3 in a frame must be under it. */
import { expect, test } from 'vitest';
import { lint } from '../../src/engine/analysis/lint/lint.ts';
import { compile } from '../../src/engine/language/compile.ts';
import { memoryLoader } from '../../src/engine/language/loader.ts';
import { createRun } from '../../src/engine/run/create-run.ts';
import { loadParts } from '../../src/engine/run/parts.ts';
import { DEFAULT_SETTINGS } from '../../src/engine/settings/settings.ts';

const IN_PRIMARY = '[[SYNC_ONCE now 0 forever primary nil 1]]';
const RATED = `[stdin] 1 1 1 1 1) ${IN_PRIMARY}`;
const LATER = 'T2:(+ T0 100ms) T3:(+ T1 100ms)';
const EARLIER = 'T0:(- T2 100ms) T1:(- T3 100ms)';

function drift(attribute: string, step: number): string {
  return `(mdl [] [(fact (mk.val stone ${attribute} V: :) T0: T1: : :) (fact (mk.val stone ${attribute} W: :) T2: T3: : :)]
    [W:(+ V ${step}) ${LATER}] |[] ${RATED}`;
}

const SEED = `!dfn (roll :)
${['stone', 'cart', 'wish'].map((name) => `${name}:(ent 1) [[SYNC_ONCE now 0 forever root nil]]`).join('\n')}
${['place', 'altitude', 'caught'].map((name) => `${name}:(ont 1) [[SYNC_ONCE now 0 forever root nil]]`).join('\n')}
${drift('place', 2)}
${drift('altitude', -1)}
scene:(cst [] [(fact (mk.val stone place S: :) T0: T1: : :) (fact (mk.val stone altitude A: :) T0: T1: : :)
  (fact (mk.val cart place C: :) T0: T1: : :)] |[] |[] [stdin] 1) ${IN_PRIMARY}
catching:(mdl [] [(fact (icst scene [] [S: A: C:] : :) T0: T1: : :) (fact (mk.val stone caught true :) T2: T3: : :)]
  [(= A 0) (= C S) ${LATER}] [C:(id S) ${EARLIER}] ${RATED}
rolling:(mdl [C: (ti T0: T1:)] [(fact (cmd roll [By:] :) C0: C1: : :) (fact (mk.val cart place D: :) T2: T3: : :)]
  [D:(+ C By) ${LATER}] [By:(max -3 (min 3 (- D C))) C0:(- T2 80ms) C1:(- T3 100ms) ${EARLIER}] ${RATED}
(mdl [] [(fact (mk.val cart place C: :) T0: T1: : :) (fact (imdl rolling [C: (ti T0: T1:)] [: : : :] : :) T0: T1: : :)]
  |[] |[] ${RATED}
(mdl [] [(fact (mk.val stone caught true 1) T0: T1: 1 1) (fact wish T0: T1: : :)] |[] |[] ${RATED}
wishing:(pgm [] [(ptn (fact (mk.val cart place : :) T: ::) [])] |[]
  [(inj [(fact (goal (fact wish T (+ T 1s) 1 1) self nil 1) Soon:(+ T 10ms) Soon 1 1) [SYNC_ONCE Soon 1 1 primary nil]])] 1) |[]
(ipgm wishing [] RUN_ALWAYS 0us VOLATILE SILENT 1) ${IN_PRIMARY}
`;

async function throwStone(cartPlace: number, aiming: boolean): Promise<string[]> {
  const world = `state\n  stone.place 0  stone.altitude 5  stone.caught false  cart.place ${cartPlace}
sense place altitude caught
on roll [By:]\n  add cart.place (clamp By -3 3)
every frame\n  if (= stone.altitude 0) (= cart.place stone.place)\n    set stone.caught true\n    print "caught"
  add stone.place 2\n  add stone.altitude -1\n`;
  const loader = memoryLoader({ seed: SEED, 'yard.world': world });
  const { program, diagnostics } = compile({ seed: 'seed', load: ['yard.world'], loader });
  expect(diagnostics).toEqual([]);
  const settings = { ...DEFAULT_SETTINGS, run_time: 650, learning: false, chained_predictions: false, aiming };
  await loadParts(program!, settings);
  const story: string[] = [];
  createRun(program!, settings, {
    onEvent(event) {
      if (event.kind === 'command') story.push(event.fact.payload);
      if (event.kind === 'probe') story.push(event.text);
    },
  }).advance(Infinity);
  return story;
}

test('the cart goes to where the stone will land, as fast as it can, and waits there', async () => {
  expect(await throwStone(18, true)).toEqual(['(cmd roll [-3])', '(cmd roll [-3])', '(cmd roll [-2])', 'caught']);
});

test('it does not chase a stone that it cannot reach', async () => {
  expect(await throwStone(26, true)).toEqual([]);
});

test('without aiming no goal says where to go', async () => {
  expect(await throwStone(18, false)).toEqual([]);
});

test('lint says so, and only then', () => {
  const compilation = compile({ seed: 'seed', loader: memoryLoader({ seed: SEED }) });
  const codesWith = (aiming: boolean): string[] =>
    lint(compilation, { settings: { ...DEFAULT_SETTINGS, aiming } }).map(({ code }) => code);
  expect(codesWith(false)).toContain('guard-reads-unassigned');
  expect(codesWith(true)).not.toContain('guard-reads-unassigned');
});
