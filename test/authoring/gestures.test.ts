import { describe, expect, test } from 'vitest';
import type { Gesture } from '../../src/engine/analysis/authoring/gesture.ts';
import { commandsOf } from '../cli/harness.ts';
import { accepted, meetsDrive, Project, refusal, withCrlfAndTabs } from './project.ts';

const ferry = () => Project.from('planning');
const VIEW = '[[SYNC_ONCE now 0 forever primary nil 1]]';
const bare = (text: string) => new Project({ 'agent.replicode': text });
const expectDelivery = (project: Project) => {
  expect(project.findings()).toEqual([]);
  expect(meetsDrive(project.run({ run_time: 700 }))).toBe(true);
};

describe('creating', () => {
  test('each kind goes where the project keeps it, in its own macros', async () => {
    const project = (await ferry()).do(
      { kind: 'entity', name: 'lorry' },
      { kind: 'attribute', name: 'fuel' },
      { kind: 'command', name: 'refuel', parameters: ['Ferry'] },
      { kind: 'initial-value', object: 'ferry', attribute: 'fuel', value: '3' },
      { kind: 'initial-value', object: 'ferry', attribute: 'fuel', value: '4' },
    );
    expect(project.text).toContain('island:(ent 1) NAME\nlorry:(ent 1) NAME\n\n');
    expect(project.text).toContain('shoal:(ont 1) NAME\nfuel:(ont 1) NAME\n\n');
    expect(project.texts['classes.replicode']).toContain('(disembark : :)\n; (cmd refuel [FERRY])\n!dfn (refuel :)\n');
    expect(project.texts['world.replicode']).toContain('harbour)\n(mk.val ferry fuel 4 1) (HELD_IN harbour)\n\n');
    expect(Object.values(project.texts).join()).not.toMatch(/eject_|fuel 3/);
  });

  test('a bare seed gets all of it, since the bundled files cannot change', () => {
    const project = bare('; No line end').do(
      { kind: 'attribute', name: 'heat' },
      { kind: 'command', name: 'stoke', sendTo: 'device' },
      { kind: 'program', name: 'watch', input: { object: 'Thing', attribute: 'heat', value: 'Thing' } },
    );
    expect(project.source('eject_stoke')).toContain('(cmd stoke Arguments 1)');
    expect(project.source('watch')).toContain('(= Thing2 Thing)');
    const sets = { object: 'self', attribute: 'heat', value: '1' };
    expect(project.ask('author', { kind: 'effect', when: { command: 'stoke' }, sets })).toEqual(
      refusal('to the device'),
    );
    expect(project.ask('author', { kind: 'delete', target: 'position' })).toEqual(refusal('bundled'));
    project.expectFormatted();
  });

  test('a formula gets its inverse, and what the cause does not give goes in the template', () => {
    const effect = { object: 'Hand', attribute: 'position', value: '(+ Position Step)' };
    const project = bare('').do({
      kind: 'model',
      name: 'm',
      cause: { command: 'move', args: ['Hand', 'Step'] },
      effect,
    });
    expect(project.source('m')).toMatch(/^m:\(mdl \[Position: \(ti T0: T1:\)\][^]*Step:\(- NewPosition Position\)/);
  });

  test.for<[Gesture, string]>([
    [{ kind: 'entity', name: 'van' }, 'already taken'],
    [{ kind: 'entity', name: 'Quay' }, 'a variable of "alongside"'],
    [{ kind: 'entity', name: 'a b' }, 'not a name'],
    [{ kind: 'entity', name: '2nd' }, 'cannot start with a digit'],
    [{ kind: 'command', name: 'sail' }, 'already'],
    [{ kind: 'state', name: 's', members: [] }, 'at least one'],
    [{ kind: 'state', name: 's', members: [{ attribute: 'berht' }] }, '"berth"'],
    [{ kind: 'state', name: 's', members: [{ attribute: 'berth', value: '1) (2' }] }, 'one value'],
    [{ kind: 'state', name: 's', members: [{ attribute: 'berth', value: '1 ; why' }] }, 'comment'],
    [{ kind: 'drive', name: 'd', goal: { instance: 'carrying' }, within: 'soon' }, 'duration'],
    [{ kind: 'effect', when: { command: 'sail' }, sets: { object: 'van', attribute: 'berth', value: 'X' } }, '"X"'],
  ])('%j is refused', async ([gesture, reason]) => {
    expect((await ferry()).ask('author', gesture)).toEqual(refusal(reason));
  });

  test('a file with CRLF and tabs gets the same text in its own style', async () => {
    const gestures: Gesture[] = [
      { kind: 'drive', name: 'mooring', goal: { instance: 'carrying' } },
      { kind: 'add-part', target: 'carrying', section: 'forward', value: '(<> Quay yard)' },
      { kind: 'connect', source: 'carrying', target: 'way_open' },
      { kind: 'duplicate', target: 'sailing' },
    ];
    const [plain, styled] = [await ferry(), await Project.from('planning', withCrlfAndTabs)];
    expect(styled.do(...gestures).text).toBe(withCrlfAndTabs(plain.do(...gestures).text));
    plain.expectFormatted();
  });
});

describe('connecting', () => {
  test.for([
    ['way_open', 'sailing', 'sailing_works', 'requirement'],
    ['laden_at_shallows', 'sailing', 'sailing_grounds', 'anti-requirement'],
    ['alongside', 'embarking', 'embarking_works', 'requirement'],
    ['carrying', 'disembarking', 'disembarking_works', 'requirement'],
  ] as const)('%s to %s gives what was written by hand', async ([source, target, written, as]) => {
    const project = await ferry();
    const original = project.source(written);
    project.do({ kind: 'delete', target: written }, { kind: 'connect', source, target, as });
    const label = written.replace('grounds', 'fails');
    expect(project.source(label)).toBe(original.replace(written, label));
  });

  test('variables with other names are matched by their role', async () => {
    const project = (await ferry()).do({ kind: 'delete', target: 'sailing_works' });
    const state = project.source('way_open');
    project.setTexts({
      ...project.texts,
      [project.seed]: project.text.replace(state, state.replaceAll('From', 'A').replace('To', 'B')),
    });
    project.do({ kind: 'connect', source: 'way_open', target: 'sailing' });
    expect(project.source('sailing_works')).toContain('(imdl sailing [A: B: (ti T0: T1:)] [T2: T3:] : :)');
    expectDelivery(project);
  });

  test('the template is extended by what the effect lacks, and older instances follow', async () => {
    const project = await ferry();
    const text = project.text.replaceAll('[Cargo: Quay: (ti T0: T1:)] [T2:', '[Cargo: (ti T0: T1:)] [Quay: T2:');
    project.setTexts({ ...project.texts, [project.seed]: text.replace('[Cargo: Quay: (ti', '[Cargo: (ti') });
    project.do(
      { kind: 'duplicate', target: 'carrying', name: 'laden' },
      { kind: 'connect', source: 'laden', target: 'disembarking' },
    );
    expect(project.source('disembarking')).toContain('(mdl [Quay: Cargo: (ti T0: T1:)]');
    for (const label of ['disembarking_works', 'disembarking_works_2'])
      expect(project.source(label)).toContain('[Quay: Cargo: (ti T0: T1:)] [T2: T3:]');
    expectDelivery(project);
  });

  test('a state that lacks a value is refused, unless the author says what to give', async () => {
    const project = (await ferry()).do({
      kind: 'state',
      name: 'calm',
      members: [{ object: 'yard', attribute: 'route', value: 'cape' }],
    });
    const gesture = { kind: 'connect', source: 'calm', target: 'disembarking' } as const;
    expect(project.ask('author', gesture)).toEqual(refusal('needs a value for "Quay"'));
    project.do({ ...gesture, bindings: { Quay: 'cape' } });
    expect(project.source('disembarking_works_2')).toContain('[Cargo: cape (ti T0: T1:)]');
  });

  test.for([
    ['location', 'way_open', '(fact (mk.val ferry location Location: :) T0: T1: : :)'],
    ['carrying', 'way_open', '(fact (icst carrying [] [Quay: Cargo:] : :) T0: T1: : :)'],
    ['embark', 'sailing', '(fact (cmd embark [ferry To:] :) C0: C1: : :)'],
    ['sailing', 'embarking', '(fact (imdl sailing [From: To: (ti T4: T5:)] [T6: T7:] : :) C0: C1: : :)'],
    ['carrying', 'van_delivered', '(icst carrying [] [Quay: Cargo:] : :) T0: T1:'],
    ['berth', 'van_delivered', '(mk.val van berth island :) T0: T1:'],
  ] as const)('%s to %s', async ([source, target, pattern]) => {
    const project = (await ferry()).do({ kind: 'connect', source, target });
    expect(project.source(target)).toContain(pattern);
    expect(project.analysis.findings().filter(({ severity }) => severity === 'error')).toEqual([]);
  });

  test('a drive is pursued with the goal that it was connected to', async () => {
    const project = (await ferry()).do({
      kind: 'connect',
      source: 'berth',
      target: 'delivery',
      object: 'ferry',
      value: 'cape',
    });
    const events = project.run({ run_time: 400 });
    expect(commandsOf(events)).toEqual([expect.stringContaining('mainland'), expect.stringContaining('cape')]);
    expect(meetsDrive(events)).toBe(true);
  });

  test('an impossible connection says why', async () => {
    const project = (await ferry()).do({ kind: 'connect', source: 'carrying', target: 'way_open' });
    expect(project.ask('canConnect', 'carrying', 'sailing')).toEqual({
      ways: ['requirement', 'anti-requirement', 'cause'],
    });
    expect(project.ask('canConnect', 'carrying', 'delivery')).toEqual({ ways: ['goal'] });
    expect(project.ask('canConnect', 'way_open', 'carrying')).toEqual(refusal('circle'));
    expect(project.ask('canConnect', 'sailing', 'way_open')).toEqual(refusal('from the state to the model'));
    expect(project.ask('canConnect', 'way_open', 'sailing')).toEqual(refusal('already'));
    expect(project.ask('canConnect', 'sailing', 'sailing')).toEqual(refusal('itself'));
    expect(project.ask('canConnect', 'van', 'saling')).toEqual(refusal('"sailing"'));
  });
});

describe('the inspector', () => {
  test('shows the parts with their places, and the members of a view that a macro stands for', async () => {
    const project = await ferry();
    const { sections } = accepted(project.ask('inspect', 'sailing'));
    const fields = (name: string, index: number) =>
      Object.fromEntries(
        sections.find((each) => each.name === name)!.parts[index]!.fields.map((field) => [field.name, field.text]),
      );
    expect(sections.map(({ name, parts }) => `${name} ${parts.length}`).join()).toBe(
      'template 3,patterns 2,forward 2,backward 4,outputs 1,ratings 4,views 1',
    );
    expect(fields('patterns', 1)).toMatchObject({ object: 'ferry', attribute: 'berth', value: 'To:', after: 'T2:' });
    expect(fields('views', 0)).toMatchObject({ sync: 'SYNC_ONCE', time: 'now', group: 'primary', activation: '1' });
    const { location, text } = sections[2]!.parts[0]!;
    expect(project.text.split('\n')[location.line - 1]!.slice(location.column - 1, location.endColumn - 1)).toBe(text);
  });

  test('instances keep their arguments as a state gains, reorders and loses variables', async () => {
    const member = { object: 'Cargo', attribute: 'location', value: 'Spot' };
    const project = await ferry();
    const original = project.text;
    project.do({ kind: 'add-part', target: 'way_open', section: 'patterns', index: 0, value: member });
    expect(project.source('sailing_works')).toContain('(icst way_open [] [Cargo: Spot: From: To:] : :)');
    expectDelivery(project);
    project.do({ kind: 'remove-part', target: 'way_open', section: 'patterns', index: 0 });
    expect(project.text).toBe(original);
  });

  test('a change is passed on through states of states, and to programs', () => {
    const project = bare('').do(
      { kind: 'state', name: 'inner', members: [{ object: 'A', attribute: 'color', value: 'cube' }] },
      { kind: 'state', name: 'outer', members: [{ instance: 'inner' }] },
      { kind: 'program', name: 'watch', input: { instance: 'outer' } },
      { kind: 'set-part', target: 'inner', section: 'patterns', index: 0, field: 'value', value: 'Color' },
      { kind: 'set-part', target: 'inner', section: 'patterns', index: 0, field: 'object', value: 'Thing' },
    );
    expect(project.source('outer')).toContain('(icst inner [] [A: Color:] : :)');
    expect(project.source('watch')).toContain('(icst outer [] [A: :] : :)');
  });

  test('guards that were removed are derived again', async () => {
    const project = await ferry();
    for (let left = 4; left > 0; left--)
      project.do({ kind: 'remove-part', target: 'sailing', section: 'backward', index: 0 });
    expectDelivery(project.do({ kind: 'derive-guards', target: 'sailing' }));
  });

  test('a comment inside what is replaced survives', () => {
    const project = bare(
      `s:(cst [] []\n   (fact (mk.val A: ; who\n   color B: :) T0: T1: : :)\n|[]\n|[]\n[stdin] 1) ${VIEW}\n`,
    );
    project.do({ kind: 'set-part', target: 's', section: 'patterns', index: 0, value: { attribute: 'role' } });
    expect(project.text).toMatch(/^; who\ns:\(cst \[\] \[\]\n {3}\(fact \(mk.val : role : :\) T0: T1: : :\)/);
  });

  test('works beside an error, but adds none', async () => {
    const project = await ferry();
    project.setTexts({ ...project.texts, [project.seed]: `${project.text}\nbroken:(mk.val nobody berth 1 1) |[]\n` });
    const rate = { kind: 'set-part', target: 'sailing', section: 'ratings', index: 2 } as const;
    expect(project.do({ ...rate, value: '0.9' }).source('sailing')).toContain('[stdin] 1 1 0.9 1 1)');
    expect(project.ask('author', { ...rate, value: 'high' })).toEqual(refusal('"high"'));
  });
});

describe('rearranging', () => {
  test('a model is copied with its requirements, and a program with its instance', async () => {
    const project = (await ferry()).do(
      { kind: 'duplicate', target: 'sailing', name: 'rowing' },
      { kind: 'duplicate', target: 'announce_delivery' },
    );
    expect(project.source('rowing_grounds')).toContain('(|fact (imdl rowing [');
    expect(project.text).toContain('(ipgm announce_delivery_2 ');
    expectDelivery(project);
  });

  test('a move keeps the macro, and brings up a group that is defined further down', () => {
    const project = bare(`!def (IN G) [[SYNC_ONCE now 0 forever G nil 1]]\n`).do({ kind: 'program', name: 'watch' });
    project.setTexts({ [project.seed]: `${project.text}\n; Quiet\nside:(std_grp 2 0 0 0 []) |[]\n` });
    project.do({ kind: 'move', target: 'watch', group: 'side' });
    expect(project.text).toMatch(/; Quiet\nside:[^]*SILENT 1\) \(IN side\)\n/);
  });

  test('labels and commands are renamed in all files, and what has no label gets one', async () => {
    const project = (await ferry()).do(
      { kind: 'rename', target: 'sail', name: 'steam' },
      { kind: 'rename', target: 'van', name: 'bus' },
    );
    const line = project.text.split('\n').findIndex((each) => each.startsWith('(ipgm raise')) + 1;
    project.do({ kind: 'rename', target: { file: project.seed, line, column: 3 }, name: 'raising' });
    expect(project.texts['world.replicode']).toContain('(cmd steam [ferry To:] :)');
    expect(project.source('raising')).toContain('(ipgm raise_drive');
  });

  test('deleting asks about what depends on it', async () => {
    const project = await ferry();
    const { dependents } = accepted(project.ask('previewDelete', 'embark'));
    expect(dependents.map(({ name, kind }) => name ?? kind)).toEqual([
      'embarking',
      'embarking_works',
      'on_embark',
      'object',
    ]);
    expect(project.ask('author', { kind: 'delete', target: 'embark' })).toEqual(refusal('"embarking" and 3 others'));
    project.do({ kind: 'delete', target: 'sailing', dependents: 'delete' });
    expect(project.text).not.toMatch(/sailing_|A model says|\n\n\n/);
    expect(project.text).toContain('; ---- Sailing');
    project.do({ kind: 'delete', target: 'carrying', dependents: 'keep' });
    expect(project.findings()).toEqual([expect.stringMatching(/^unknown-name.*"carrying"/)]);
  });

  test('the comment above a run of definitions stays with the rest of them', async () => {
    const project = (await ferry()).do({ kind: 'delete', target: 'berth', dependents: 'delete' });
    expect(project.text).toContain('`shoal` on the way.\nlocation:');
  });
});
