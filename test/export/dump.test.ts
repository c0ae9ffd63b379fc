import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { settingsXml } from '../../bench/settings-xml.ts';
import { command } from '../cli/harness.ts';
import { crane } from './crane.ts';

test('ignore_named_objects keeps what was learned, though it has a label', async () => {
  const { at, read } = crane();
  const xml = settingsXml({ classes: 'classes.replicode', seed: 'crane.replicode', runTimeMs: 300, dump: true });
  writeFileSync(at('settings.xml'), xml.replace('ignore_named_objects="no"', 'ignore_named_objects="yes"'));
  await command('run', at('settings.xml'));
  expect(read('decompiled_objects.txt')).toMatch(/^slew_changes_bearing\w+:\(mdl/m);
  expect(read('decompiled_objects.txt')).not.toContain('hook_delivered:');
});

test('what is learned again after its deletion gets a label of its own in the dump', async () => {
  const { at, read, run } = crane();
  const forgetful = ['--set', 'primary_thz=0', '--set', 'secondary_thz=0'];
  const { learned } = await run(...forgetful, '--dump', at('dump.txt'));
  expect(new Set(learned).size).toBeLessThan(learned.length);
  const labels = read('dump.txt').match(/(?<=^\d*\(\d+\) )\w+/gm) ?? [];
  expect(labels).toEqual(expect.arrayContaining([...learned]));
  expect(new Set(labels).size).toBe(labels.length);
});
