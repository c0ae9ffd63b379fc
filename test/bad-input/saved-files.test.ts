/** Files as people save them give the clean file's result, and no tool damages a byte that it did not edit. */
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { applyEdits } from '../../src/engine/analysis/edits.ts';
import { Analysis } from '../../src/engine/analysis/editor/analysis.ts';
import { answer, type Answer } from '../../src/engine/analysis/editor/queries.ts';
import { readTextFile, saveTextFile } from '../../src/host/files/text-files.ts';
import { Shelf } from '../../src/host/session/state-folder.ts';
import { fileLoader, readText } from '../../src/host/target/file-loader.ts';
import { withoutForeignBytes } from '../../src/protocol/foreign-bytes.ts';
import { greeting } from '../workbench/masterplans.ts';
import { command } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';

const starter = (name: string): string => readFileSync(`resources/starter/${name}`, 'utf8');
const SEED = 'agent.replicode';
const CLEAN: Readonly<Record<string, string>> = {
  [SEED]: `!load ./the_world/cart.world\n${starter(SEED)}!ifdef NOTHING\n(ent\n   1)\n!endif\nshed:(std_grp   2 0 0 0 [])   |[]\nspare:(ent 1) |[]\n`,
  'classes.replicode': starter('classes.replicode'),
  'the_world/cart.world': starter('cart.world'),
  'masterplan.json': `{\n   // Þórisson’s\n   "seed": "./${SEED}",\n   "settings": { "run_time": 700 }\n}\n`,
  'settings.xml': `<AERAConfiguration>\n   <!-- Þórisson’s -->\n   <Load source_file_name="./${SEED}"/>\n   <Run run_time="700"/>\n</AERAConfiguration>\n`,
};

const ENCODERS = {
  utf8: (text: string) => Buffer.from(text),
  windows1252: (text: string) => Buffer.from(text.replaceAll('’', '\x92'), 'latin1'),
  utf16le: (text: string) => Buffer.from(text, 'utf16le'),
  utf16be: (text: string) => Buffer.from(text, 'utf16le').swap16(),
};

const habits = fc.record({
  saved: fc.constantFrom(
    ...(['utf8', 'windows1252'] as const).map((encoding) => ({ encoding, mark: '' })),
    ...(['utf8', 'utf16le', 'utf16be'] as const).map((encoding) => ({ encoding, mark: '\uFEFF' })),
  ),
  /** Taken in turn. */
  ends: fc.array(fc.constantFrom('\n', '\r\n', '\r\n', '\r'), { minLength: 1, maxLength: 5 }),
  indent: fc.constantFrom('   ', '\t', '  ', '    '),
  separator: fc.constantFrom('/', '\\'),
  endsLastLine: fc.boolean(),
});
type Habits = typeof habits extends fc.Arbitrary<infer Value> ? Value : never;
const TIDY: Habits = {
  saved: { encoding: 'utf8', mark: '' },
  ends: ['\n'],
  indent: '   ',
  separator: '/',
  endsLastLine: true,
};

/** Each line of code gets a comment by which it can be found again. */
function linesOf(name: string, text: string, { ends, indent, separator, endsLastLine }: Habits): string[] {
  const lines = text.trimEnd().split('\n');
  return lines.map((line, number) => {
    const paths = line.replace(/\.\/[\w/]+/, (path) =>
      path.replaceAll('/', name.endsWith('.json') ? JSON.stringify(separator).slice(1, -1) : separator),
    );
    const code = paths.replace(/^( {3})+/, (spaces) => indent.repeat(spaces.length / 3));
    const comment = /\.(json|xml)$/.test(name) || line.startsWith('; expect') ? '' : ` ; Þórisson’s line ${number}.`;
    return code + comment + (number < lines.length - 1 || endsLastLine ? ends[number % ends.length] : '');
  });
}

function project(habit: Habits, texts = CLEAN): (name?: string) => string {
  const encode = ENCODERS[habit.saved.encoding];
  const files = Object.entries(texts).map(([name, text]) => [
    `my plans/é/${name}`,
    encode(habit.saved.mark + linesOf(name, text, habit).join('')),
  ]);
  const at = scratch(Object.fromEntries(files));
  return (name = '') => at(`my plans/é/${name}`);
}

test.for(['masterplan.json', 'settings.xml'])('%s and all that it names run as the clean files do', async (target) => {
  const clean = await command('run', project(TIDY)(target), '--json');
  expect(clean).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('"learned"') });
  const property = fc.asyncProperty(habits, async (habit) => {
    expect(await command('run', project(habit)(target), '--json')).toEqual(clean);
  });
  await fc.assert(property, { seed: 1, numRuns: 6 });
});

/** As the window does it: the editor holds one kind of line end, and the analysis sees no undecoded byte. */
async function inWindow(
  file: string,
  work: (analysis: Analysis, text: string) => Answer<'setThreshold'> | undefined,
): Promise<void> {
  const opened = (await readTextFile(file))!;
  const text = opened.text.replace(/\r\n?/g, '\n');
  const read = (name: string) => (name === file ? withoutForeignBytes(text) : fileLoader.read(name));
  const analysis = new Analysis({
    seed: file,
    classes: file.replace(SEED, 'classes.replicode'),
    loader: { ...fileLoader, read },
  });
  const outcome = work(analysis, text);
  const tree = analysis.tree(file)!;
  const edits = (outcome && 'changes' in outcome ? outcome.changes : []).map((change) => ({
    start: tree.offset(change.line, change.column),
    end: tree.offset(change.endLine, change.endColumn),
    text: change.text,
  }));
  await saveTextFile(file, applyEdits(text, edits), opened.version);
}

const TOOLS: Readonly<Record<string, (file: string) => Promise<unknown>>> = {
  fmt: (file) => command('fmt', file),
  'lint --fix': (file) => command('lint', '--fix', file),
  promote: (file) => command('promote', file, '--all', '--into', file),
  format: (file) => inWindow(file, (analysis) => answer(analysis, file, 'format')),
  rename: (file) =>
    inWindow(file, (analysis, text) => answer(analysis, file, 'rename', text.indexOf('parking:'), 'café')),
  Keep: (file) =>
    inWindow(file, (analysis) =>
      answer(analysis, file, 'setThreshold', { group: 'shed', name: 'sln_thr', value: 0.5 }),
    ),
};

test.for(Object.entries(TOOLS))(
  '%s makes the same edit in any file, and keeps all other bytes',
  async ([name, tool]) => {
    const texts =
      name === 'lint --fix' ? { ...CLEAN, [SEED]: CLEAN[SEED]!.replace('spare:(ent 1)', 'spare:(ent)') } : CLEAN;
    const codeOf = (file: string): string =>
      readText(file).replace(/;.*/g, '').replaceAll('\\', '/').replace(/\s+/g, ' ').trim();
    const tidy = project(TIDY, texts)(SEED);
    const before = readText(tidy);
    await tool(tidy);
    expect(readText(tidy)).not.toBe(before);
    const property = fc.asyncProperty(habits, async (habit) => {
      const file = project(habit, texts)(SEED);
      await tool(file);
      expect(codeOf(file)).toBe(codeOf(tidy));
      const [bytes, encode] = [readFileSync(file), ENCODERS[habit.saved.encoding]];
      const tails = linesOf(SEED, texts[SEED]!, habit).map((line) => /Þ[^]*/.exec(line)?.[0] ?? '');
      expect(tails.filter((tail) => !bytes.includes(encode(tail)))).toEqual([]);
      expect(bytes.indexOf(encode(`${habit.saved.mark}!load`))).toBe(0);
    });
    await fc.assert(property, { seed: 1, numRuns: 6 });
  },
);

test('the command reads and writes a file in the encoding that was chosen in the window', async () => {
  const source = ENCODERS.windows1252(`(ent   1) |[]\n${greeting('Þórisson’s')}`);
  const at = scratch({ 'seed.replicode': source });
  vi.stubEnv('MASTERPLAN_STATE_DIR', at('state'));
  onTestFinished(() => void vi.unstubAllEnvs());
  expect((await command('run', at('seed.replicode'))).stderr).toContain('not UTF-8');
  await new Shelf(at('state/encodings')).put(at('seed.replicode'), 'windows1252');
  expect(await command('fmt', at('seed.replicode'))).toMatchObject({
    exitCode: 0,
    stdout: `${at('seed.replicode')}\n`,
  });
  expect(readFileSync(at('seed.replicode')).includes(ENCODERS.windows1252('"Þórisson’s"'))).toBe(true);
  expect(await command('run', at('seed.replicode'))).toMatchObject({
    stdout: expect.stringContaining('Þórisson’s'),
    stderr: '',
  });
});
