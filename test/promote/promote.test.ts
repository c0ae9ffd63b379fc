import { describe, expect, test } from 'vitest';
import { answer } from '../../src/engine/analysis/editor/queries.ts';
import { lint } from '../../src/engine/analysis/lint/lint.ts';
import type { PromotionRequest } from '../../src/engine/analysis/promotion/promote.ts';
import { learnedEntries } from '../../src/engine/run/recording/learned/catalogue.ts';
import { promotable } from '../../src/engine/run/recording/learned/promotable.ts';
import { finish } from '../../src/engine/run/sliced.ts';
import type { Settings } from '../../src/engine/settings/settings.ts';
import { accepted, meetsDrive, Project, refusal, withCrlfAndTabs } from '../authoring/project.ts';
import { TRIES } from '../export/crane.ts';
import { recorded } from './recorded.ts';

const PLACED = `placed:(cst [] []
   (fact (mk.val Who: bearing Angle: :) T0: T1: : :)
   (fact (mk.val Who: height Metres: :) T0: T1: : :)
|[]
|[]
[stdin] 1) (ACTIVE_IN primary)
`;
const withState = (text: string) => text.replace('over_roof:(cst', `${PLACED}\n$&`);

/** The Crane example after a run, with what it learned as the trace has it and as the export has it. */
async function crane(restyle?: (text: string) => string, settings: Partial<Settings> = {}) {
  const project = await Project.from('learning', restyle);
  const { run, recording } = recorded(project, settings);
  const at = (atUs: number) => ({
    models: finish(promotable(recording, { names: 'all', atUs })),
    sources: project.texts,
  });
  const learned = at(recording.endUs);
  const exported = { ...learned, models: [...run.exportModels()].join('') };
  const ask = (request: Partial<PromotionRequest> = {}) =>
    project.ask('promote', { learned, names: 'all', ...request });
  const promote = (request?: Partial<PromotionRequest>) => {
    const promotion = accepted(ask(request));
    project.apply(promotion.changes);
    return promotion;
  };
  const edit = (change: (text: string) => string) =>
    project.setTexts(Object.fromEntries(Object.entries(project.texts).map(([file, text]) => [file, change(text)])));
  const named = (stem: string) => learnedEntries(recording, {}).items.find(({ name }) => name.startsWith(stem))!.name;
  const expectTaskDone = () => {
    edit((text) => text.replace(TRIES, ''));
    expect(meetsDrive(project.run({ learning: false }))).toBe(true);
  };
  return { project, at, learned, exported, ask, promote, edit, named, expectTaskDone };
}

const names = (list: readonly { name: string }[]) => list.map(({ name }) => name);

test('what is promoted reads as if written by hand, and does the task with learning off', async () => {
  const { project, promote, expectTaskDone } = await crane();
  promote();
  expect(project.text).toContain(`
; After slew(Thing, Amount), Thing's bearing becomes Bearing0 + Amount, 100 ms later.
slew_changes_bearing:(mdl [Bearing0: (ti T0: T1:)] []
   (fact (cmd slew [Thing: Amount:] :) C0: C1: : :)
   (fact (mk.val Thing: bearing Bearing1: :) T2: T3: : :)
[]
   T2:(+ T0 100ms)
`);
  expect(project.source('slew_changes_bearing')).toMatch(/\[stdin\] 0 3 1 1 1\) \(ACTIVE_IN primary\)$/);
  expect(lint(project.analysis.compilation, { openaera: true })).toEqual([]);
  project.expectFormatted();
  expectTaskDone();
});

test('the trace and the export give the same text', async () => {
  const { ask, exported } = await crane();
  expect(accepted(ask({ learned: exported }))).toEqual(ask());
});

test('a model brings its state and requirement, and the next one reuses that state', async () => {
  const { promote, named } = await crane();
  const first = promote({ names: [named('slew_changes')] });
  expect(names(first.added)).toEqual(['bearing_height', 'slew_changes_bearing', 'slew_changes_bearing_works']);
  const second = promote({ names: [named('hoist_works')] });
  expect([names(second.added), names(second.reused)]).toEqual([
    ['hoist_changes_height', 'hoist_changes_height_works'],
    ['bearing_height'],
  ]);
  expect(promote()).toMatchObject({ changes: [], added: [] });
});

test('ratings can be reset, and ranges go with the ratings', async () => {
  const { ask } = await crane(undefined, { model_ranges: true });
  const textOf = (resetRatings: boolean) => accepted(ask({ resetRatings })).changes[0]!.text;
  expect(textOf(false)).toContain('(mk.val slew_changes_bearing nil ["ranges"');
  expect(textOf(true)).not.toMatch(/ranges|\[stdin\] 0/);
});

test.each([false, true])('an earlier time gives what was learned by then (model_ranges %s)', async (model_ranges) => {
  const { ask, at } = await crane(undefined, { model_ranges });
  const { added, changes } = accepted(ask({ learned: at(250_000) }));
  expect(names(added)).toEqual(['bearing_height', 'slew_changes_bearing', 'slew_changes_bearing_works']);
  expect(changes[0]!.text).toContain('[stdin] 0 1 1 1 1)');
});

test('the author may give the names, and those that are made up follow or give way', async () => {
  const { ask, promote, named, expectTaskDone } = await crane();
  const slew = named('slew_changes');
  expect(ask({ labels: { [slew]: 'hook' } })).toEqual(refusal('"hook" is already taken'));
  expect(ask({ labels: { [slew]: 'a b' } })).toEqual(refusal('"a b" is not a name'));
  const { added } = promote({ labels: { [slew]: 'swing', [named('hoist_changes')]: 'bearing_height' } });
  expect(names(added)).toEqual(['bearing_height_2', 'swing', 'swing_works', 'bearing_height', 'bearing_height_works']);
  expectTaskDone();
});

test('the list tells what the Masterplan has already, and what no longer fits it', async () => {
  const { project, learned, promote, named } = await crane();
  promote({ names: [named('slew_changes')] });
  project.do({ kind: 'delete', target: 'hoist', dependents: 'delete' });
  expect(project.ask('listLearned', learned)).toMatchObject([
    { existing: 'bearing_height' },
    { existing: 'slew_changes_bearing' },
    { existing: 'slew_changes_bearing_works' },
    { obstacle: expect.stringContaining('"hoist", which has been deleted') },
    { obstacle: expect.stringContaining('"hoist", which has been deleted') },
  ]);
});

test('line ends and indent are those of the file', async () => {
  const [plain, styled] = [await crane(), await crane(withCrlfAndTabs)];
  for (const { promote } of [plain, styled]) promote();
  expect(styled.project.text).toBe(withCrlfAndTabs(plain.project.text));
});

describe('the place', () => {
  test('is never inside a definition or its comment, nor above what is needed', async () => {
    const { project, ask } = await crane();
    const { text } = project;
    const lineBelow = (offset: number) =>
      text
        .split('\n')
        .slice(accepted(ask({ offset })).changes[0]!.line - 1)
        .find(Boolean);
    expect(lineBelow(0)).toMatch(/^; ---- Trying/);
    expect(lineBelow(text.indexOf('(mk.val hook bearing 215'))).toMatch(/^; A drive is only/);
    expect(lineBelow(text.indexOf('satisfy it'))).toMatch(/^; A drive is only/);
  });

  test('is never in lines that a conditional may drop', async () => {
    const { project, edit, promote } = await crane();
    edit((text) => text.replace('!load world', '!ifdef NEVER\nlost:(ent 1) NAME\n!endif\n$&'));
    promote({ offset: project.text.indexOf('lost:') });
    expect(project.analysis.labels.has('slew_changes_bearing')).toBe(true);
  });

  test('cannot be in a file that is read too early', async () => {
    const { project, learned } = await crane();
    const into = (file: string) => answer(project.analysis, file, 'promote', { learned, names: 'all' });
    expect(into('classes.replicode')).toEqual(refusal('Choose crane.replicode'));
    expect(into('bundled:std.replicode')).toEqual(refusal('bundled'));
    expect(into('world.replicode')).toHaveProperty('changes.0.file', 'world.replicode');
  });
});

describe('after the text has changed', () => {
  test('renamed attributes, commands and states are matched up', async () => {
    const { promote, edit, expectTaskDone } = await crane(withState);
    edit((text) =>
      text
        .replaceAll('bearing', 'azimuth')
        .replaceAll('height', 'lift')
        .replaceAll('slew', 'swing')
        .replace('placed', 'pose'),
    );
    const { renamed, added } = promote();
    expect(renamed.map(({ from, to }) => `${from} ${to}`).toSorted()).toEqual([
      'bearing azimuth',
      'height lift',
      'placed pose',
      'slew swing',
    ]);
    expect(names(added)).toContain('swing_changes_azimuth');
    expectTaskDone();
  });

  test('a state that the author has written since is reused, with its own order of arguments', async () => {
    const { project, promote, edit, expectTaskDone } = await crane();
    const [head, first, second, ...rest] = PLACED.split('\n');
    edit((text) => text.replace('over_roof:(cst', `${[head, second, first, ...rest].join('\n')}\n$&`));
    expect(names(promote().reused)).toEqual(['placed']);
    expect(project.source('slew_changes_bearing_works')).toContain('(icst placed [] [Thing: Height: Bearing0:] : :)');
    expectTaskDone();
  });

  test('new labels and variables keep clear of names that are taken', async () => {
    const { project, promote, edit, expectTaskDone } = await crane();
    edit((text) =>
      text.replace(
        '!load world.replicode',
        '$&\nAmount:(ent 1) NAME\nT2:(ent 1) NAME\nslew_changes_bearing:(ent 1) NAME',
      ),
    );
    promote();
    expect(project.source('slew_changes_bearing_2')).toContain('Bearing1:(+ Bearing0 Amount2)');
    expectTaskDone();
  });

  test('what is gone, or says something else, is refused by name', async () => {
    const { project, ask, edit, named } = await crane(withState);
    project.do({ kind: 'delete', target: 'hoist', dependents: 'delete' }, { kind: 'command', name: 'honk' });
    expect(ask()).toEqual(refusal('"hoist", which has been deleted or renamed'));
    expect(ask({ renamed: { hoist: 'honk' } })).toHaveProperty('renamed', [{ from: 'hoist', to: 'honk' }]);
    expect(ask({ names: [named('slew_changes')] })).toHaveProperty('changes');
    edit((text) => text.replace('Metres:', '5'));
    expect(ask({ names: [named('slew_changes')] })).toEqual(refusal('"placed", which says something else now'));
    edit((text) => text.replace('placed:(cst', 'placed:(cts'));
    expect(ask()).toEqual(refusal('Mend the errors first'));
  });
});
