/** Does what docs/tutorial.md says, by reading it. */
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../src/protocol/commands.ts';
import { command } from '../cli/harness.ts';
import { scratch, workIn } from '../cli/scratch.ts';

const PAGE = readFileSync('docs/tutorial.md', 'utf8');

/** By the words that lead up to a block. */
const EDITS: Record<string, (file: string, text: string) => void> = {
  'Put this in': (file, text) => writeFileSync(file, text),
  'Add this to the end of': (file, text) => appendFileSync(file, `\n${text}`),
  'You now find this in': (file, text) => expect(readFileSync(file, 'utf8')).toContain(text),
  'Delete this from'(file, text) {
    const parts = readFileSync(file, 'utf8').split(text);
    expect(parts, `${file} has it once`).toHaveLength(2);
    writeFileSync(file, parts.join(''));
  },
};

async function type(session: string): Promise<void> {
  for (const [, line = '', shown = ''] of session.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
    const [program, ...args] = line.split(' ');
    if (program === 'cd') {
      process.chdir(args.join(' '));
      continue;
    }
    expect(program).toBe('masterplan');
    const { stdout, stderr, exitCode } = await command(...args);
    expect(stdout + stderr, line).toBe(shown);
    expect(exitCode, line).toBe(shown.includes(' error: ') ? 1 : 0);
  }
}

test('every step, from an empty folder on, gives what the page shows', async () => {
  workIn(scratch()());
  const steps = [...PAGE.matchAll(/^(.*)\n\n```(\w*)\n([^]*?)^```/gm)];
  expect(steps).toHaveLength(PAGE.split('```').length >> 1);
  for (const [, lead = '', language, text = ''] of steps) {
    const [, words = '', file = ''] = /^(.*) `(.*)`:$/.exec(lead) ?? [];
    if (language === 'console') await type(text);
    else if (EDITS[words]) EDITS[words](file, text);
    else expect.unreachable(`No step is known by the words: ${lead}`);
  }
  expect(steps.at(-1)?.[3]).toMatch(/\$ masterplan test[^]* 0 failed/);
});

test('every name in bold is a command of the window, with its keys', () => {
  const known = Object.values(COMMANDS).flatMap(({ title, keys = [] }) => [
    title,
    ...keys.map((key) => `${title} (${key.replace('Mod', 'Ctrl')})`),
  ]);
  const named = (PAGE.replace(/\s+/g, ' ').match(/\*\*.*?\*\*( \(.*?\))?/g) ?? []).map((bold) =>
    bold.replaceAll('**', ''),
  );
  expect(named).toContain('Run or Continue (F5)');
  expect(named.filter((name) => !known.includes(name))).toEqual([]);
});
