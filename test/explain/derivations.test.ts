import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { loadTarget } from '../../src/cli/load-target.ts';
import { createRun } from '../../src/engine/run/create-run.ts';
import { Causes } from '../../src/engine/run/why/causes.ts';
import { pastOf } from '../../src/engine/run/why/test-support.ts';
import { why } from '../../src/engine/run/why/why.ts';
import type { TraceEvent } from '../../src/engine/trace/event.ts';
import { allCases, headerOf, seedOf } from '../conformance/cases.ts';
import { EXAMPLES, folderOf } from '../examples/catalogue.ts';

const MOST_EVENTS = 3000;

/** These tell of no derivation, or of one that another event stands for. */
const ASIDE = new Set([
  'probe',
  'world',
  'pictured',
  'problem',
  'rejected',
  'rated',
  'phased-in',
  'phased-out',
  'deleted',
]);
/** A program with no inputs, or one that fires on their absence, needs nothing but its definition. */
const SELF_STARTING = new Set(['injected', 'program-fired', 'program-failed', 'command-refused']);

function faultsIn(target: string, runTimeMs?: number): string[] {
  const { program, target: resolved } = loadTarget(target, {});
  if (program === undefined) return [`${target} does not compile`];
  const events: TraceEvent[] = [];
  const settings = { ...resolved.settings, ...(runTimeMs && { run_time: runTimeMs }) };
  const run = createRun(program, settings, { onEvent: (event) => events.push(event) });
  while (events.length < MOST_EVENTS && run.advance(200) === 'running');
  const past = pastOf(program, events);
  const causes = new Causes(past);
  const faults: string[] = [];
  const toldKinds = new Set<string>();
  for (const event of events) {
    const fault = (what: string) => faults.push(`${path.basename(target)}: ${what}: ${JSON.stringify(event)}`);
    for (const id of ('from' in event && event.from) || []) {
      if (!program.definitions[id] && !((past.trace.introducing(id)?.seq ?? Infinity) < event.seq))
        fault(`cites ${id}`);
    }
    const ground = causes.groundOf({ seq: event.seq })!;
    if (ground !== event) continue;
    const grounds = causes.of(event).map((cause) => cause.ground);
    if (grounds.some((each) => causes.originOf(each) === 'forgotten')) fault('rests on something unknown');
    if (grounds.some((each) => typeof each !== 'number' && each.seq >= event.seq)) fault('rests on something later');
    const actor = 'by' in event ? program.definitions[event.by ?? -1]?.object : undefined;
    const isSelfStarting = SELF_STARTING.has(event.kind) && 'by' in event && actor?.cls.isSchema !== true;
    const needsNothing = isSelfStarting || ASIDE.has(event.kind) || causes.originOf(event) !== undefined;
    if (grounds.length === 0 && !needsNothing) fault('rests on nothing');
    if (toldKinds.has(event.kind)) continue;
    toldKinds.add(event.kind);
    const { sentence } = why(past, { seq: event.seq }, 1)!.steps.at(-1)!;
    if (!/^\S.*\.$/s.test(sentence) || sentence.includes('undefined')) fault(`reads "${sentence}"`);
  }
  return faults.slice(0, 3);
}

test.for(EXAMPLES)('every derivation in %s leads back to where things begin', (name) => {
  expect(faultsIn(folderOf(name))).toEqual([]);
});

test.for(['language', 'programs', 'reasoning', 'learning', 'reported'])('so does every one in the %s cases', (area) => {
  const cases = allCases().filter(
    ({ name, expected }) => name.startsWith(`${area}/`) && !expected.includes('rejected'),
  );
  expect(cases.length).toBeGreaterThan(0);
  const faults = cases.flatMap((each) => {
    const seed = seedOf(each, expect.unreachable);
    const { run_time = '1000' } = { ...headerOf(readFileSync(seed, 'utf8')), ...each.header };
    return faultsIn(seed, Number(run_time));
  });
  expect(faults).toEqual([]);
});
