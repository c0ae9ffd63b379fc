import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { settingsXml } from '../../bench/settings-xml.ts';
import { command, ticking } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';
import { briefCopyOf, EXAMPLES } from '../examples/catalogue.ts';
import { recording, runToEnd } from '../recordings/support.ts';
import { crane } from './crane.ts';

/**
 * The lines that the Visualizer reads. `<…>` is an object number and `(<…>)` a detail number. Within them stand the class
 * of that object, then that of its first member, and so on.
 */
const FORMS = [
  'load mdl <mdl>, MDLController(N) strength:R cnt:N sr:R',
  'load cst <cst>, CSTController(N)',
  'T -> mdl <mdl> strength:R cnt:N sr:R, MDLController(N)',
  'T -> cst <cst>, CSTController(N)',
  'T mdl <mdl> cnt:N sr:R',
  'T mdl <mdl> strength:R',
  'T mdl <mdl> W',
  'T I/O device inject <fact mk.val>, ijt T',
  'T I/O device eject <fact cmd>',
  'T A/F -> <fact>|<fact> (W)',
  'T fact <fact icst cst> icst[<cst>][L]',
  'T fact <fact pred fact icst cst> pred fact (<fact icst cst>) icst[<cst>][L]',
  'T mdl <mdl> predict -> mk.rdx <mk.rdx fact imdl mdl>',
  'T mdl <mdl> predict imdl -> mk.rdx <mk.rdx fact imdl mdl>',
  'T mdl <mdl> abduce -> mk.rdx <mk.rdx fact imdl mdl>',
  'T fact <fact> -> fact <fact success fact pred> success fact <fact pred fact> pred',
  'T |fact <fact success fact pred> fact <fact pred fact> pred failure',
  'T -> drive <fact goal fact>, ijt T',
  'T fact <fact success fact goal>: <fact goal fact> goal success (TopLevel)',
  'T mdl <mdl>: fact <fact goal fact> super_goal -> fact <fact goal fact> simulated goal',
  'T cst <cst>: fact <fact goal fact icst> super_goal -> fact <fact goal fact> simulated goal',
  'T mdl <mdl>: fact <fact goal fact> super_goal -> fact (<fact pred fact cmd>) simulated pred start, using req (<fact pred fact imdl>), ijt T',
  'T mdl <mdl>: fact <fact> pred -> fact <fact pred fact> simulated pred',
  'T mdl <mdl>: fact <fact> pred -> fact <fact pred fact> simulated pred, using req (<fact pred fact imdl>)',
  'T cst <cst>: fact <fact> -> fact <fact pred fact icst cst> simulated pred fact icst [L]',
];
/** The Masterplans below need not come to these. */
const RARE_FORMS = [
  'T mdl <mdl>: fact <fact goal fact> super_goal -> fact (<fact pred fact cmd>) simulated pred start, ijt T',
  'T mdl <mdl>: fact <fact> pred -> fact <fact pred fact imdl> simulated pred fact imdl',
  'T mdl <mdl>: fact <fact> pred -> fact <fact pred fact imdl> simulated pred fact imdl, using req (<fact pred fact imdl>)',
];
const SIGNS = {
  T: '\\d+s:\\d+ms:\\d+us',
  N: '\\d+',
  R: '[\\d.]+',
  L: '(?<members>(?: \\d+)+)',
  W: '(?:ONCE|PERIODIC|HOLD|AXIOM|deleted|phased in|phased out)',
};
const READERS = [...FORMS, ...RARE_FORMS].map((form) => {
  const escaped = form.replaceAll(/[()[\]|]/g, '\\$&').replaceAll(/<[a-z. ]+>/g, '(\\d+)');
  const pattern = new RegExp(`^${escaped.replaceAll(/\b[TNRLW]\b/g, (sign) => Reflect.get(SIGNS, sign))}$`);
  return { form, pattern, slots: [...form.matchAll(/(\(?)<([a-z. ]+)>/g)] };
});

/** Each entry as its words, under its label, its `number` and its `(detail)`. */
function entriesOf(dump: string): Map<string | undefined, string[]> {
  const entries = new Map<string | undefined, string[]>();
  for (const [, number, detail, label, body] of dump.matchAll(/^(\d*)(\(\d+\)) (\w+):\(\|?(.*)/gm)) {
    expect(entries.has(detail)).toBe(false);
    for (const key of [number, detail, label]) entries.set(key, body!.split(/[\s[\]]+/));
  }
  return entries;
}

/** @returns the forms that were met */
function check(trace: string, dump: string): string[] {
  const entries = entriesOf(dump);
  const classesOf = (key: string | undefined, depth: number): string =>
    depth === 0 ? '' : `${entries.get(key)?.[0]} ${classesOf(entries.get(key)?.[1], depth - 1)}`.trim();
  const faults: string[] = [];
  const forms = trace.match(/.+/g)!.map((line) => {
    const demand = (key: string | undefined, classes: string) => {
      if (classesOf(key, classes.split(' ').length) !== classes) faults.push(`${line}: ${key} is no ${classes}`);
    };
    const reader = READERS.find(({ pattern }) => pattern.test(line));
    if (reader === undefined) throw new Error(`No form fits: ${line}`);
    const match = reader.pattern.exec(line)!;
    for (const [at, [, isDetail, classes]] of reader.slots.entries()) {
      demand(isDetail ? `(${match[at + 1]})` : match[at + 1], classes!);
    }
    for (const member of match.groups?.members?.match(/\d+/g) ?? []) demand(member, 'fact');
    if (line.includes('mk.rdx')) {
      const [, , input, ...rest] = entries.get(match[2])!;
      demand(input, line.includes('abduce') ? 'fact goal fact' : 'fact');
      demand(rest[rest.indexOf('1)') - 1], line.includes('abduce') ? 'fact goal fact' : 'fact pred fact');
    }
    if (/simulated (goal|pred)/.test(line)) {
      const product = line.includes('start') ? `(${match[3]})` : match[3];
      demand(entries.get(entries.get(product)?.[1])?.[line.endsWith('goal') ? 3 : 2], 'sim');
    }
    return reader.form;
  });
  expect(faults.slice(0, 5)).toEqual([]);
  return forms;
}

const model = (cause: string, effect: string) =>
  `(mdl [] [(fact (mk.val ball ${cause} :) T0: T1: : :) (fact (mk.val ball ${effect} :) T2: T3: : :)] [T2:(+ T0 100ms) T3:(+ T1 100ms)] [] [stdin] 0 1 1 1 1) [[SYNC_ONCE now 0 forever primary nil 1]]`;

/** A device, with one model of it that proves right and one that proves wrong. */
const BALL = `ball:(ent 1) |[]
wake:(pgm [] [] [] [(cmd ready ["ball" ball] 1) (cmd set_velocity_y [ball 1] 1)] 1) |[]
rolls:${model('position_y P:', 'velocity_y 1')}
sinks:${model('position_y P:', 'velocity_y -1')}
(ipgm wake [] RUN_ONCE 100ms VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever stdin nil 1]]
`;

test('every line has a form that the Visualizer reads, and every number leads to an object of the right class', async () => {
  const at = scratch({ 'ball.replicode': BALL });
  const met = new Set<string>();
  for (const target of [at('ball.replicode'), ...EXAMPLES.map((name) => briefCopyOf(name)())]) {
    const { exitCode, stderr } = await command('run', target, '--runtime-out', at('trace'), '--dump', at('dump'));
    expect(exitCode, stderr).toBe(0);
    for (const form of check(readFileSync(at('trace'), 'utf8'), readFileSync(at('dump'), 'utf8'))) met.add(form);
  }
  expect(FORMS.filter((form) => !met.has(form))).toEqual([]);
});

test('a settings.xml gets the lines of its trace_levels, in its file or else on standard output', async () => {
  const { at, read } = crane();
  const xml = settingsXml({ classes: 'classes.replicode', seed: 'crane.replicode', runTimeMs: 1000, dump: false });
  writeFileSync(at('none.xml'), xml);
  await command('run', at('none.xml'));
  expect(existsSync(at('runtime_out.txt'))).toBe(false);

  const ratings = xml.replace('trace_levels="0"', 'trace_levels="40"');
  writeFileSync(at('ratings.xml'), ratings);
  expect((await command('run', at('ratings.xml'))).stderr).toBe('');
  expect(read('runtime_out.txt')).toMatch(/^(\S+ mdl \d+ (cnt|strength|deleted|phased).*\n)+$/);

  writeFileSync(at('printed.xml'), ratings.replace('runtime_out.txt', ''));
  const { stdout } = await command('run', at('printed.xml'));
  expect(stdout.match(/^\S+ mdl .*\n/gm)?.join('')).toBe(read('runtime_out.txt'));
});

test('the trace replaces neither a source nor the dump', async () => {
  const at = scratch({ 'seed.replicode': ticking('100ms') });
  for (const file of [at('seed.replicode'), at('dump')]) {
    const { stderr } = await command('run', at('seed.replicode'), '--dump', at('dump'), '--runtime-out', file);
    expect(stderr).toContain('this run already uses it');
  }
  expect(readFileSync(at('seed.replicode'), 'utf8')).toBe(ticking('100ms'));
});

test('an export holds what the run would have written, opens by its own settings.xml, and replaces nothing', async () => {
  const at = scratch({});
  const read = (folder: string) =>
    ['runtime_out.txt', 'decompiled_objects.txt'].map((name) => readFileSync(at(folder + name), 'utf8'));
  const results = ['--runtime-out', at('runtime_out.txt'), '--dump', at('decompiled_objects.txt')];
  expect((await command('test', 'resources/examples/ferry', '--record', at('a.mprun'), ...results)).exitCode).toBe(0);
  const exportIt = () => command('export', at('a.mprun'), '--format', 'visualizer', '--out', at('R&D'));
  expect((await exportIt()).exitCode).toBe(0);
  expect(read('R&D/')).toEqual(read(''));

  writeFileSync(at('R&D/runtime_out.txt'), 'mine');
  expect((await exportIt()).stderr).toContain('runtime_out.txt already exists');
  expect(read('R&D/')[0]).toBe('mine');

  expect((await command('run', at('R&D/settings.xml'))).stderr).toBe('');
  expect(read('R&D/')).toEqual(read(''));
});

test('the sources of an export load each other, though two had one name', async () => {
  const at = scratch({
    'seed.replicode': '!load a/part.replicode ; first\r\n!load b\\part.replicode\r\n',
    'a/part.replicode': 'kiln:(ent 1) |[]\n',
    'b/part.replicode': '!load ../last.replicode\n',
    'last.replicode': 'clay:(ent 1) |[]\n',
    'extra.replicode': ticking('400ms', 'kiln clay'),
  });
  const { stdout } = await command(
    'run',
    at('seed.replicode'),
    '--load',
    at('extra.replicode'),
    '--record',
    at('a.mprun'),
  );
  await command('export', at('a.mprun'), '--format', 'visualizer', '--out', at('out'));
  expect(await command('run', at('out/settings.xml'))).toEqual({ exitCode: 0, stdout, stderr: '' });
  expect(stdout).toContain('clay');
});

test('an export warns of a dump that is too long for the Visualizer', async () => {
  const facts = '(inj [(fact (mk.val self self 1 1) now now 1 1) [SYNC_ONCE now 0 1 root nil]])'.repeat(100);
  const at = scratch({
    'seed.replicode': `flood:(pgm [] [] [] [${facts.replaceAll(')(', ') (')}] 1) |[]
(ipgm flood [] RUN_ALWAYS 3ms VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever stdin nil 1]]\n`,
  });
  await command('run', at('seed.replicode'), '--record', at('a.mprun'));
  const { exitCode, stderr } = await command('export', at('a.mprun'), '--format', 'visualizer', '--out', at('out'));
  expect([exitCode, stderr]).toEqual([0, expect.stringContaining('reads at most 65,535')]);
});

test('a recording that does not replay leaves no file', async () => {
  const at = scratch({});
  const recorded = recording(at('a.mprun'));
  recorded.run.agent.executive.reporter.report({ kind: 'probe', text: 'from nowhere', objects: [] });
  runToEnd(recorded);
  const { stderr } = await command('export', at('a.mprun'), '--format', 'visualizer', '--out', at('out/deep'));
  expect(stderr).toContain('its replay differs');
  expect(readdirSync(at())).toEqual(['a.mprun']);
});
