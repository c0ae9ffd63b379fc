/** Sets context nodes against the paper's trial and error and against direct links, and times a lookup. */
import { Command, Option } from 'commander';
import { range, sumBy } from 'es-toolkit';
import { median, quantile } from 'simple-statistics';
import { positive } from '../options.ts';
import { crowdOf, CROWDS } from './crowd.ts';
import { playBoxes, VARIANTS, type Score } from './trial.ts';

const [NODES, LOOKUPS] = [10_000, 1000];

const { first, seeds, trial, only } = new Command('npm run bench:context-memory --')
  .option('--first <seed>', 'of the seeds', positive, 1)
  .option('--seeds <count>', 'in a row', positive, 30)
  .option('--trial <count>', 'of interactions after learning', positive, 300)
  .addOption(new Option('--only <names...>', 'these rows').choices(Object.keys(VARIANTS)))
  .parse()
  .opts<{ first: number; seeds: number; trial: number; only?: string[] }>();

function spread(values: number[]): string {
  return values.length === 0 ? '' : `${median(values)} (${Math.min(...values)} to ${Math.max(...values)})`;
}

console.log(`| A lookup among ${NODES} nodes with | Median | 95th percentile |\n| - | -: | -: |`);
for (const [name, crowd] of Object.entries(CROWDS)) {
  const [nodes, context] = crowdOf(crowd, NODES);
  const times = range(LOOKUPS).map(() => {
    const start = performance.now();
    if (nodes.recall(context).length !== crowd.worlds) throw new Error('The lookup has missed.');
    return performance.now() - start;
  });
  console.log(`| ${name} | ${median(times).toFixed(3)} ms | ${quantile(times, 0.95).toFixed(3)} ms |`);
}

console.log('\n| Memory | Found all 24 | Interactions | Right afterwards | No slip | Nodes |');
console.log('| - | -: | -: | -: | -: | -: |');
for (const variant of ['context nodes', 'trial and error', 'own classes', 'direct links'] as const) {
  if (only && !only.includes(variant)) continue;
  const scores: Score[] = [];
  for (const seed of range(first, first + seeds)) scores.push(await playBoxes(variant, seed, trial));
  const counts = scores.flatMap(({ learnedAfter }) => learnedAfter ?? []);
  const share = sumBy(scores, ({ right }) => right) / sumBy(scores, ({ judged }) => judged);
  const kept = scores.filter(({ isAllKept }) => isAllKept).length;
  const nodes = spread(scores.map((score) => score.nodes));
  console.log(
    `| ${[variant, counts.length, spread(counts), `${(100 * share).toFixed(1)}%`, kept, nodes].join(' | ')} |`,
  );
}
