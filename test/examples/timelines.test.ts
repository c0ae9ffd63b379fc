import { expect, test } from 'vitest';
import { command, commandsOf, eventsOf } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';
import { briefCopyOf, folderOf } from './catalogue.ts';
import { readFileSync, writeFileSync } from 'node:fs';

test('Nexi beats Solo, which has as many weights, and once loaded it plays at once', async () => {
  const file = scratch()('learned.replicode');
  const { exitCode, stdout } = await command('test', folderOf('timelines'), '--seed', '2', '--models', file);
  expect({ exitCode, stdout }).toEqual({ exitCode: 0, stdout: expect.stringContaining('2 passed') });

  const at = briefCopyOf('timelines');
  writeFileSync(at('farm.world'), readFileSync(at('farm.world'), 'utf8').replace(/LESSONS \d+/, 'LESSONS 0'));
  const events = eventsOf((await command('run', at(), '--load', file, '--json')).stdout);
  expect(commandsOf(events)).toContain('120 (cmd go [nexi person])');
  const won = events.filter(
    (event) => event.kind === 'outcome' && event.success && event.fact.payload === 'nexi_praised',
  );
  expect(won.length).toBeGreaterThanOrEqual(5);

  const [nexi, solo] = events.flatMap((event) =>
    event.kind === 'pictured'
      ? [[...JSON.stringify(event.picture).matchAll(/"weights":(\d+)/g)].map(([, count]) => Number(count))]
      : [],
  );
  expect(solo).toEqual([nexi![0]! + nexi![1]!]);
});
