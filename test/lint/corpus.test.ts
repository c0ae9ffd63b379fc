/** Each file of the corpus has one mistake, on the line that is marked. Those named clean-… have none. */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { applyEdits } from '../../src/engine/analysis/edits.ts';
import type { Finding } from '../../src/engine/analysis/lint/lint.ts';
import { command } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';

const FOLDER = path.join(import.meta.dirname, 'corpus');

const MISTAKES = {
  'imdl-argument-missing': 'error instance-arguments',
  'imdl-template-order': 'error instance-argument-order',
  'icst-argument-order': 'error instance-argument-order',
  'icst-argument-extra': 'error instance-arguments',
  'right-side-unassigned': 'warning right-side-unassigned',
  'command-argument-unassigned': 'error command-argument-unassigned',
  'guards-not-inverse': 'warning guards-not-inverse',
  'guard-overrides-template': 'warning guard-overrides-template',
  'guard-names-entity': 'warning guard-names-object',
  'command-never-ejected': 'warning command-never-ejected',
  'ejector-outside-primary': 'warning ejector-outside-primary',
  'drive-without-model': 'warning drive-without-model',
  'drive-starts-next-frame': 'warning drive-starts-next-frame',
  'model-under-threshold': 'warning activation-under-threshold',
  'payload-written-inline': 'warning payload-written-inline',
  'program-never-instantiated': 'warning program-never-instantiated',
  'inputs-never-reach-group': 'warning inputs-never-reach-group',
  'program-under-threshold': 'warning activation-under-threshold',
  'ipgm-argument-missing': 'warning program-arguments',
  'timestamps-added': 'error timestamps-added',
  'number-times-duration': 'warning number-times-duration',
  'timestamp-compared-with-duration': 'error timestamp-compared-with-duration',
  'saliency-out-of-range': 'warning control-out-of-range',
  'pattern-never-produced': 'warning pattern-never-produced',
  'guards-contradict': 'warning guards-contradict',
  'stale-input': 'warning stale-input',
  'psln-thr-missing': 'error member-count',
  'label-misspelt': 'error unknown-name',
  'label-duplicate': 'error duplicate-label',
  'view-members-out-of-order': 'error wrong-type',
};
const CLEAN = ['clean-log', 'clean-pair', 'clean-plan', 'clean-watch'];
/** Only the author knows what the drive is for, or what the argument should be. */
const WITHOUT_FIX = ['drive-without-model', 'ipgm-argument-missing'];
const FIXABLE = Object.keys(MISTAKES).filter((name) => !WITHOUT_FIX.includes(name));

const fileOf = (name: string) => path.join(FOLDER, `${name}.replicode`);
const textOf = (name: string) => readFileSync(fileOf(name), 'utf8');

async function findingsIn(file: string): Promise<Finding[]> {
  return JSON.parse((await command('lint', file, '--json')).stdout);
}

async function probesOf(file: string) {
  const { stdout, stderr } = await command('run', file, '--for', '400ms');
  expect(stderr).toBe('');
  return stdout.split('\n').filter((line) => line !== '');
}

test('every file is listed', () => {
  const listed = [...Object.keys(MISTAKES), ...CLEAN, 'classes'].map((name) => `${name}.replicode`);
  expect(readdirSync(FOLDER).toSorted()).toEqual(listed.toSorted());
});

test.for(CLEAN)('%s has no finding, and prints its probe', async (name) => {
  expect(await findingsIn(fileOf(name))).toEqual([]);
  expect(await probesOf(fileOf(name))).toHaveLength(1);
});

test.for(Object.entries(MISTAKES))('%s has one finding, at the marked line', async ([name, expected]) => {
  const marked =
    1 +
    textOf(name)
      .split('\n')
      .findIndex((line) => line.includes('<- MISTAKE'));
  const findings = await findingsIn(fileOf(name));
  expect(findings.map(({ severity, code, line, fixes }) => [`${severity} ${code}`, line, fixes.length > 0])).toEqual([
    [expected, marked, FIXABLE.includes(name)],
  ]);
});

test('of two guards that disagree, --fix changes neither, and the author can choose either', async () => {
  const text = textOf('guards-not-inverse');
  const at = scratch({ 'classes.replicode': textOf('classes'), 'seed.replicode': text });
  const [{ fixes }] = JSON.parse((await command('lint', at('seed.replicode'), '--fix', '--json')).stdout);
  expect(readFileSync(at('seed.replicode'), 'utf8')).toBe(text);
  expect(fixes).toMatchObject([
    { title: 'Change the backward guard to By:(- New Old)', isChoice: true },
    { title: 'Change the forward guard to New:(- Old By)', isChoice: true },
  ]);
  writeFileSync(at('seed.replicode'), applyEdits(text, fixes[0].edits));
  expect(await probesOf(at('seed.replicode'))).toHaveLength(1);
});

test.for(FIXABLE.filter((name) => name !== 'guards-not-inverse'))('after --fix, %s prints its probe', async (name) => {
  const at = scratch({ 'classes.replicode': textOf('classes'), 'seed.replicode': textOf(name) });
  const { stdout } = await command('lint', at('seed.replicode'), '--fix', '--json');
  // The second "reading" was never used, which its new name brings to light.
  const left = name === 'label-duplicate' ? [{ code: 'unused-definition' }] : [];
  expect(JSON.parse(stdout)).toMatchObject(left);
  expect(readFileSync(at('seed.replicode'), 'utf8')).toContain('; <- MISTAKE');
  expect(await probesOf(at('seed.replicode'))).toHaveLength(1);
});

test('the object that a guard named goes in the patterns, and not in the template', async () => {
  const at = scratch({ 'classes.replicode': textOf('classes'), 'seed.replicode': textOf('guard-names-entity') });
  await command('lint', at('seed.replicode'), '--fix');
  expect(readFileSync(at('seed.replicode'), 'utf8')).toMatch(/\(mdl \[It: Old:.*\n.*\(cmd hoist \[crane By:\]/);
});

test('an error of lint does not stop a run', async () => {
  expect((await command('lint', fileOf('imdl-template-order'))).exitCode).toBe(1);
  expect(await command('run', fileOf('imdl-template-order'))).toEqual({ exitCode: 0, stdout: '', stderr: '' });
});
