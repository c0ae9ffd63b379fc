/** Puts the shards of one sweep together, and refuses any set of files that is not exactly that. */
import { isEqual, range } from 'es-toolkit';
import { counted } from '../../engine/language/wording.ts';
import type { Outcome, Outcomes } from '../../engine/run/comparison/outcome.ts';
import { runsOf } from '../../engine/run/comparison/plan.ts';
import { InputError } from '../target/input-error.ts';
import { isInShard, keyOfRun, readResults, type Header } from './results-file.ts';

const MOST_LISTED = 50;

export function mergeShards(files: readonly string[]): { header: Header; outcomes: Outcomes } {
  const outcomes = new Map<number, Outcome>();
  const holders = new Map<number, string>();
  const faults: string[] = [];
  let first: { file: string; header: Header } | undefined;
  for (const file of files) {
    const { header, byKey } = readResults(file);
    if (header === undefined) throw new InputError(`${file} does not say what it is a shard of. Run that shard again.`);
    first ??= { file, header };
    const { index, count } = header.shard;
    const difference = differenceOf(header, first.header);
    if (difference) faults.push(`${file} does not belong with ${first.file}: ${difference}.`);
    else if (holders.has(index)) faults.push(`Shard ${index}/${count} is given twice: ${holders.get(index)}, ${file}.`);
    else {
      holders.set(index, file);
      const runs = runsOf(header.plan).filter((run) => isInShard(run, header.shard));
      for (const run of runs) {
        const outcome = byKey.get(keyOfRun(header, run));
        if (outcome) outcomes.set(run, outcome);
      }
      const lacking = runs.filter((run) => !outcomes.has(run)).length;
      if (lacking > 0) faults.push(`${file} lacks ${counted(lacking, 'run')}. Run shard ${index}/${count} again.`);
    }
  }
  if (first === undefined) throw new InputError('Name the files of the shards.');
  faults.push(...missingOf(holders, first.header.shard.count));
  if (faults.length > 0) throw new InputError(['The shards cannot be merged.', ...faults].join('\n  '));
  return { header: first.header, outcomes };
}

function differenceOf(one: Header, other: Header): string | undefined {
  if (one.product !== other.product) return 'another version of masterplan made it';
  if (one.sources !== other.sources) return 'its sources differ';
  if (!isEqual(one.plan, other.plan)) return 'its settings, sweeps or seeds differ';
  const [own, theirs] = [one.shard.count, other.shard.count];
  return own === theirs ? undefined : `it is one of ${own} shards, not of ${theirs}`;
}

/** Listed the way Slurm's `--array` takes them. */
function missingOf(holders: ReadonlyMap<number, string>, count: number): string[] {
  const missing = range(1, count + 1).filter((index) => !holders.has(index));
  const listed = missing.slice(0, MOST_LISTED).join(',') + (missing.length > MOST_LISTED ? ',…' : '');
  return missing.length === 0 ? [] : [`Missing from the ${count} shards: ${listed}.`];
}
