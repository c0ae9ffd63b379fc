import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Gesture } from '../../src/engine/analysis/authoring/gesture.ts';
import { commentsIn } from '../../src/engine/analysis/authoring/words.ts';
import { errorsOf } from '../../src/engine/analysis/editor/revision.ts';
import { accepted, Project, withCrlfAndTabs } from './project.ts';

/** A comment at the end of every third line of code, each different from the rest. */
function commented(text: string): string {
  const lines = text.split('\n');
  return lines.map((line, at) => (at % 3 === 0 && /^[^;!]+$/.test(line) ? `${line} ; note ${at}` : line)).join('\n');
}

/** `pick` makes each choice, among what the project has by now. */
function gestureFor(project: Project, pick: <T>(choices: readonly T[]) => T): Gesture {
  const own = [...project.analysis.labels].filter(([, { tree }]) => tree.file in project.texts).map(([label]) => label);
  const ofClass = (...roles: string[]) =>
    pick(['stdin', ...own.filter((label) => roles.includes(project.analysis.objectNamed(label)?.cls.role ?? 'mdl'))]);
  const name = pick(['a', 'b', 'c', 'd', 'é', 'T0', 'From', 'van']);
  const value = () => pick(['From', 'X', '3', '[X]', ':', '(+ X 1)', ofClass('ent')]);
  const fact = () => ({ object: pick(['X', ofClass('ent')]), attribute: ofClass('ont'), value: value() });
  const command = () => ({ command: pick(['sail', 'embark', 'a']), args: ['ferry', 'X'] });
  const target = ofClass('cst', 'mdl', pick(['pgm', 'ent', 'ont', 'mdl']));
  const section = pick([...accepted(project.ask('inspect', target)).sections, { name: 'views' as const, parts: [] }]);
  const part = { target, section: section.name, index: pick([...section.parts.keys(), 0]) };
  const field = pick([undefined, ...(section.parts[part.index]?.fields ?? [])])?.name;
  const text = () => pick([value(), '(> T1 T0)', 'stdout', section.parts[0]?.text ?? '', '(']);
  return pick<Gesture>([
    { kind: pick(['entity', 'attribute', 'group', 'command', 'program'] as const), name },
    { kind: 'state', name, members: [fact(), pick([fact(), { instance: ofClass('cst') }])] },
    { kind: 'model', name, cause: command(), effect: fact() },
    { kind: 'drive', name, goal: fact() },
    { kind: 'initial-value', ...fact() },
    { kind: 'effect', when: command(), sets: fact(), conditions: [fact()] },
    {
      kind: 'connect',
      source: ofClass('cst'),
      target: ofClass('mdl'),
      as: pick(['requirement', 'anti-requirement'] as const),
    },
    { kind: 'connect', source: ofClass('cst', 'ont'), target: ofClass('cst') },
    { kind: 'connect', source: pick([ofClass('cst', 'ont', 'mdl'), 'sail']), target: ofClass('mdl') },
    { kind: 'set-part', ...part, field, value: text() },
    { kind: 'set-part', target: ofClass('cst', 'mdl'), section: 'patterns', index: 0, value: fact() },
    { kind: 'add-part', ...part, value: text() },
    { kind: 'remove-part', ...part },
    { kind: 'derive-guards', target },
    { kind: 'rename', target, name },
    { kind: 'duplicate', target },
    { kind: 'move', target, group: ofClass('grp') },
    { kind: 'delete', target, dependents: pick(['delete', undefined] as const) },
  ]);
}

/** The comments on and inside a definition, and those that touch it from above. */
function commentsAt(
  project: Project,
  { file, line, endLine }: { file: string; line: number; endLine: number },
): string[] {
  const lines = project.texts[file]!.split(/\r?\n/);
  const first = lines.slice(0, line - 1).findLastIndex((each) => !/^\uFEFF?;/.test(each)) + 1;
  // The instance of a program follows it.
  return commentsIn(lines.slice(first, endLine + Number(lines[endLine]?.startsWith('(ipgm'))).join('\n'));
}

function mayGo(project: Project, gesture: Gesture): string[] {
  // Expectations follow a rename.
  if (gesture.kind === 'rename') return commentsOf(project).filter((comment) => comment.startsWith('; expect '));
  if (gesture.kind !== 'delete') return [];
  const doomed = [
    accepted(project.ask('inspect', gesture.target)),
    ...accepted(project.ask('previewDelete', gesture.target)).dependents,
  ];
  return doomed.flatMap(({ location }) => commentsAt(project, location));
}

const commentsOf = (project: Project) => commentsIn(Object.values(project.texts).join('\n'));

test.for([
  ['LF and spaces', commented],
  ['CRLF, tabs and a byte order mark', (text: string) => `\uFEFF${withCrlfAndTabs(commented(text))}`],
] as const)(
  'with %s, any gestures keep the text compiling and its comments, and can be undone',
  async ([, restyle]) => {
    const { texts, seed } = await Project.from('planning', restyle);
    const kinds = new Set<string>();
    const property = fc.property(fc.infiniteStream(fc.noBias(fc.nat())), (numbers) => {
      const project = new Project(texts, seed);
      for (let step = 0; step < 15; step++) {
        const gesture = gestureFor(project, (choices) => choices[numbers.next().value % choices.length]!);
        const outcome = project.ask('author', gesture);
        if ('refusal' in outcome) continue;
        kinds.add(gesture.kind);
        const [before, excused] = [commentsOf(project), mayGo(project, gesture)];
        project.apply(outcome.changes);
        const [after, context] = [new Set(commentsOf(project)), JSON.stringify(gesture)];
        expect(errorsOf(project.analysis), context).toEqual([]);
        expect(
          before.filter((comment) => !after.has(comment) && !excused.includes(comment)),
          context,
        ).toEqual([]);
        expect(
          project.findings().filter((each) => each.startsWith('instance-arguments:')),
          context,
        ).toEqual([]);
      }
      if (texts[seed]!.includes('\r')) expect(Object.values(project.texts).join()).not.toMatch(/(?<!\r)\n|\n {3}/);
      expect(project.undone()).toEqual(texts);
    });
    fc.assert(property, { seed: 6, numRuns: 8 });
    expect(kinds.size).toBeGreaterThan(10);
  },
);

test('no gesture throws, wherever the text is damaged', async () => {
  const { texts, seed } = await Project.from('planning');
  const text = texts[seed]!.replace(/^;.*\n/gm, '');
  const property = fc.property(fc.infiniteStream(fc.noBias(fc.nat())), (numbers) => {
    const pick = <T>(choices: readonly T[]) => choices[numbers.next().value % choices.length]!;
    const damage = (word: string) => (numbers.next().value % 60 === 0 ? pick(['', '(', ']', 'x', '\n', '[]']) : word);
    const project = new Project({ ...texts, [seed]: text.replace(/[()[\]]|\w+/g, damage) }, seed);
    for (let step = 0; step < 15; step++) expect(project.ask('author', gestureFor(project, pick))).toBeDefined();
  });
  fc.assert(property, { seed: 6, numRuns: 8 });
});
