import { readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { LAMP } from '../../src/engine/run/control/test-support.ts';
import { alignedRows, type AlignedRow, type Place } from '../../src/engine/run/recording/compare.ts';
import { finish } from '../../src/engine/run/sliced.ts';
import { encodeBlock, reading } from '../../src/host/recordings/format.ts';
import { command, eventsOf, ticking } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';
import { briefCopyOf, EXAMPLES } from '../examples/catalogue.ts';
import { opened, recording, recordingOfTarget, recordTarget, runToEnd } from './support.ts';

describe('recording', () => {
  test('replaces no file but a recording', () => {
    const at = scratch({ 'seed.replicode': LAMP });
    expect(() => recordingOfTarget(at('seed.replicode'), '--record', at('seed.replicode'))).toThrow('not a recording');
    expect(readFileSync(at('seed.replicode'), 'utf8')).toBe(LAMP);
    recordTarget(at('seed.replicode'), at('a.mprun'));
    expect(opened(recordTarget(at('seed.replicode'), at('a.mprun'))).ending).toEqual({ status: 'finished' });
  });
});

describe('replay', () => {
  test('prints the probes of the run, though its sources are gone', async () => {
    const at = scratch({
      'p/seed.replicode': '!load ./link/tick.replicode\n',
      'p/lib/tick.replicode': ticking('300ms'),
    });
    symlinkSync(at('p/lib'), at('p/link'), 'junction');
    const { stdout } = await command('run', at('p/seed.replicode'));
    recordTarget(at('p/seed.replicode'), at('a.mprun'));
    rmSync(at('p'), { recursive: true });
    expect(stdout).toContain('tick');
    const stderr = expect.stringMatching(/^The replay is exact: all \d+ recorded events are the same/);
    expect(await command('replay', at('a.mprun'))).toEqual({ exitCode: 0, stdout, stderr });
  });

  test('names the first event that differs', async () => {
    const path = scratch()('a.mprun');
    runToEnd(recording(path, { text: ticking('300ms') }));
    const forged = reading(path, (file) =>
      [...file.blocks()].map((block) => {
        if (block.type !== 'events' || block.atUs !== 600_000) return file.bytes(block.start, block.end);
        const text = JSON.stringify(file.content(block)).replace('"tick"', '"tock"');
        return encodeBlock('events', block.atUs, JSON.parse(text));
      }),
    );
    writeFileSync(path, Buffer.concat([readFileSync(path).subarray(0, 16), ...forged]));
    const { exitCode, stderr } = await command('replay', path);
    expect(exitCode).toBe(1);
    expect(stderr).toContain('  recorded: 0s:600ms:0us probe tock\n  replayed: 0s:600ms:0us probe tick');
  });

  test.each([
    ['missing.mprun', 'no such file or directory'],
    ['text.mprun', 'it is not a recording'],
    ['empty.mprun', 'it holds no run'],
    ['', 'it is a folder'],
  ])('refuses "%s"', async (name, reason) => {
    const path = scratch({ 'text.mprun': LAMP, 'empty.mprun': '' })(name);
    expect(await command('replay', path)).toMatchObject({
      exitCode: 2,
      stderr: `error: Cannot read ${path}: ${reason}.\n`,
    });
  });
});

describe('compare', () => {
  test.each(EXAMPLES)('an edit of %s that only shifts ids is no difference', async (name) => {
    const at = briefCopyOf(name);
    recordTarget(at(), at('a.mprun'));
    const seed = at(`${name}.replicode`);
    writeFileSync(seed, `unheard_of:(ent 1) |[]\n${readFileSync(seed, 'utf8')}`);
    recordTarget(at(), at('b.mprun'));
    expect([...opened(at('a.mprun')).store.events()]).not.toEqual([...opened(at('b.mprun')).store.events()]);
    const stdout = expect.stringMatching(/^The runs are the same in all/);
    expect(await command('compare', at('a.mprun'), at('b.mprun'))).toEqual({ exitCode: 0, stdout, stderr: '' });
  });

  test('shows all fields of two events that differ only in what a sentence leaves out', async () => {
    const at = scratch();
    for (const confidence of ['0.50001', '0.50002']) {
      const fact = `(fact (mk.val self essence 1 1) 0s:0ms:0us 0s:100ms:0us ${confidence} 1)`;
      const text = ticking('200ms').replace(/\(prb \[.*\]\)/, `(inj [${fact} [SYNC_ONCE now 1 1 primary nil]])`);
      runToEnd(recording(at(`${confidence}.mprun`), { text }));
    }
    const { stdout } = await command('compare', at('0.50001.mprun'), at('0.50002.mprun'));
    expect(stdout).toMatch(/^- .*confidence=0\.50001.*\n\+ .*confidence=0\.50002/m);
  });

  test('says so if one run only ends before the other', async () => {
    const at = scratch({ 'seed.replicode': ticking('200ms') });
    await command('run', at('seed.replicode'), '--for', '500ms', '--record', at('a.mprun'));
    await command('run', at('seed.replicode'), '--for', '1s', '--record', at('b.mprun'));
    expect((await command('compare', at('b.mprun'), at('a.mprun'))).stdout).toContain('a.mprun has no more events');
  });

  test('shows both runs from their first difference, in pages that miss nothing', async () => {
    const at = scratch();
    const a = runToEnd(recording(at('a.mprun'), { text: ticking('200ms') }));
    const b = runToEnd(recording(at('b.mprun'), { text: `other:(ent 1) |[]\n${ticking('400ms')}` }));
    const { exitCode, stdout } = await command('compare', at('a.mprun'), at('b.mprun'));
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/^The runs first differ at 0s:200ms:0us/);
    expect(stdout).toContain('- 0s:200ms:0us tick fired, needing no input.\n- 0s:200ms:0us probe tick\n');
    expect(stdout).toContain('  0s:400ms:0us probe tick\n');
    const json = JSON.parse((await command('compare', at('a.mprun'), at('b.mprun'), '--json', '--rows', '1')).stdout);
    expect(json).toMatchObject({ difference: { atUs: 200_000 }, rows: [{ b: null }] });

    const [left, right] = [opened(at('a.mprun')), opened(at('b.mprun'))];
    const rows: AlignedRow[] = [];
    for (let from: Place | null = { a: 0, b: 0 }; from;) {
      const page: { rows: AlignedRow[]; next: Place | null } = finish(alignedRows(left, right, { from, limit: 3 }));
      rows.push(...page.rows);
      from = page.next;
    }
    expect(rows.flatMap((row) => row.a?.seq ?? [])).toEqual(a.events.map(({ seq }) => seq));
    expect(rows.flatMap((row) => row.b?.seq ?? [])).toEqual(b.events.map(({ seq }) => seq));
  });
});

describe('export', () => {
  async function exported(format: string): Promise<{ text: string; count: number }> {
    const at = scratch();
    const text = LAMP + ticking('500ms').replace('"tick"', '"=SUM(A1,é)"');
    const { events } = runToEnd(recording(at('a.mprun'), { text }));
    const { stdout } = await command('export', at('a.mprun'), '--format', format);
    await command('export', at('a.mprun'), '--format', format, '--out', at('out'));
    expect(readFileSync(at('out'), 'utf8')).toBe(stdout);
    return { text: stdout, count: events.length };
  }

  test('JSON Lines has each event, with the name of who acted', async () => {
    const { text, count } = await exported('jsonl');
    expect(eventsOf(text)).toHaveLength(count);
    expect(eventsOf(text)).toContainEqual(expect.objectContaining({ kind: 'state-matched', actor: 'lit' }));
  });

  test('CSV has a row for each, and no formula', async () => {
    const { text, count } = await exported('csv');
    expect(text.trimEnd().split('\r\n')).toHaveLength(count + 1);
    expect(text).toContain(`,500000,probe,,"'=SUM(A1,é)",`);
  });

  test('Perfetto gets an instant for each on a named thread, and counters', async () => {
    const { text, count } = await exported('perfetto');
    const entries: { ph: string; tid: number; name: string; args: object }[] = JSON.parse(text).traceEvents;
    const threads = new Set(entries.filter(({ name }) => name === 'thread_name').map(({ tid }) => tid));
    expect(entries.filter(({ ph, tid }) => ph === 'i' && threads.has(tid))).toHaveLength(count);
    expect(entries).toContainEqual({ pid: 1, ph: 'C', ts: 100_000, name: 'lamp light', args: { value: 0 } });
  });

  test('never writes over the recording', async () => {
    const path = scratch()('a.mprun');
    runToEnd(recording(path));
    expect(await command('export', path, '--out', path)).toMatchObject({ exitCode: 2 });
    expect(opened(path).ending).toEqual({ status: 'finished' });
  });
});
