/** The arguments of a connection, where the two ends name their variables differently. */
import { expect, test } from 'vitest';
import type { Gesture } from '../../src/engine/analysis/authoring/gesture.ts';
import { commandsOf } from '../cli/harness.ts';
import { meetsDrive, Project, refusal } from './project.ts';

const fact = (words: string) => {
  const [object, attribute, value] = words.split(' ') as [string, string, string];
  return { object, attribute, value };
};
const state = (name: string, ...facts: string[]): Gesture => ({ kind: 'state', name, members: facts.map(fact) });
const warmer = (object: string) => ({ object, attribute: 'temperature', value: '(+ Temperature Amount)' });

async function kettle(): Promise<Project> {
  return (await Project.from('empty')).do(
    ...['kettle', 'lamp'].map((name): Gesture => ({ kind: 'entity', name })),
    ...['temperature', 'lid', 'open', 'closed', 'glow', 'dim'].map((name): Gesture => ({ kind: 'attribute', name })),
    ...['kettle temperature 20', 'kettle lid open', 'lamp glow dim'].map((words): Gesture => ({
      kind: 'initial-value',
      ...fact(words),
    })),
    { kind: 'command', name: 'shut', parameters: ['Thing'] },
    { kind: 'command', name: 'heat', parameters: ['Thing', 'Amount'] },
    { kind: 'effect', when: { command: 'shut', args: ['kettle'] }, sets: fact('kettle lid closed') },
    {
      kind: 'effect',
      when: { command: 'heat', args: ['kettle', 'Amount'] },
      sets: warmer('kettle'),
      conditions: [fact('kettle lid closed')],
    },
    { kind: 'model', name: 'shutting', cause: { command: 'shut', args: ['Thing'] }, effect: fact('Thing lid closed') },
    { kind: 'model', name: 'heating', cause: { command: 'heat', args: ['Thing', 'Amount'] }, effect: warmer('Thing') },
    state('is_open', 'Pot lid open'),
    state('warmth', 'Pot temperature Degrees'),
    { kind: 'connect', source: 'warmth', target: 'heating' },
    { kind: 'connect', source: 'is_open', target: 'shutting' },
  );
}

test('an anti-requirement on another attribute of the same thing makes a plan of two steps', async () => {
  const project = (await kettle()).do(
    { kind: 'connect', source: 'is_open', target: 'heating', as: 'anti-requirement' },
    { kind: 'drive', name: 'tea', goal: fact('kettle temperature 90') },
  );
  expect(project.source('heating_fails')).toContain('(imdl heating [Temperature: (ti T0: T1:)] [Pot: Amount:');
  const events = project.run({ run_time: 500, learning: false });
  expect(commandsOf(events).slice(0, 2)).toEqual([expect.stringContaining('shut'), expect.stringContaining('heat')]);
  expect(meetsDrive(events)).toBe(true);
});

test('a state about another kind of thing gives the model nothing', async () => {
  const project = (await kettle()).do(state('is_dim', 'Light glow Glow'), {
    kind: 'connect',
    source: 'is_dim',
    target: 'heating',
    as: 'anti-requirement',
  });
  expect(project.source('heating_fails')).toContain('(imdl heating [Temperature: (ti T0: T1:)] [Thing: Amount:');
});

test('a thing is not given for a quantity', async () => {
  const project = (await kettle()).do(state('is_dim', 'Light glow dim'));
  for (const source of ['is_open', 'is_dim'])
    expect(project.ask('author', { kind: 'connect', source, target: 'heating' })).toEqual(
      refusal('needs a value for "Temperature"'),
    );
});

test('the new condition of a requirement stays tied to its model', async () => {
  const project = (await kettle()).do(state('ready', 'Vessel lid closed', 'Vessel temperature Heat'), {
    kind: 'connect',
    source: 'ready',
    target: 'heating_works',
  });
  expect(project.source('heating_works')).toContain('(icst ready [] [Pot: Degrees:] : :)');
  expect(project.source('heating_works')).toContain('[Degrees: (ti T0: T1:)] [Pot: Amount:');
});

test('a model that reuses another in place of the first keeps its times', async () => {
  const project = (await kettle()).do(
    { kind: 'duplicate', target: 'heating', name: 'boiling' },
    { kind: 'connect', source: 'heating', target: 'shutting' },
  );
  const before = project.source('shutting');
  project.do({ kind: 'connect', source: 'boiling', target: 'shutting' });
  expect(project.source('shutting')).toBe(before.replace('heating', 'boiling'));
});
