import { existsSync } from 'node:fs';
import path from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import type { KindName } from './workloads/kinds.ts';
import { KINDS } from './workloads/kinds.ts';

export interface BenchOptions {
  readonly parts: readonly string[];
  readonly kinds: readonly KindName[];
  readonly seeds: number;
  readonly firstSeed: number;
  readonly timeout: number;
  readonly realSeconds: number;
  readonly openaera?: string;
  readonly checkout?: string;
  readonly keep?: string;
}

export function positive(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text);
}

function existing(file: string): string {
  if (!existsSync(file)) throw new InvalidArgumentError('There is no such file or folder.');
  return path.resolve(file);
}

export function readOptions(parts: readonly string[]): BenchOptions {
  const kinds = Object.keys(KINDS);
  const command = new Command('npm run bench --')
    .description('Times the command, and prints Markdown tables of the figures beside their targets.')
    .addOption(new Option('--parts <parts...>', 'the tables').choices(parts).default(parts, 'all'))
    .addOption(new Option('--kinds <kinds...>', 'the workloads').choices(kinds).default(kinds, 'all'))
    .option('--seeds <count>', 'a median is taken over this many seeds', positive, 3)
    .option('--first-seed <number>', 'the seeds count up from this', positive, 1)
    .option('--timeout <seconds>', 'a run that takes longer has failed', positive, 90)
    .option('--real-seconds <seconds>', 'the length of the run on the real clock', positive, 20)
    .option('--openaera <file>', 'an OpenAERA executable to time as well', existing)
    .option('--checkout <folder>', 'a checkout of IIIM-IS/AERA, for its standard library and example', existing)
    .option('--keep <folder>', 'write the workloads there and leave them, for profiling')
    .parse();
  const options = command.opts<BenchOptions>();
  if (options.openaera !== undefined && options.checkout === undefined) {
    command.error('error: --openaera needs --checkout, which has its standard library.');
  }
  return options;
}
