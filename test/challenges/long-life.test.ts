import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { programOf } from '../../src/engine/language/test-support.ts';
import { Seed } from '../../src/engine/reasoning/test-support.ts';
import { createRun } from '../../src/engine/run/create-run.ts';
import { DEFAULT_SETTINGS } from '../../src/engine/settings/settings.ts';

setFlagsFromString('--expose-gc');
const collectGarbage: () => void = runInNewContext('gc');

/** In every frame: a drive that is served, one with no plan, one to avoid something, and a goal that is blocked. */
function restlessAgent(deadline: string) {
  const seed = new Seed()
    .action('raising', { command: 'raise', needs: ['gate arm down'], gives: ['gate arm up'] })
    .action('lowering', { command: 'lower', needs: ['gate arm up'], gives: ['gate arm down'] })
    .action('ringing', { command: 'ring', unless: [['bell rope tied']], gives: ['bell sound loud'] })
    .world(['gate arm down', 'bell rope tied']);
  const raiseWhen = (arm: string, payload: string) => {
    const productions = [
      `(inj [Target:(fact ${payload} At (+ At ${deadline}) 1 1) []])`,
      '(inj [Wanted:(goal Target self nil 1) []])',
      '(inj [(fact Wanted (+ At 10ms) (+ At 10ms) 1 1) [SYNC_ONCE (+ At 10ms) 1 1 primary nil]])',
    ];
    seed.program([`(scene At: [${arm} :] :)`], [], productions, 'world');
  };
  const drives = [
    ['down', 'opened', 'gate arm up'],
    ['up', 'closed', 'gate arm down'],
    [':', 'freed', 'bell rope loose'],
    [':', 'whole', 'not bell rope cut'],
  ] as const;
  for (const [arm, name, target] of drives) {
    seed.drive(name, target, { atMs: [] });
    raiseWhen(arm, name);
  }
  raiseWhen(':', '(mk.val bell sound loud 1)');
  return seed;
}

test.each(['500ms', '1000000s'])('memory stays level in a long life, with deadlines %s ahead', (deadline) => {
  const settings = { ...DEFAULT_SETTINGS, run_time: 1e9, io_device: 'none', debug: true } as const;
  const run = createRun(programOf(restlessAgent(deadline).text), { ...settings, goal_pred_success_resilience: 20 });
  const heapAfter = (seconds: number) => {
    while (run.nowUs < seconds * 1e6) expect(run.advance(10_000)).toBe('running');
    collectGarbage();
    return process.memoryUsage().heapUsed;
  };
  const settled = heapAfter(100);
  expect(heapAfter(400) - settled).toBeLessThan(1_500_000);
});
