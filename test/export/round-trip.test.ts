import { expect, test } from 'vitest';
import { crane, TRIES } from './crane.ts';

const FOR_NO_TIME = ['--for', '0ms'];
const labelsIn = (text: string) => text.match(/^\w+(?=:)/gm) ?? [];

test('exporting what was loaded gives the same text, ratings and evidence included', async () => {
  const { file, read, run, resume } = crane();
  const { learned } = await run('--models', file);
  const first = read();
  expect(labelsIn(first)).toEqual(learned);
  expect(first).toMatch(/CTPX.*\(cmd slew \[hook 30\]\).*\[stdin\] 0 3 1 1 1\)/s);
  await resume(...FOR_NO_TIME);
  expect(read()).toBe(first);
});

test('a resumed run learns nothing twice, and its ratings go on from where they were', async () => {
  const { file, read, run, resume } = crane();
  const { learned } = await run('--models', file);
  const second = await resume('--for', '500ms');
  expect(second.learned).toEqual([]);
  expect(labelsIn(read())).toEqual(learned);
  expect(read()).toMatch(/slew_changes_bearing\w+:[^;]*\[stdin\] 0 5 1 1 1\)/);
});

test.for(['--load', '!load', 'masterplan.json'])('by %s, the models do the task with no tries', async (way) => {
  const { file, edit, run } = crane();
  await run('--models', file);
  edit('crane.replicode', (text) => text.replace(TRIES, ''));
  expect((await run()).isMet).toBe(false);
  if (way === '!load') edit('crane.replicode', (text) => `${text}!load learned.replicode\n`);
  if (way === 'masterplan.json') edit(way, (text) => text.replace('[]', '["learned.replicode"]'));
  const options = way === '--load' ? [way, file] : [];
  expect((await run(...options, '--set', 'learning=false', '--models', file)).isMet).toBe(true);
});

test('names do not depend on when, in what order or from which values a model is learned', async () => {
  const { edit, run } = crane();
  const { learned } = await run();
  edit('crane.replicode', (text) => `spare:(ent 1) NAME\n${text.replace('[hook 30] 1) 100ms', '[hook 41] 1) 500ms')}`);
  const later = await run();
  expect(later.learned).not.toEqual(learned);
  expect(later.learned.toSorted()).toEqual(learned.toSorted());
});

test('ranges survive, even through a run that has them off', async () => {
  const { file, read, run, resume } = crane();
  await run('--models', file, '--set', 'model_ranges=true');
  const first = read();
  expect(first).toContain('["ranges"');
  await resume(...FOR_NO_TIME, '--set', 'model_ranges=true');
  await resume(...FOR_NO_TIME);
  expect(read()).toBe(first);
  const { events } = await resume('--set', 'model_ranges=true', '--for', '300ms');
  expect(events.find((event) => event.kind === 'predicted')).toMatchObject({ silent: false });
});

test('a phased-out model is still phased out when loaded, and returns with its context', async () => {
  const { file, read, edit, run, resume } = crane();
  await run('--models', file);
  const phasedOut =
    '$1 1 4 0.5 0.6 1) [[SYNC_ONCE now 0 forever primary nil 0] [SYNC_ONCE now 0 forever secondary nil 0.5]]';
  edit('learned.replicode', (text) => text.replace(/^(slew_changes_bearing\w+:[^;]*\[stdin\]).*/m, phasedOut));
  await resume(...FOR_NO_TIME);
  expect(read()).toMatch(/Phased out[^;]*1 4 0.5 0.6 1\) [^;]*primary nil 0\] [^;]*secondary nil 0.5\]/);
  const { events } = await resume();
  expect(events).toContainEqual(expect.objectContaining({ kind: 'phased-in' }));
  expect(read()).not.toContain('Phased out');
});

test('a model that failed stays on the black list', async () => {
  const { file, read, edit, run, resume } = crane();
  // The hoist jams once. What the agent blames for that is disproved by the tries that follow.
  edit('world.replicode', (text) => text.replace(/height Value: :\) \[\]\)\n\[\]\n/, '$&   (<> Step -3)\n'));
  const tries = [500, 600, 700, 800].map((ms) => `(TRY (cmd hoist [hook 1] 1) ${ms}ms) (ACTIVE_IN primary)\n`);
  edit('crane.replicode', (text) => text.replace(/^\(ipgm raise_drive.*\n/m, tries.join('')));
  await run('--models', file, '--set', 'weak_model_probation=false');
  const first = read();
  const failed: string[] = first.match(/(?<=^; Failed.*\n)\w+/gm) ?? [];
  await resume(...FOR_NO_TIME);
  expect(read()).toBe(first);
  const learnedAgain = async () => (await run('--load', file)).learned.filter((name) => failed.includes(name));
  expect(await learnedAgain()).toEqual([]);
  edit('learned.replicode', (text) => text.replace(/; Failed[^]*/, ''));
  expect(await learnedAgain()).not.toEqual([]);
});
