import { expect, test } from 'vitest';
import { measure, probesOf, summarise } from '../../bench/measure.ts';
import { KINDS } from '../../bench/workloads/kinds.ts';
import { writeWorkload } from '../../bench/workloads/write-workload.ts';
import { command } from './harness.ts';
import { scratch } from './scratch.ts';

test.for(['programs', 'models', 'entities', 'plan', 'learn', 'soak', 'compile'] as const)(
  'the small %s workload is right',
  async (kind) => {
    const at = scratch();
    const probes = writeWorkload(at(), kind, KINDS[kind].small, 1);
    const { exitCode, stdout, stderr } = await command('run', at('settings.xml'));
    expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: '' });
    expect(probesOf(stdout)).toEqual(probes.toSorted());
  },
);

test('a run with wrong probes gives the benchmark no time', () => {
  const printing = (text: string) =>
    measure({
      command: [process.execPath, '-p', JSON.stringify(text)],
      folder: '.',
      probes: ['a'],
      timeoutSeconds: 30,
    });
  const [right, twice] = [printing('0s:1ms:0us: a'), printing('0s:1ms:0us: a\n0s:2ms:0us: a')];
  expect(right).toHaveProperty('seconds');
  expect(summarise([right, twice])).toEqual({ failure: 'wrong probes' });
  expect(summarise([{ seconds: 9 }, { seconds: 1 }, { seconds: 2 }])).toEqual({ seconds: 2 });
});

test('nor does one that exits with 0, but without the file that it was to write', () => {
  const running = (code: string) =>
    measure({ command: [process.execPath, '-e', code], folder: scratch()(), writes: 'dump.txt', timeoutSeconds: 30 });
  expect(running('fs.writeFileSync("dump.txt", "")')).toHaveProperty('seconds');
  expect(running('0')).toEqual({ failure: 'no dump.txt' });
});
