import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { command, eventsOf } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';
import { allCases, headerOf, seedOf } from '../conformance/cases.ts';
import { crane } from '../export/crane.ts';

/** Promotes all that the target learns, and gives the events of a run with that and with learning off. */
async function expectPromotionToLast(target: string, classes: string[], settings: string[]) {
  const file = scratch()('promoted.replicode');
  const promote = async (...more: string[]) => {
    const { exitCode, stdout, stderr } = await command(
      'promote',
      target,
      '--all',
      '--into',
      file,
      '--json',
      ...classes,
      ...settings,
      ...more,
    );
    expect(exitCode, stderr).toBe(0);
    return JSON.parse(stdout) as { added: { name: string }[] };
  };
  const { added } = await promote();
  const text = readFileSync(file, 'utf8');
  const loaded = [target, ...classes, '--load', file];
  const linted = await command('lint', ...loaded, '--openaera', '--json');
  const findings = JSON.parse(linted.stdout) as { severity: string; file: string; code: string }[];
  expect(
    findings.filter((each) => each.severity === 'error' || (each.file === file && each.code === 'not-in-openaera')),
  ).toEqual([]);

  const events = eventsOf((await command('run', ...loaded, ...settings, '--json', '--set', 'learning=false')).stdout);
  const isPromoted = (label?: string) => added.some(({ name }) => name === label);
  expect(events.some((event) => event.kind === 'outcome' && event.success && isPromoted(event.byLabel))).toBe(true);

  expect((await promote()).added).toEqual([]);
  expect((await promote('--load', file)).added).toEqual([]);
  expect(readFileSync(file, 'utf8')).toBe(text);
  return events;
}

test.for(allCases().filter(({ name }) => name.startsWith('learning/')))('$name', async (each, { skip }) => {
  const seed = seedOf(each, skip);
  const settings = Object.entries({ ...headerOf(readFileSync(seed, 'utf8')), ...each.header });
  await expectPromotionToLast(
    seed,
    [],
    settings.map(([key, value]) => `--set=${key}=${value}`),
  );
});

test("OpenAERA's hand-grab-sphere-learn", async ({ skip }) => {
  const checkout = process.env.OPENAERA_CHECKOUT;
  skip(checkout === undefined, 'Set OPENAERA_CHECKOUT to a checkout of IIIM-IS/AERA to run this test.');
  const folder = path.join(checkout ?? '', 'AERA/replicode_v1.2');
  const classes = ['--classes', path.join(folder, 'user.classes.replicode')];
  await expectPromotionToLast(path.join(folder, 'hand-grab-sphere-learn.replicode'), classes, ['--for', '3s']);
});

test('with no names it lists what was learned, and those names can be promoted', async () => {
  const { at, file, read } = crane();
  const { stdout } = await command('promote', at());
  const [name = ''] = /^slew_changes\w+(?= \(model, success rate 100%, count 3\)\n {3}After slew)/m.exec(stdout) ?? [];
  const dry = await command('promote', at(), name, '--into', file, '--dry-run');
  expect(existsSync(file)).toBe(false);
  expect(await command('promote', at(), 'slew_changes_bearing', '--into', file, '--dry-run')).toEqual(dry);
  const done = await command('promote', at(), name, '--into', file);
  expect(done.stdout).toContain(`added   slew_changes_bearing (${name})`);
  expect(done.stderr).toContain(`--load ${file}`);
  expect(read()).toBe(dry.stdout);
  expect(read()).not.toContain('hoist');
});

test('it appends to the seed, and keeps every byte that was there', async () => {
  const { at, read, run } = crane();
  const seed = at('crane.replicode');
  const text = read('crane.replicode').replaceAll('\n', '\r\n').replace('\r\n\r\n', '\r\n\n');
  const before = Buffer.concat([Buffer.from(`\uFEFF${text}; caf`), Buffer.from([0xe9])]);
  writeFileSync(seed, before);
  const { exitCode, stderr } = await command('promote', at(), '--all', '--into', seed, '--reset-ratings');
  expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: `Added 5 definitions to ${seed}.\n` });
  const after = readFileSync(seed);
  expect(after.subarray(0, before.length)).toEqual(before);
  expect(after.subarray(before.length).toString()).toMatch(/^(\r\n[ -~]*)+$/);
  expect(await run()).toMatchObject({ learned: [], isMet: true });
});

test('what cannot work is said, and nothing is written', async () => {
  const { at, file, read } = crane();
  writeFileSync(at('broken.replicode'), 'a:(ent');
  const classes = read('classes.replicode');
  for (const [args, exitCode, reason] of [
    [['--all'], 2, '--into'],
    [['--all', 'x', '--into', file], 2, 'not both'],
    [['--all', '--into', at('masterplan.json')], 2, 'not a .replicode file'],
    [['--all', '--into', at('no/such.replicode')], 2, 'Cannot write'],
    [['--all', '--into', file, '--models', file], 2, 'its own results'],
    [['--all', '--into', at('broken.replicode')], 1, 'broken.replicode:1:'],
    [['--all', '--into', at('classes.replicode')], 1, 'Choose crane.replicode'],
    [['--into', file], 2, 'Say what to promote'],
    [['flying', '--into', file], 1, 'Nothing named "flying" was learned'],
  ] as const) {
    expect(await command('promote', at(), ...args)).toEqual({
      exitCode,
      stdout: '',
      stderr: expect.stringContaining(reason),
    });
  }
  expect([existsSync(file), read('classes.replicode')]).toEqual([false, classes]);
});

test('the ranges of model_ranges come with a model', async () => {
  const { at, file, read } = crane();
  await command('promote', at(), '--all', '--into', file, '--set', 'model_ranges=true');
  expect(read()).toContain('(mk.val slew_changes_bearing nil ["ranges"');
});
