import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { builtCommand } from '../cli/built-command.ts';
import { scratch } from '../cli/scratch.ts';

const EXAMPLE = path.join(import.meta.dirname, '../../resources/examples/design');
// The build plans and simulates in half the time that the sources take here.
const BUILT = builtCommand();
const command = (...args: string[]) => spawnSync(process.execPath, [BUILT, ...args], { encoding: 'utf8' });

/** One layout of the twenty. `npm run bench:design` plays them all. */
function slice(twinPatience: number) {
  const at = scratch();
  cpSync(EXAMPLE, at(), { recursive: true });
  const edit = (file: string, from: RegExp, to: string) =>
    writeFileSync(at(file), readFileSync(at(file), 'utf8').replace(from, to));
  edit('workshop.world', /LAYOUTS 20/, 'LAYOUTS 1');
  edit('design.replicode', /\d+(?=]\s+\["selection")/, String(twinPatience));
  return at;
}

test('it works out the launcher, and with what it has saved builds one elsewhere with no experiment', () => {
  const first = slice(1);
  const learned = first('learned.replicode');
  const { stdout, stderr } = command('run', first(), '--seed', '2', '--models', learned);
  expect(stderr).toBe('');
  expect(Number(/Layout 1 is solved in (\d+)/.exec(stdout)?.[1])).toBeGreaterThan(7);
  expect(stdout).not.toContain('at most half');
  for (const behaviour of ['unimpeded', 'impeded', 'oscillating'])
    expect(readFileSync(learned, 'utf8')).toContain(`"${behaviour}"`);

  // Twelve actions of the twin leave the designer six at most.
  const second = command('test', slice(12)(), '--seed', '4', '--load', learned);
  expect(second, second.stdout).toMatchObject({ status: 0, stderr: '' });
});
