import { existsSync } from 'node:fs';
import path from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import type { Kind, KindName } from './workloads/kinds.ts';
import { KINDS } from './workloads/kinds.ts';

export const SIZES = {
  small: (kind: Kind): number => kind.small,
  usual: (kind: Kind): number => kind.usual,
  '10x': (kind: Kind): number => 10 * kind.usual,
};

export interface BenchOptions {
  readonly kinds: readonly KindName[];
  readonly sizes: readonly (keyof typeof SIZES)[];
  readonly seeds: number;
  readonly timeout: number;
  readonly openaera?: string;
  readonly openaeraStd?: string;
  readonly keep?: string;
}

export function positive(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text);
}

function existing(file: string): string {
  if (!existsSync(file)) throw new InvalidArgumentError('There is no such file.');
  return path.resolve(file);
}

export function readOptions(): BenchOptions {
  const kinds = Object.keys(KINDS);
  const command = new Command('npm run bench --')
    .description('Times each workload as a whole process, and prints a Markdown table.')
    .addOption(new Option('--kinds <kinds...>', 'the workloads').choices(kinds).default(kinds, 'all'))
    .addOption(new Option('--sizes <sizes...>', 'their sizes').choices(Object.keys(SIZES)).default(['usual']))
    .option('--seeds <count>', 'the median is taken over this many seeds', positive, 3)
    .option('--timeout <seconds>', 'a run that takes longer has failed', positive, 90)
    .option('--openaera <file>', 'an OpenAERA executable to time as well', existing)
    .option('--openaera-std <file>', "OpenAERA's std.replicode", existing)
    .option('--keep <folder>', 'write the workloads there and leave them, for profiling')
    .parse();
  const options = command.opts<BenchOptions>();
  if ((options.openaera === undefined) !== (options.openaeraStd === undefined)) {
    command.error('error: --openaera and --openaera-std go together.');
  }
  return options;
}
