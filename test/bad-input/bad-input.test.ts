/** No input may crash the command. Each stored case holds one mistake; expected.json gives its exit code and line. */
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { command } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';
import expected from './cases/expected.json' with { type: 'json' };

const FOLDER = path.join(import.meta.dirname, 'cases');
const MEGABYTES_50 = 50_000_000;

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
  const marker = (value: string) => `kiln:(ent 1) |[]\nheat:(ont 1) |[]\n(mk.val kiln heat ${value} 1) |[]\n`;

  async function run(source: string | Uint8Array) {
    const at = scratch({ 'seed.replicode': source, 'classes.replicode': readFileSync(`${FOLDER}/classes.replicode`) });
    const result = await command('run', at('seed.replicode'), '--dump', at('dump.txt'));
    return { ...result, ...firstError(result.stderr), dump: () => readFileSync(at('dump.txt'), 'utf8') };
  }

  test('a set nested 100,000 deep meets the nesting limit', async () => {
    const result = await run(marker('['.repeat(100_000) + ']'.repeat(100_000)));
    expect(result).toMatchObject({ exitCode: 1, line: 3, message: expect.stringMatching(/nest.*limit|limit.*nest/i) });
  });

  test('a comment of 50 MB runs, or meets a size limit', async () => {
    const { exitCode, message } = await run(`; ${'x'.repeat(MEGABYTES_50)}\n`);
    expect(exitCode === 0 ? 'ran' : message).toMatch(/^ran$|limit/);
  });

  test('a string of 50 MB is kept whole, or meets a size limit', async () => {
    const text = `"${'x'.repeat(MEGABYTES_50)}"`;
    const { exitCode, message, dump } = await run(marker(text));
    expect(exitCode === 0 ? `whole: ${dump().includes(text)}` : message).toMatch(/^whole: true$|limit/);
  });

  test('a set of 25 million numbers meets a size limit', async () => {
    const result = await run(marker(`[${'1 '.repeat(MEGABYTES_50 / 2)}]`));
    expect(result).toMatchObject({ exitCode: 1, message: expect.stringContaining('limit') });
  });

  test('an empty file runs to its end', async () => {
    expect(await run('')).toMatchObject({ exitCode: 0, stderr: '' });
  });

  const noise = (seed: number) =>
    createHash('shake256', { outputLength: 2 ** 16 })
      .update(`${seed}`)
      .digest();
  const binaries = [1, 2, 3, 4, 5].map((seed) => ({ name: `random bytes (${seed})`, bytes: noise(seed) }));

  test.for([...binaries, { name: 'zero bytes', bytes: Buffer.alloc(2 ** 16) }])(
    '64 KB of $name give a located error in printable text',
    async ({ bytes }) => {
      const { exitCode, file, stderr } = await run(bytes);
      expect({ exitCode, file }).toEqual({ exitCode: 1, file: expect.stringMatching(/seed\.replicode$/) });
      expect(stderr.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
    },
  );

  test('forty macros that each double the last meet the expansion limit, at the use', async () => {
    const doubling = Array.from({ length: 40 }, (_, i) => `!def M${i + 1} [M${i} M${i}]\n`);
    const result = await run(`!def M0 1\n${doubling.join('')}${marker('M40')}`);
    expect(result).toMatchObject({
      exitCode: 1,
      line: 44,
      message: expect.stringMatching(/expan.*limit|limit.*expan/i),
    });
  });
});
