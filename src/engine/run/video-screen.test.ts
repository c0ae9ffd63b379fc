import { expect, test } from 'vitest';
import { loadParts } from './parts.ts';
import { programOf } from '../language/test-support.ts';
import { runText } from './test-support.ts';

const NAMES = ['eye', 'fovea_pattern', ...['0', '258', '147', '58', '5', '3'].map((dots) => `pattern${dots}`)];
const COMMANDS = [
  'ready ["pong" eye]',
  'move [eye 1.9 0]',
  'move [eye -1 1]',
  'move [eye 7 4]',
  'move [hand 1 1]',
  'move [eye -1 -1]',
  'move [eye 100 -100]',
];
const SOURCE = [
  ...NAMES.map((name) => `${name}:(ent 1) [[SYNC_ONCE now 0 forever root nil]]`),
  ...COMMANDS.map(
    (command, frame) => `p${frame}:(pgm [] [] [] [(cmd ${command} 1)] 1) |[]
(ipgm p${frame} [] RUN_ONCE ${100 * frame + 50}ms VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever stdin nil 1]]`,
  ),
].join('\n');

test('the eye reports the dots under it, and stops at the edge', async () => {
  const settings = { io_device: 'video_screen', run_time: 750 } as const;
  await loadParts(programOf(SOURCE), settings);
  const { of, commands } = runText(SOURCE, settings);
  const seen = of('injected').flatMap(
    ({ fact, by }) => (by === undefined && /fovea_pattern pattern(\d+)/.exec(fact?.payload ?? '')?.[1]) || [],
  );
  expect(seen).toEqual(['258', '147', '58', '5', '5', '3', '0']);
  expect(commands.at(-1)).toBe('650 (cmd move [eye 53 -8])');
  expect(of('command-refused').map(({ command }) => command)).toEqual(['(cmd move [hand 1 1])']);
  expect(of('world').findLast(({ attribute }) => attribute === 'position')).toMatchObject({
    thing: 'eye',
    value: [62, 1],
  });
});
