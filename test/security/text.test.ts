/** Whatever an author writes stays text, in all that the command puts out. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { csvCell } from '../../src/engine/run/recording/export-events.ts';
import { command, eventsOf } from '../cli/harness.ts';
import { scratch, workIn } from '../cli/scratch.ts';

const MARKUP = '=1+1,<img src=x onerror=alert(1)></title>&lt;';
const CONTROLS = '\u001B[2J\u009B2J\u0007\u007F';
const RAW_CONTROL = /[^\P{Cc}\t\n\r]|\r(?!\n)/u;
const NASTY = MARKUP + CONTROLS;
/** Windows allows neither kind of character in a name. */
const SEED = process.platform === 'win32' ? '=1+1.replicode' : '=1+1<img src=x>\u001B[2J.replicode';

function project(): void {
  const seed = `note:(ent 1) |[]
says:(ont 1) |[]
said:(fact (mk.val note says "${NASTY}" 1) 0s:0ms:0us 0s:100ms:0us 1 1) [[SYNC_ONCE now 1 1 primary nil]]
reads:(cst [] [(fact (mk.val note says "${NASTY}" :) T0: T1: : :)] [] [] [stdin] 1) [[SYNC_ONCE now 0 forever primary nil 1]]
greet:(pgm |[] |[] |[] [(prb [1 "print" "${NASTY}" ["${NASTY}"]])] 1) |[]
(ipgm greet |[] RUN_ONCE 0us VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever primary nil 1]]
; expect (mk.val note says "${NASTY}!") by 100ms
`;
  const manifest = { title: `${NASTY}\r`, seed: SEED, settings: { run_time: 200 } };
  workIn(scratch({ [SEED]: seed, 'masterplan.json': JSON.stringify(manifest) })());
}

test('no control character reaches the terminal, and JSON still holds it', async () => {
  project();
  const uses = ['run . --record a.mprun', 'test .', 'lint .', 'fmt --check .', 'graph . --format json', 'profile .'];
  const more = ['explain . --why-not reads', 'export a.mprun --format csv', 'export a.mprun --format jsonl'];
  for (const args of [...uses, ...more]) {
    const { exitCode, stdout, stderr } = await command(...args.split(' '));
    expect([args, exitCode < 2, stdout + stderr]).toEqual([args, true, expect.not.stringMatching(RAW_CONTROL)]);
  }
  expect((await command('run', '.')).stdout).toContain(`${MARKUP}\\u001b[2J\\u009b2J\\u0007\\u007f`);
  expect((await command('run', `missing${CONTROLS}\r.replicode`)).stderr).not.toMatch(RAW_CONTROL);
  expect(eventsOf((await command('run', '.', '--json')).stdout)).toContainEqual(
    expect.objectContaining({ text: NASTY }),
  );
});

test('markup stays text in SVG and HTML', async () => {
  project();
  await command('profile', '.', '--html', 'profile.html');
  const svg = (await command('graph', '.', '--format', 'svg')).stdout;
  for (const page of [svg, readFileSync('profile.html', 'utf8')]) {
    expect(page).toContain('&lt;img src=x onerror=alert(1)&gt;&lt;/title&gt;&amp;lt;');
    expect(page).not.toContain('<img');
    expect(page).not.toMatch(RAW_CONTROL);
  }
});

test('no cell of a CSV file is a formula, whichever separator a spreadsheet expects', async () => {
  project();
  await command('profile', '.', '--csv', 'profile.csv', '--record', 'a.mprun');
  const events = (await command('export', 'a.mprun', '--format', 'csv')).stdout;
  expect(events).toContain('=1+1');
  for (const csv of [events, readFileSync('profile.csv', 'utf8')]) {
    const cells = csv.match(/"(?:[^"]|"")*"|[^,;\t\r\n]+/g) ?? [];
    expect(cells.filter((cell) => /^"?\s*(?:[=+@]|-\D)/.test(cell))).toEqual([]);
  }
  expect(['=A1', '+1', '-A1', '@A1', ' =A1', -1].map(csvCell)).toEqual(["'=A1", "'+1", "'-A1", "'@A1", "' =A1", '-1']);
});
