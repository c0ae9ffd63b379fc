import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };

test.skipIf(process.platform === 'win32')('the file that package.json names as the command runs by itself', () => {
  expect(execFileSync(`./${manifest.bin.masterplan}`, ['--help'], { encoding: 'utf8' })).toContain('serve');
});
