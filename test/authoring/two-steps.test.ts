/** Tasks that are built from the empty template with gestures alone. */
import { expect, test } from 'vitest';
import type { Gesture } from '../../src/engine/analysis/authoring/gesture.ts';
import { lint } from '../../src/engine/analysis/lint/lint.ts';
import { NEW_PROJECT_SETTINGS } from '../../src/engine/settings/settings.ts';
import { commandsOf } from '../cli/harness.ts';
import { meetsDrive, Project } from './project.ts';

const door = (value: string) => ({ object: 'door', attribute: 'status', value });
const unlock = { command: 'unlock', args: ['door'] };
const push = { command: 'push', args: ['door'] };

const DOOR: Gesture[] = [
  { kind: 'entity', name: 'door' },
  ...['status', 'locked', 'closed', 'open'].map((name) => ({ kind: 'attribute' as const, name })),
  { kind: 'command', name: 'unlock', parameters: ['Thing'] },
  { kind: 'command', name: 'push', parameters: ['Thing'] },
  { kind: 'initial-value', ...door('locked') },
  { kind: 'effect', when: unlock, sets: door('closed'), conditions: [door('locked')] },
  { kind: 'effect', when: push, sets: door('open'), conditions: [door('closed')] },
  { kind: 'model', name: 'unlocking', cause: unlock, effect: door('closed') },
  { kind: 'model', name: 'pushing', cause: push, effect: door('open') },
  { kind: 'state', name: 'is_locked', members: [door('locked')] },
  { kind: 'state', name: 'is_closed', members: [door('closed')] },
  { kind: 'connect', source: 'is_locked', target: 'unlocking' },
  { kind: 'connect', source: 'is_closed', target: 'pushing' },
  { kind: 'drive', name: 'way_out', goal: door('open') },
];

const at = (object: string, value: string) => ({ object, attribute: 'position', value });
const drive = { command: 'drive', args: ['Robot', 'Step'] };
const lift = { command: 'lift', args: ['Robot', 'Load'] };
const holding = (object: string, value: string) => ({ object, attribute: 'holding', value });

/** With numbers and variables. The states do not use the models' names for those. */
const FETCH: Gesture[] = [
  { kind: 'entity', name: 'robot' },
  { kind: 'entity', name: 'crate' },
  { kind: 'attribute', name: 'shelf' },
  { kind: 'command', name: 'drive', parameters: drive.args },
  { kind: 'command', name: 'lift', parameters: lift.args },
  { kind: 'initial-value', ...at('robot', '2') },
  { kind: 'initial-value', ...holding('robot', '[]') },
  { kind: 'initial-value', object: 'crate', attribute: 'shelf', value: '9' },
  { kind: 'effect', when: drive, sets: at('Robot', '(+ Position Step)') },
  {
    kind: 'effect',
    when: lift,
    sets: holding('Robot', '[Load]'),
    conditions: [at('Robot', 'Place'), { object: 'Load', attribute: 'shelf', value: 'Place' }],
  },
  { kind: 'model', name: 'driving', cause: drive, effect: at('Robot', '(+ Position Step)') },
  { kind: 'model', name: 'lifting', cause: lift, effect: holding('Robot', '[Load]') },
  { kind: 'state', name: 'placed', members: [at('Who', 'Where')] },
  { kind: 'state', name: 'beside', members: [at('Robot', 'Place')] },
  { kind: 'connect', source: 'placed', target: 'driving' },
  { kind: 'connect', source: 'shelf', target: 'beside', object: 'Load', value: 'Place' },
  { kind: 'connect', source: 'beside', target: 'lifting' },
  { kind: 'drive', name: 'fetching', goal: holding('robot', '[crate]') },
];

test.for([
  ['a door is unlocked and pushed open', DOOR, ['(cmd unlock [door])', '(cmd push [door])']],
  ['a robot drives to a crate and lifts it', FETCH, ['(cmd drive [robot 7])', '(cmd lift [robot crate])']],
] as const)('%s', async ([, gestures, commands]) => {
  const project = (await Project.from('empty')).do(...gestures);
  expect(project.findings()).toEqual([]);
  expect(lint(project.analysis.compilation, { openaera: true })).toEqual([]);
  for (const file of Object.keys(project.texts)) project.expectFormatted(file);
  for (const settings of [NEW_PROJECT_SETTINGS, { learning: false }]) {
    const events = project.run({ ...settings, run_time: 800 });
    expect(commandsOf(events).map((each) => each.replace(/^\d+ /, ''))).toEqual(commands);
    expect(meetsDrive(events)).toBe(true);
    expect(events.filter(({ kind }) => kind === 'problem')).toEqual([]);
  }
});

test('an anti-requirement keeps the agent from a command', async () => {
  const project = (await Project.from('empty')).do(
    ...DOOR,
    { kind: 'initial-value', object: 'door', attribute: 'color', value: 'red_box' },
    { kind: 'state', name: 'is_red', members: [{ object: 'door', attribute: 'color', value: 'red_box' }] },
    { kind: 'connect', source: 'is_red', target: 'pushing', as: 'anti-requirement' },
  );
  expect(commandsOf(project.run({ run_time: 800 })).join()).not.toContain('push');
});

test('the effect of a command does not happen unless its conditions hold', async () => {
  const project = (await Project.from('empty')).do(...DOOR, { kind: 'delete', target: 'pushing_works' });
  const events = project.run({ run_time: 500, learning: false });
  expect(commandsOf(events)[0]).toContain('push');
  expect(meetsDrive(events)).toBe(false);
});
