import { symlinkSync, truncateSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { FILE_LIMITS } from '../../src/engine/settings/file-limits.ts';
import { DEFAULT_SETTINGS } from '../../src/engine/settings/settings.ts';
import { fileLoader } from '../../src/host/target/file-loader.ts';
import { resolveTarget } from '../../src/host/target/resolve-target.ts';
import { scratch, workIn } from './scratch.ts';

describe('a bare file', () => {
  test('takes the nearest classes file at or above it', () => {
    const at = scratch({ 'classes.replicode': '', 'a/user.classes.replicode': '', 'a/b/seed.replicode': '' });
    expect(resolveTarget(at('a/b/seed.replicode'))).toMatchObject({
      seed: at('a/b/seed.replicode'),
      classes: at('a/user.classes.replicode'),
      settings: DEFAULT_SETTINGS,
    });
  });

  test('is refused unread if it is too large', () => {
    const at = scratch({ 'seed.replicode': '' });
    truncateSync(at('seed.replicode'), FILE_LIMITS.fileBytes + 1);
    expect(() => resolveTarget(at('seed.replicode'))).toThrow('size limit of 128 MB');
  });
});

describe('the loader', () => {
  test('gives a file one name, by whatever path', () => {
    const at = scratch({ 'parts/a.replicode': '' });
    symlinkSync(at('parts'), at('link'), 'junction');
    for (const written of ['parts\\a.replicode', 'link/a.replicode', './parts/../parts/a.replicode']) {
      expect(fileLoader.resolve(at('seed.replicode'), written)).toBe(at('parts/a.replicode'));
    }
  });

  test('skips a byte order mark, and tells a missing file from one that cannot be read', () => {
    const at = scratch({ 'a.replicode': '\uFEFF; é' });
    expect(fileLoader.read(at('a.replicode'))).toBe('; é');
    expect(fileLoader.read(at('b.replicode'))).toBeUndefined();
    expect(() => fileLoader.read(at())).toThrow('it is a folder');
  });
});

describe('masterplan.json', () => {
  const read = (text: string) => resolveTarget(scratch({ 'masterplan.json': text, 'a.replicode': '' })());

  test('takes extensions in capitals', () => {
    const manifest = '{ "seed": "A.REPLICODE", "world": "soil.WORLD" }';
    const at = scratch({ 'masterplan.json': manifest, 'A.REPLICODE': '', 'soil.WORLD': '' });
    expect(resolveTarget(at())).toMatchObject({ seed: at('A.REPLICODE'), load: [at('soil.WORLD')] });
  });

  test('names its encoding as the cause when that spoils a path', () => {
    const at = scratch({ 'masterplan.json': Buffer.from('{ "seed": "é.replicode" }', 'latin1'), 'é.replicode': '' });
    expect(() => resolveTarget(at())).toThrow('The name has bytes that are not UTF-8');
  });

  test('may have comments and trailing commas, and keeps the defaults it does not change', () => {
    const { title, settings } = read(
      '{ // why\n"title": "A", "seed": "a.replicode", "settings": { "debug": false, } }',
    );
    expect({ title, settings }).toEqual({ title: 'A', settings: { ...DEFAULT_SETTINGS, debug: false } });
  });

  test.for([
    ['', ':1:1: error: This is not JSON in UTF-8: value expected.'],
    ['{ "seed": "a.replicode"\n"title": "A" }', ':2:1: error: This is not JSON in UTF-8: comma expected.'],
    ['{ “seed”: “a.replicode” }', ':1:3: error: This is not JSON in UTF-8: a name or a text needs straight double'],
    ['{ seed: "a.replicode" }', ':1:3: error: This is not JSON in UTF-8: a name or a text needs straight double'],
    ['{ "seed" = "a.replicode" }', ':1:10: error: This is not JSON in UTF-8: the character U+003D cannot stand here.'],
    ['{ "seed": "my\\a.replicode" }', ':1:11: error: This is not JSON in UTF-8: a backslash must be doubled'],
    ['[]', ':1:1: error: masterplan.json must be an object, not [].'],
    ['{}', ':1:1: error: "seed" is missing.'],
    ['{ "seed": "b.replicode" }', ':1:3: error: There is no '],
    ['{ "seed": "a.replicode",\n "run_time": 5 }', ':2:2: error: There is no field named "run_time".'],
    ['{ "seed": "a.replicode", "settings": {\n"runtime": 5 } }', ':2:1: error: There is no setting named "runtime".'],
    [
      '{ "seed": "a.replicode", "settings": {\n"run_time": "3s" } }',
      ':2:1: error: run_time must be a whole number of milliseconds, 0 or more, not "3s".',
    ],
  ] as const)('%j is refused at its place', ([text, message]) => {
    expect(() => read(text)).toThrow(`masterplan.json${message}`);
  });
});

describe('settings.xml', () => {
  const xml = (body: string, seed = 'a.replicode') =>
    `<AERAConfiguration><Load source_file_name="${seed}"/>\n${body}</AERAConfiguration>`;
  const read = (body: string) => resolveTarget(scratch({ 's.xml': xml(body), 'a.replicode': '' })('s.xml'));

  test('takes the usual value for what it lacks', () => {
    expect(read('<Run run_time=" 250 "/><Debug debug="no"/>')).toMatchObject({
      settings: { ...DEFAULT_SETTINGS, run_time: 250, debug: false },
      dump: undefined,
      models: undefined,
      warnings: [],
    });
  });

  test('looks for an input beside itself, then in the working directory', () => {
    const at = scratch({
      'own/both.xml': xml('', 'seeds\\both.replicode'),
      'own/other.xml': xml('', 'seeds\\other.replicode'),
      'own/seeds/both.replicode': '',
      'seeds/both.replicode': '',
      'seeds/other.replicode': '',
    });
    workIn(at());
    expect(resolveTarget('own/both.xml').seed).toBe(at('own/seeds/both.replicode'));
    expect(resolveTarget('own/other.xml').seed).toBe(at('seeds/other.replicode'));
  });

  test('asks for a dump only under get_objects', () => {
    const flags = 'decompile_objects="yes" ignore_named_objects="yes"';
    expect(read(`<Objects ${flags}/>`).dump).toBeUndefined();
    expect(read(`<Objects get_objects="yes" ${flags}/>`).dump).toEqual({
      file: undefined,
      ignoreNamedObjects: true,
      keepInvalidatedObjects: false,
    });
  });

  test('gives tpx_dsr_thr to the run', () => {
    expect(read('<System tpx_dsr_thr="0.25"/>').settings.tpx_dsr_thr).toBe(0.25);
  });

  test.for([
    ['<Init reduction_core_count="6" time_core_count="2"/>', 'wall clock'],
    ['<Debug trace_levels="all"/>', 'hexadecimal'],
    ['<Objects get_objects="yes" write_objects="yes"/>', 'Binary images'],
    ['<Debug debug="true"/>', 'counts as "no"'],
    ['<Run runtime="5"/>', 'no setting named "runtime"'],
  ] as const)('%s gets a warning', ([body, words]) => {
    expect(read(body).warnings).toMatchObject([{ line: 2, message: expect.stringContaining(words) }]);
  });

  test.for([
    ['<IODevice io_device="tcp_io_device"/>', ':2:11: error: tcp_io_device needs a server or a client'],
    [
      '<IODevice io_device="tcp_io_device"/><TCPConfiguration number_of_clients="2" client_configurations="80"/>',
      ':2:56: error: number_of_clients must be a whole number from 0 to 1',
    ],
    ['<TCPConfiguration server_configurations="here:99999"/>', ':2:19: error: server_configurations must list'],
    [
      '<System\r\n  sim_time_horizon_factor="0,3"/>',
      ':3:3: error: sim_time_horizon_factor must be a number from 0 to 1, not "0,3".',
    ],
    ['<Run run_time=""/>', ':2:6: error: run_time must be'],
    ['<Run run_time="1"/><Run run_time="2"/>', ':2:25: error: run_time is given twice.'],
    ['<Run run_time=5/>', ':2:15: error: This is not XML in UTF-8'],
  ] as const)('%j is refused at its place', ([body, message]) => {
    expect(() => read(body)).toThrow(`s.xml${message}`);
  });
});
