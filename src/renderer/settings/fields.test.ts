import { expect, test } from 'vitest';
import { FIELDS, printValue, readValue } from './fields.ts';

const read = (name: string, text: string): unknown =>
  readValue(
    FIELDS.find((field) => field.name === name)!,
    text,
  );

test.each([
  ['load', 'w.replicode', ['w.replicode']],
  ['load', ' my models.replicode, b.replicode, ', ['my models.replicode', 'b.replicode']],
  ['load', '["a.replicode"]', ['a.replicode']],
  ['load', '1', ['1']],
  ['load', ' ', undefined],
  ['run_time', '2 s', 2000],
  ['run_time', '1.1s', 1100],
  ['run_time', '250', 250],
  ['run_time', '2 days', '2 days'],
  ['base_period', '50 ms', 50_000],
  ['primary_thz', '2 min', 120],
  ['probe_level', '2 s', '2 s'],
  ['noise', 'heat:1%, angle: 0.5', { heat: '1%', angle: 0.5 }],
  ['noise', '{"heat": 2}', { heat: 2 }],
])('%s reads "%s"', (name, text, value) => {
  expect(read(name, text)).toEqual(value);
});

test.each([[['a.replicode', 'b.replicode']], [['a, b.replicode']], [[' a']], [['']], [[1]]])(
  'the list %j is read as it is shown',
  (list) => {
    expect(read('load', printValue(list))).toEqual(list);
  },
);
