import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { command } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';
import { recordTarget } from '../recordings/support.ts';

const FERRY = 'resources/examples/ferry';
const CRANE = 'resources/examples/crane';

async function headline(...args: string[]): Promise<string> {
  const { exitCode, stdout, stderr } = await command('explain', ...args);
  expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: '' });
  return stdout.split(/ {2}|\n/)[0]!;
}

test.each([
  [['sail'], '[60 ms] act carried out sail(ferry, mainland).'],
  [['sail', '--at', '300ms'], '[260 ms] act carried out sail(ferry, cape).'],
  [['sail ferry island'], '[460 ms] act carried out sail(ferry, island).'],
  [['delivery'], '[60 ms] van_delivered chose sail(ferry, mainland), to begin a plan for van’s location to be island.'],
  [['delivery', '--at', '0s:610ms:0us'], '[610 ms] The drive delivery was met.'],
  [['embarking'], '[160 ms] embarking raised a goal for embark(ferry, van) to be done by 200 ms.'],
  [['alongside'], '[100 ms] alongside(mainland, van) held from 100 ms to 200 ms.'],
  [['announce_delivery'], '[610 ms] announce_delivery fired.'],
  [['ferry berth'], '[0 ms] sense reported that ferry’s berth is yard from 0 ms to 100 ms.'],
  [['ferry berth', '--at', '350ms'], '[300 ms] sense reported that ferry’s berth is cape from 300 ms to 400 ms.'],
])('--why %j', async (args, expected) => {
  expect(await headline(FERRY, '--why', ...args)).toBe(expected);
});

test('the tree says why another plan lost, at the line of the model that stopped it', async () => {
  const { stdout } = await command('explain', FERRY, '--why', 'sail', '--at', '300ms');
  const [, file = '', line] = /sailing_grounds blocks sailing\(inlet, island\)\. {2}(\S+):(\d+):1\n/.exec(stdout) ?? [];
  expect(file).toBe(path.join(FERRY, 'ferry.replicode'));
  expect(readFileSync(file, 'utf8').split('\n')[Number(line) - 1]).toMatch(/^sailing_grounds:/);
});

test('--json gives the steps, with plain locations', async () => {
  const { subject, steps } = JSON.parse((await command('explain', FERRY, '--why', 'embark', '--json')).stdout);
  expect(steps.at(-1)).toMatchObject({ key: subject, kind: 'command', atUs: 160_000, actor: { name: 'act' } });
  expect(Object.keys(steps.at(-1).location)).toEqual(['file', 'line', 'column']);
});

test('a command that a learned model chose leads to the evidence for that model', async () => {
  const { steps } = JSON.parse((await command('explain', CRANE, '--why', 'hoist', '--at', '1s', '--json')).stdout);
  const lesson = steps.find(({ sentence }: { sentence: string }) =>
    /^hoist_changes_height\w+ was learned from a change/.test(sentence),
  );
  expect(await headline(CRANE, '--why', lesson.actor.name)).toContain(lesson.sentence);
  expect(lesson.causes.length + lesson.more).toBeGreaterThan(1);
});

test('the run stops at the moment that is asked about', async () => {
  expect(await headline(FERRY, '--why', 'embark', '--for', '100h')).toContain('embark(ferry, van)');
});

test('a recording gives the answer that its run does, and --dump is written as run writes it', async () => {
  const at = scratch();
  const target = path.resolve(FERRY);
  recordTarget(target, at('ferry.mprun'));
  const fresh = await command('explain', target, '--why', 'disembark', '--dump', at('objects.txt'));
  expect((await command('explain', at('ferry.mprun'), '--why', 'disembark')).stdout).toBe(fresh.stdout);
  expect(existsSync(at('objects.txt'))).toBe(true);
  expect(await command('explain', at('ferry.mprun'), '--for', '2s')).toMatchObject({ exitCode: 2, stdout: '' });
});

test.each([
  [['--why', 'sailng'], 'Did you mean "sailing"?'],
  [['--why', 'ferry birth'], 'Did you mean "berth"?'],
  [['--why', 'sailing_work'], 'Did you mean "sailing_works"?'],
  [['--why', 'zzz'], '"van_delivered"'],
  [['--why', ''], 'Nothing is named ""'],
  [['--why', 'sail', '--why-not', 'sail'], 'cannot be used with'],
  [['--at', 'soon'], 'as in 360ms'],
  [['--at', '1h'], 'Make it longer with --for.'],
])('%j is wrong usage', async (args, message) => {
  const { exitCode, stdout, stderr } = await command('explain', FERRY, ...args);
  expect({ exitCode, stdout }).toEqual({ exitCode: 2, stdout: '' });
  expect(stderr).toContain(message);
});

test('a Masterplan with errors is not explained', async () => {
  const at = scratch({ 'seed.replicode': '(mk.val nobody knows 1 1) |[]\n' });
  expect(await command('explain', at('seed.replicode'))).toMatchObject({ exitCode: 1, stdout: '' });
});

/** A ferry that can never take the van aboard. */
function strandedFerry(): string {
  const at = scratch();
  cpSync(FERRY, at(), { recursive: true });
  const seed = at('ferry.replicode');
  writeFileSync(seed, readFileSync(seed, 'utf8').replace(/^embarking_works:.*?\(ACTIVE_IN primary\)/ms, ''));
  return at();
}

test('--why-not and the first failure give a cause at a place', async () => {
  const target = strandedFerry();
  const answers = [];
  for (const args of [['--why-not', 'delivery'], []]) {
    answers.push(JSON.parse((await command('explain', target, ...args, '--json')).stdout));
  }
  expect(answers[0]).toMatchObject({ verdict: 'explained', cause: { location: { line: expect.any(Number) } } });
  expect(Object.keys(answers[0].cause.location)).toEqual(['file', 'line', 'column']);
  expect(answers[1]).toEqual(answers[0]);
  expect(await command('explain', target, '--why-not', 'delivry')).toMatchObject({ exitCode: 2, stdout: '' });
});

test('--why on what never happened says so, and goes on to why not', async () => {
  const target = strandedFerry();
  const { stdout } = await command('explain', target, '--why-not', 'carrying');
  expect(stdout).toContain('ferry.replicode:');
  expect((await command('explain', target, '--why', 'carrying')).stdout.replace(/ of .*/, '')).toBe(
    `"carrying" never happened in a run\n${stdout}`,
  );
  expect(await headline(FERRY, '--why', 'ferry berth inlet', '--at', '500ms')).toBe(
    '"ferry berth inlet" had not happened by 500 ms.',
  );
});
