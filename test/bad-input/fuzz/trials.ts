/**
 * Each trial makes one case from its dice, and throws if the product crashes, hangs or breaks a promise.
 * It says whether the case was accepted, so that a generator whose cases are all refused is noticed.
 */
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { runInNewContext } from 'node:vm';
import { Analysis } from '../../../src/engine/analysis/editor/analysis.ts';
import { answer } from '../../../src/engine/analysis/editor/queries.ts';
import { readExpectations } from '../../../src/engine/analysis/expectations/read-expectations.ts';
import { buildGraph } from '../../../src/engine/analysis/graph/build.ts';
import { fixAll } from '../../../src/engine/analysis/lint/fix-all.ts';
import { compile, type CompileRequest } from '../../../src/engine/language/compile.ts';
import { formatDiagnostic } from '../../../src/engine/language/diagnostic.ts';
import { formatFile } from '../../../src/engine/language/format/format.ts';
import { memoryLoader } from '../../../src/engine/language/loader.ts';
import type { Program } from '../../../src/engine/language/program.ts';
import type { Run } from '../../../src/engine/run/contract.ts';
import { createRun } from '../../../src/engine/run/create-run.ts';
import { Judge } from '../../../src/engine/run/expectations/judge.ts';
import { loadParts } from '../../../src/engine/run/parts.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../../src/engine/settings/settings.ts';
import type { Change } from '../../../src/engine/trace/change.ts';
import { encodeBlock, HEADER_BYTES, reading } from '../../../src/host/recordings/format.ts';
import { command } from '../../cli/harness.ts';
import { damage, damageData } from './damage.ts';
import type { Dice } from './dice.ts';
import { CURIOSITY, generateMasterplan, type Generated } from './masterplans.ts';
import { ATTRIBUTES, THINGS, value } from './values.ts';

/** `folder` is empty. What a trial writes there shows what its case was. */
export type Trial = (dice: Dice, folder: string) => Promise<boolean>;
type Texts = Readonly<Record<string, string>>;

const [SEED, CLASSES, WORLD] = ['seed.replicode', 'classes.replicode', 'table.world'] as const;
/** A runaway has limits of its own, which take longer to reach. */
const MOST_JOBS = 3000;
const HANG_MS = 20_000;

/** Only V8 can break into a loop that never ends. */
function unlessHung<Result>(work: () => Result): Result {
  return runInNewContext('work()', { work }, { timeout: HANG_MS });
}

function write(folder: string, texts: Texts): void {
  for (const [name, text] of Object.entries(texts)) writeFileSync(path.join(folder, name), text);
}

function manifestOf(settings: Partial<Settings>): Texts {
  return { 'masterplan.json': JSON.stringify({ seed: SEED, classes: CLASSES, world: WORLD, settings }, null, 2) };
}

function requestOf(texts: Texts): CompileRequest {
  return { seed: SEED, classes: CLASSES, load: [WORLD], loader: memoryLoader(texts) };
}

function traceOf(program: Program, settings: Settings, slice: number, changes: readonly Change[]): [string[], Run] {
  const trace: string[] = [];
  const run = createRun(program, settings, { onEvent: (event) => trace.push(JSON.stringify(event)) });
  for (const change of changes) {
    run.advance(40);
    trace.push(JSON.stringify(run.apply(change)));
  }
  while (run.jobs < MOST_JOBS && run.advance(Math.min(slice, MOST_JOBS - run.jobs)) === 'running');
  return [trace, run];
}

/** Runs it twice, cut into other slices. Gives what was learned, or nothing if it does not compile. */
async function execute(
  { texts, settings: chosen }: Generated,
  folder: string,
  changes: readonly Change[] = [],
): Promise<string | undefined> {
  write(folder, { ...texts, ...manifestOf(chosen), 'changes.json': JSON.stringify(changes) });
  const { program } = unlessHung(() => compile(requestOf(texts)));
  if (program === undefined) return undefined;
  const settings = { ...DEFAULT_SETTINGS, ...chosen };
  await loadParts(program, settings);
  return unlessHung(() => {
    const [first, run] = traceOf(program, settings, MOST_JOBS, changes);
    assert.deepEqual(traceOf(program, settings, 7, changes)[0], first, 'The second run has another trace.');
    assert.notEqual([...run.dump()].join(''), '');
    const learned = [...run.exportModels()].join('');
    if (changes.length > 0) return learned;
    const { diagnostics } = compile(requestOf({ ...texts, [SEED]: `${texts[SEED]}\n\n${learned}` }));
    const isSound = compile(requestOf({ ...texts, [SEED]: `${texts[SEED]}\n\n(ent 1) |[]` })).program !== undefined;
    const error = diagnostics.find(({ severity }) => severity === 'error');
    if (isSound && error) assert.fail(`What was learned does not compile: ${formatDiagnostic(error)}`);
    return learned;
  });
}

function useTools(dice: Dice, texts: Texts, file: string): void {
  const analysis = new Analysis(requestOf(texts), { openaera: dice.chance(0.3) });
  for (const { message, line, column } of analysis.findings()) {
    assert.ok(line >= 1 && column >= 1, `This has no place: ${message}`);
    assert.doesNotMatch(message, /\p{Cc}/u);
  }
  buildGraph(analysis.compilation);
  const { length } = texts[file]!;
  for (const offset of dice.some(2, 2, () => dice.below(length + 1))) {
    for (const query of ['hover', 'signature', 'definition', 'references', 'deriveGuards'] as const) {
      answer(analysis, file, query, offset);
    }
    answer(analysis, file, 'complete', offset, []);
    answer(analysis, file, 'rename', offset, 'other');
  }
  for (const query of ['hints', 'actions', 'colours'] as const) answer(analysis, file, query, 0, length);
  for (const query of ['outline', 'folds'] as const) answer(analysis, file, query);
  const formatted = formatFile(file, requestOf(texts));
  if ('text' in formatted)
    assert.deepEqual(
      formatFile(file, requestOf({ ...texts, [file]: formatted.text })),
      formatted,
      'Formatting does not settle.',
    );
  const fixed = { ...texts, ...Object.fromEntries(fixAll(requestOf(texts)).texts) };
  if (analysis.compilation.program) assert.ok(compile(requestOf(fixed)).program, 'The fixes broke it.');
}

function damaging(file: keyof Generated['texts']): Trial {
  return async (dice, folder) => {
    const whole = generateMasterplan(dice);
    const texts = { ...whole.texts, [file]: damage(dice, whole.texts[file]) };
    const learned = await execute({ ...whole, texts }, folder);
    unlessHung(() => useTools(dice, texts, file));
    return learned !== undefined;
  };
}

const EXPECTATIONS = [
  '(cmd push [hand X:]) at least 2 times between 100ms and 1s',
  'never not (mk.val cube position [1 ::]) within 0.5 by 800ms',
  'drive wish met at least 95% after 1s ..\n; with seed=2 noise=position:1%',
  'model (cmd push ::) -> not (mk.val : level 3) learned once',
  'probe "seen" at 320ms ; a remark',
  'countermeasure drives raised before 1s with countermeasures=drives:2+horizon:1',
  'thresholds restored by 2s',
];

const SMALL = { [SEED]: 'hand:(ent 1) |[]\n', [CLASSES]: '!load std.replicode\n', [WORLD]: '' };
const SETTINGS_XML = `<?xml version="1.0" encoding="utf-8"?>
<AERAConfiguration>
  <Load usr_class_path="./${CLASSES}" source_file_name=".\\${SEED}" io_device="test_mem"/>
  <Init base_period="50000" reduction_core_count="0" time_core_count="0"/>
  <System mdl_inertia_sr_thr="0.9" noise="heat:1%" countermeasures="drives:2"/> <!-- &amp; -->
  <Debug debug="yes" trace_levels="CC"><Objects get_objects="no"/></Debug>
  <Run run_time="100" probe_level="2"/>
</AERAConfiguration>`;

async function isAccepted(...args: string[]): Promise<boolean> {
  const { exitCode, stdout, stderr } = await command(...args);
  assert.ok(exitCode === 0 || stdout + stderr !== '', 'It failed without a word.');
  assert.doesNotMatch(stderr, /[^\P{Cc}\n]/u);
  return exitCode === 0;
}

/** These are only linted, since damage could make them name any file to write. */
function configuring(name: string, generate: (dice: Dice) => string): Trial {
  return (dice, folder) => {
    write(folder, { ...SMALL, [name]: damage(dice, generate(dice)) });
    return isAccepted('lint', path.join(folder, name));
  };
}

function generateChange(dice: Dice, texts: Generated['texts']): Change {
  const slip = (text: string): string => (dice.chance(0.5) ? damage(dice, text) : text);
  const [thing, attribute] = [dice.word(THINGS), dice.word(ATTRIBUTES)];
  const file = dice.pick([SEED, SEED, CLASSES, WORLD]);
  const text = slip(`(mk.val ${thing} ${attribute} ${value(dice)})`);
  return dice.either<Change>(
    () => ({
      kind: 'inject',
      as: dice.pick(['fact', 'goal'] as const),
      negated: dice.chance(0.2),
      text,
      forUs: 100_000,
    }),
    () => ({ kind: 'act', command: slip(`(cmd push [${thing} ${value(dice)}])`) }),
    () => ({ kind: 'disturb', thing: slip(thing), attribute, value: dice.pick([3, null, 'cube', [1, 'x'], true]) }),
    () => ({ kind: 'define', files: { [file]: slip(generateMasterplan(dice).texts[file]) } }),
    () => ({ kind: 'define', files: { [file]: damage(dice, texts[file]) } }),
  );
}

export const TRIALS: Readonly<Record<string, Trial>> = {
  executive: async (dice, folder) => (await execute(generateMasterplan(dice), folder)) !== undefined,
  replicode: damaging(SEED),
  classes: damaging(CLASSES),
  world: damaging(WORLD),

  async changes(dice, folder) {
    const masterplan = generateMasterplan(dice);
    const changes = dice.some(2, 4, () => generateChange(dice, masterplan.texts));
    return (await execute(masterplan, folder, changes)) !== undefined;
  },

  async 'saved-state'(dice, folder) {
    const { texts, settings } = generateMasterplan(dice);
    const curious = texts[SEED].replace(CURIOSITY, '') + CURIOSITY;
    const saved = await execute({ texts: { ...texts, [SEED]: curious }, settings }, folder);
    if (saved === undefined) return false;
    const cut = dice.chance(0.5) ? saved.lastIndexOf('(mk.val explore') : 0;
    const seed = curious + saved.slice(0, cut) + damage(dice, saved.slice(cut));
    return (await execute({ texts: { ...texts, [SEED]: seed }, settings }, folder)) !== undefined;
  },

  async expectations(dice, folder) {
    const generated = generateMasterplan(dice).texts;
    const comments = dice.some(2, 4, () => `; expect ${damage(dice, dice.pick(EXPECTATIONS))}\n`);
    const texts = { ...generated, [SEED]: generated[SEED] + comments.join('') };
    write(folder, texts);
    const { program, trees } = compile(requestOf(texts));
    if (program === undefined) return false;
    await loadParts(program);
    return unlessHung(() => {
      const expected = readExpectations(program, trees);
      const judge = new Judge(program, expected, DEFAULT_SETTINGS);
      const run = createRun(program, DEFAULT_SETTINGS, { onEvent: (event) => judge.see(event) });
      run.advance(MOST_JOBS);
      assert.equal(judge.verdicts(run.nowUs).length, expected.expectations.length);
      return expected.expectations.length > 0;
    });
  },

  manifest: configuring('masterplan.json', (dice) => manifestOf(generateMasterplan(dice).settings)['masterplan.json']!),
  'settings-xml': configuring('settings.xml', () => SETTINGS_XML),

  options(dice, folder) {
    write(folder, {
      ...SMALL,
      [SEED]:
        'end:(pgm [] [] [] [(stop [])] 1) |[]\n(ipgm end [] RUN_ONCE 0us VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever root nil 1]]',
    });
    const option = dice.either(
      () => `--for=${damage(dice, '1.5 s')}`,
      () => `--seed=${damage(dice, '12')}`,
      () =>
        `--set=${damage(dice, dice.pick(['noise=heat:1%,level:2', 'countermeasures=drives:2+horizon:1', 'scenario=rounds:3']))}`,
      () => `--set=${dice.pick(Object.keys(DEFAULT_SETTINGS))}=${dice.chance(0.5) ? damage(dice, '1') : '1'}`,
    );
    write(folder, { 'option.txt': option });
    return isAccepted('run', path.join(folder, SEED), option);
  },

  /** The checksums stay right, as after a writer with a fault. Changed bytes are tried in test/recordings. */
  async recording(dice, folder) {
    const file = path.join(folder, 'run.mprun');
    await command('run', 'resources/examples/greenhouse', '--for', '500ms', '--record', file);
    const blocks = reading(file, (recorded) => {
      const all = [...recorded.blocks()];
      const chosen = dice.pick(all);
      const content = damageData(dice, recorded.content(chosen));
      return all.map((block) =>
        block === chosen
          ? encodeBlock(block.type!, block.atUs, content as never)
          : recorded.bytes(block.start, block.end),
      );
    });
    writeFileSync(file, Buffer.concat([readFileSync(file).subarray(0, HEADER_BYTES), ...blocks]));
    return isAccepted(
      ...dice.pick([['replay'], ['export'], ['export', '--format=csv'], ['explain'], ['compare', file]]),
      file,
    );
  },
};
