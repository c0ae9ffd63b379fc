/** No input may crash the command. Each stored case holds one mistake; expected.json gives its exit code and line. */
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { command } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';
import expected from './cases/expected.json' with { type: 'json' };
import { GENERATED_CASES } from './generated-cases.ts';

const FOLDER = path.join(import.meta.dirname, 'cases');

/** What the first error or the warnings must say, beyond their place. */
const MESSAGES: Record<string, readonly RegExp[]> = {
  'divide-by-zero.replicode': [/:13:\d+: warning: .*zero/, /:21:\d+: warning: .*zero/],
  'loads-itself.replicode': [/loads-itself\.replicode:\d+:\d+: warning: /],
  'triggers-itself.replicode': [/:\d+:\d+: warning: .*\bagain\b/],
  'triggers-itself-twice.replicode': [/:\d+:\d+: error: .*\bagain\b/],
  'unknown-name.replicode': [/: error: .*klin/],
};

function firstError(stderr: string) {
  const [, file, line, message] = /^(.+?):(\d+):\d+: error: (.+)$/m.exec(stderr) ?? [];
  return { file, line: Number(line), message };
}

describe('stored cases', () => {
  test('each has an expectation', () => {
    const stored = readdirSync(FOLDER).filter((name) => name.endsWith('.replicode') && name !== 'classes.replicode');
    expect(Object.keys(expected).toSorted()).toEqual(stored.toSorted());
  });

  test.for(Object.entries(expected))('%s', async ([name, { exit, line }]) => {
    const file = path.join(FOLDER, name);
    const { exitCode, stdout, stderr } = await command('run', file, '--for', '1s');
    expect(exitCode, stderr).toBe(exit);
    expect(stdout).toBe('');
    if (line !== null) expect(firstError(stderr)).toMatchObject({ file, line });
    for (const message of MESSAGES[name] ?? []) expect(stderr).toMatch(message);
  });
});

describe('generated cases', { timeout: 120_000 }, () => {
  test.for(GENERATED_CASES)('$name', async ({ source, error, line }) => {
    const at = scratch({
      'seed.replicode': source(),
      'classes.replicode': readFileSync(`${FOLDER}/classes.replicode`),
    });
    const { exitCode, stderr } = await command('run', at('seed.replicode'));
    if (error === undefined) return expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: '' });
    expect({ exitCode, ...firstError(stderr) }).toEqual({
      exitCode: 1,
      file: at('seed.replicode'),
      line: line ?? expect.any(Number),
      message: expect.stringMatching(error),
    });
    expect(stderr.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  });
});

describe('past a limit', () => {
  const numbered = (count: number, piece: (i: number) => string) =>
    Array.from({ length: count }, (_, i) => piece(i)).join('');

  test.for([
    ['masterplan.json', '['.repeat(100_000), /:1:101: error: .*nesting limit/],
    ['masterplan.json', ' '.repeat(1_000_001), /:1:1: error: .*size limit/],
    ['masterplan.json', `{"seed": "a"${numbered(5000, (i) => `,\r"s${i}": 1`)}}`, /:102:1: error: .*report limit/],
    ['settings.xml', '<a>'.repeat(100_000), /:1:3001: error: .*size limit/],
    ['settings.xml', `<AERAConfiguration${numbered(5000, (i) => `\ns${i}="1"`)}/>`, /:102:1: warning: .*report limit/],
    ['seed.replicode', '; expect nothing\n'.repeat(5000), /:101:10: error: .*report limit/],
  ] as const)('%s gets a short, located refusal (%#)', async ([name, text, message]) => {
    const { exitCode, stderr } = await command('test', scratch({ [name]: text })(name));
    expect(exitCode).not.toBe(0);
    expect(stderr).toMatch(message);
    expect(stderr.split('\n').length).toBeLessThan(110);
  });
});
