/** The files of the lint corpus that compile and then do nothing: why-not must lead to the line that is marked. */
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { programOf } from '../../src/engine/language/test-support.ts';
import { finish } from '../../src/engine/run/sliced.ts';
import { whyNot } from '../../src/engine/run/why-not/why-not.ts';
import { DEFAULT_SETTINGS } from '../../src/engine/settings/settings.ts';

const textOf = (name: string) =>
  readFileSync(path.join(import.meta.dirname, '../lint/corpus', `${name}.replicode`), 'utf8');
const PLAN = ['run', 'purpose', 'effect'];

test.for([
  ['imdl-argument-missing', 'arguments-differ', [...PLAN, 'obey']],
  ['imdl-template-order', 'arguments-differ', [...PLAN, 'obey']],
  ['icst-argument-order', 'arguments-differ', [...PLAN, 'obey']],
  ['icst-argument-extra', 'arguments-differ', [...PLAN, 'obey', 'effect_needs']],
  ['command-argument-unassigned', 'unbound-value', [...PLAN, 'obey']],
  ['guards-not-inverse', 'wrong-effect', [...PLAN, 'obey']],
  ['guard-overrides-template', 'wrong-effect', [...PLAN, 'obey']],
  ['command-never-ejected', 'not-sent', [...PLAN, 'dim']],
  ['ejector-outside-primary', 'other-group', [...PLAN, 'obey']],
  ['drive-without-model', 'no-model', ['run', 'effect', 'obey']],
  ['model-under-threshold', 'activation', [...PLAN, 'obey']],
  ['program-never-instantiated', 'never-instantiated', ['watch']],
  ['inputs-never-reach-group', 'other-group', ['watch']],
  ['program-under-threshold', 'activation', ['report']],
  ['ipgm-argument-missing', 'unbound-value', ['hold', 'report']],
  ['timestamps-added', 'ill-typed', ['hold', 'report']],
  ['number-times-duration', 'ill-typed', ['report']],
  ['timestamp-compared-with-duration', 'ill-typed', ['report']],
  ['pattern-never-produced', 'no-input', ['watch']],
  ['guards-contradict', 'guard-false', ['watch']],
] as const)('%s ends in %s, on the marked line', ([file, reason, names]) => {
  const text = textOf(file);
  const line = text.split('\n').findIndex((each) => each.includes('<- MISTAKE')) + 1;
  const program = programOf(text.replace(/;.*/g, ''), { classes: textOf('classes') });
  for (const name of [undefined, ...names]) {
    const { cause } = finish(whyNot(program, { ...DEFAULT_SETTINGS, run_time: 400 }, { name }));
    expect({ name, cause }).toMatchObject({ name, cause: { reason, location: { file: 'seed', line } } });
  }
});
