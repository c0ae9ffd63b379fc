/** Runs the interview with many seeds in one process. `npm run bench:interview -- 20 101` takes 20, from seed 101 on. */
import path from 'node:path';
import { countBy, range } from 'es-toolkit';
import { median } from 'simple-statistics';
import type * as Library from '../src/library/index.ts';

const ROOT = path.join(import.meta.dirname, '..');
const [count = 100, first = 1] = process.argv.slice(2).map(Number);
const { compile }: typeof Library = await import(path.join(ROOT, 'out/library/index.js'));
const masterplan = compile(path.join(ROOT, 'resources/examples/interview'));

interface Result {
  readonly learned: string[];
  readonly figures: Record<string, number>;
}

async function resultOf(seed: number): Promise<Result> {
  const learned: string[] = [];
  const figures: Record<string, number> = { carried_out: 0, conducted: 0, 'longest response, ms': 0 };
  let askedMs: number | undefined;
  const onEvent = (event: Library.RunEvent): void => {
    const { kind, atMs } = event;
    if (kind === 'learned') learned.push(event.name);
    if (kind === 'learned' && event.name.includes('hand')) figures['motor models learned, s'] = atMs / 1000;
    if (kind === 'command' && askedMs !== undefined) {
      figures['longest response, ms'] = Math.max(figures['longest response, ms']!, atMs - askedMs);
      askedMs = undefined;
    }
    const payload = kind === 'input' ? event.fact.payload : '';
    if (payload.includes('anna says "."')) askedMs = atMs;
    if (payload.includes('anna says') && !payload.includes('"."')) askedMs = undefined;
    if (payload.includes('self role interviewer')) [askedMs, figures['last phase ends, s']] = [undefined, atMs / 1000];
    const [, name, score] = /umpire (\w+) (\d+)/.exec(payload) ?? [];
    if (name !== undefined) figures[name] = Number(score);
  };
  await (await masterplan.start({ settings: { seed }, onEvent })).finish();
  return { learned, figures };
}

const results: Result[] = [];
for (const seed of range(first, first + count)) results.push(await resultOf(seed));

const rows = Object.keys(results[0]?.figures ?? {}).map((name) => {
  const values = results.map(({ figures }) => figures[name] ?? NaN);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return [name, { least, median: median(values), most, 'seed of least': first + values.indexOf(least) }] as const;
});
console.table(Object.fromEntries(rows));
console.table(
  countBy(
    results.flatMap(({ learned }) => learned),
    (name) => name,
  ),
);
