import { expect, test } from 'vitest';
import { definitionSnippets, fillSnippet } from '../../src/engine/analysis/editor/snippets.ts';
import { at } from '../../src/engine/analysis/editor/test-support.ts';
import type { Device } from '../../src/engine/executive/device.ts';
import { runText } from '../../src/engine/run/test-support.ts';

/** Each line is the name of a snippet, and what is typed at its places. */
function written(lines: readonly string[]): string {
  const bodies = new Map(definitionSnippets().map((each) => [each.label, each.details().snippet!]));
  return lines
    .map((line) => line.split(' '))
    .map(([name, ...answers]) => fillSnippet(bodies.get(name!)!, answers))
    .join('\n');
}

const DOOR = [
  'entity door',
  ...['latch', 'locked', 'shut', 'ajar'].map((name) => `attribute ${name}`),
  'reading at_first door latch locked',
  'command-model unlocking latch locked release shut',
  'command-model opening latch shut move ajar',
  'drive way_out door latch ajar',
];
const STAND_INS = ['effect release latch shut', 'effect move latch ajar'];

test('an agent made of snippets alone takes two steps to its goal, and lint finds nothing', () => {
  const text = written([...DOOR, ...STAND_INS, 'program watch door latch']);
  const { commands, of, probes } = runText(text, { run_time: 600 });
  expect(commands.map((command) => command.replace(/^\d+ /, ''))).toEqual([
    '(cmd release [door])',
    '(cmd move [door])',
  ]);
  expect(probes.at(-1)).toMatch(/Seen: ajar/);
  expect(
    new Set(
      of('outcome')
        .filter((each) => each.of === 'drive')
        .map(({ success }) => success),
    ),
  ).toEqual(new Set([true]));
  expect(
    at(text)[0]
      .findings()
      .map(({ message }) => message),
  ).toEqual([]);
});

test('an ejector hands the chosen command to the device', () => {
  const device = (): Device => ({ tick: () => undefined, eject: (command) => command });
  const text = written([...DOOR, 'ejector release', 'ejector move']);
  expect(runText(text, { run_time: 100 }, undefined, { device }).commands).toEqual([
    expect.stringContaining('(cmd release [door])'),
  ]);
  expect(
    at(text)[0]
      .findings()
      .map(({ message }) => message),
  ).toEqual([]);
});

test('the state and the group compile', () => {
  expect(at(written(['attribute', 'state', 'group']))[0].compilation.diagnostics).toEqual([]);
});
