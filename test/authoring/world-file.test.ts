import { expect, test } from 'vitest';
import { Project, refusal } from './project.ts';

const SEED = ['cart', 'box', 'mass'].map((name) => `${name}:(ent 1) |[]\n`).join('') + '!load w.world\n';
const WORLD = 'state\n\tcart.position 1 ; Here.\nsense position\non move [Thing: By:]\n\tadd Thing.position By';

const project = (world = WORLD) => new Project({ 'agent.replicode': SEED, 'w.world': world });

test('an initial value goes in the state, and is sensed', () => {
  const { texts } = project().do(
    { kind: 'initial-value', object: 'cart', attribute: 'position', value: '5' },
    { kind: 'initial-value', object: 'box', attribute: 'mass', value: '2' },
  );
  expect(texts['agent.replicode']).toBe(SEED);
  expect(texts['w.world']).toContain('\tcart.position 5 ; Here.\n\tbox.mass 2\nsense position\n   box.mass\non move');
});

test('an effect joins the rule of its command, in that rule’s names', () => {
  const { texts } = project().do({
    kind: 'effect',
    when: { command: 'move', args: ['cart', 'Step'] },
    conditions: [{ object: 'Other', attribute: 'position', value: '0', negated: true }],
    sets: { object: 'Other', attribute: 'position', value: '(- Position Step)' },
  });
  expect(texts['w.world']).toBe(`${WORLD}
\tif (= Thing cart)
\t   for Other: in (all position)
\t      if (<> Other.position 0)
\t         set Other.position (- Other.position By)
`);
});

test('an empty world can be filled by gestures alone', () => {
  const built = project('').do(
    { kind: 'command', name: 'load', parameters: ['Mass'] },
    { kind: 'initial-value', object: 'box', attribute: 'mass', value: '2' },
  );
  built.do({
    kind: 'effect',
    when: { command: 'load', args: ['More'] },
    sets: { object: 'box', attribute: 'mass', value: '(+ Mass More)' },
  });
  expect(built.texts['w.world']).toBe(
    'state\n   box.mass 2\nsense\n   box.mass\n\non load [More:]\n   set box.mass (+ box.mass More)\n',
  );
  expect(built.text).not.toContain('pgm');
  expect(built.ask('author', { kind: 'delete', target: 'mass' })).toEqual(refusal('mass'));
});
