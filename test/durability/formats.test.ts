/** The projects here are as an earlier build left them. Never edit one to make a test pass. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'es-toolkit';
import { expect, test } from 'vitest';
import { loadTarget } from '../../src/cli/load-target.ts';
import { readPins } from '../../src/engine/analysis/graph/pins.ts';
import { MANIFEST_FORMAT } from '../../src/host/target/manifest-schema.ts';
import { command, eventsOf } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';

// What the agent then plans or learns may rightly change, so only what the files themselves say is checked.
test.each(range(1, MANIFEST_FORMAT + 1))('a project of format version %i opens and runs', async (version) => {
  const at = (name: string): string => join(import.meta.dirname, `project-${version}`, name);
  const read = (name: string): string => readFileSync(at(name), 'utf8');
  const { format, title, description, lint, settings } = JSON.parse(read('masterplan.json'));
  expect(format).toBe(version);
  const { target, program } = loadTarget(at(''), {});
  expect(target).toMatchObject({ title, description, lint, settings, classes: at('classes.replicode') });

  const saved = [...read('learned.replicode').matchAll(/^(\w+):\((?:mdl|cst)\b/gm)].map(([, name]) => name);
  expect(saved.length).toBeGreaterThan(1);
  expect(program?.definitions.map(({ object }) => object.label)).toEqual(expect.arrayContaining(saved));
  expect(readPins(read('agent.layout.json'))).toMatchObject({ isDamaged: false, pins: { assemblies: { size: 1 } } });

  const { exitCode, stdout } = await command('run', at(''), '--json');
  expect(exitCode).toBe(0);
  const facts = eventsOf(stdout).flatMap((event) => (event.kind === 'injected' && event.fact?.payload) || []);
  expect(facts).toContainEqual(expect.stringMatching(/^\(mk\.val cart position /));
});

test('a newer project is refused as that, and not for its new fields', async () => {
  const at = scratch({ 'masterplan.json': JSON.stringify({ format: MANIFEST_FORMAT + 1, seeds: [] }) });
  const { exitCode, stderr } = await command('run', at());
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(/^.*masterplan\.json:1:2: error: This project has format version \d+, .* newer one\.\n$/);
});
