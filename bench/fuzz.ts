/** A long campaign of the trials in test/bad-input/fuzz. The files of the first case of each fault are kept. */
import { mkdtempSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { Dice } from '../test/bad-input/fuzz/dice.ts';
import { TRIALS } from '../test/bad-input/fuzz/trials.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { from: { type: 'string', default: '1' }, cases: { type: 'string', default: '500' } },
});
const [from, cases] = [Number(values.from), Number(values.cases)];
const seen = new Set<string>();

for (const name of positionals.length > 0 ? positionals : Object.keys(TRIALS)) {
  const trial = TRIALS[name];
  if (trial === undefined) throw new Error(`The trials are: ${Object.keys(TRIALS).join(', ')}.`);
  const tally = { accepted: 0, refused: 0, failed: 0 };
  const start = process.cpuUsage();
  for (let seed = from; seed < from + cases; seed++) {
    const folder = mkdtempSync(path.join(os.tmpdir(), `fuzz-${name}-${seed}-`));
    try {
      tally[(await trial(new Dice(seed), folder)) ? 'accepted' : 'refused']++;
    } catch (error) {
      tally.failed++;
      process.exitCode = 1;
      const lines = String(Reflect.get(Object(error), 'stack')).split('\n');
      const kind = lines.find((line) => line.startsWith('    at ')) ?? lines[0]!;
      if (!seen.has(kind)) {
        seen.add(kind);
        console.log(
          `FAIL ${name} --from ${seed} --cases 1, in ${folder}\n${lines.slice(0, 6).join('\n').slice(0, 900)}`,
        );
        continue;
      }
    }
    rmSync(folder, { recursive: true });
  }
  console.log(`${name}: ${JSON.stringify(tally)} in ${(process.cpuUsage(start).user / 1e6).toFixed(1)} s`);
}
