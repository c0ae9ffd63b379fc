import { InvalidArgumentError, Option } from 'commander';
import { EXPORT_FORMATS } from '../../protocol/recordings.ts';
import type { CompareOptions } from '../compare-command.ts';
import type { ExportOptions } from '../export-command.ts';
import type { Grammar } from './options.ts';

const RECORDING_HELP = 'a .mprun file, from `run --record` or the window';

export const RECORD = new Option('--record <file>', 'record the run, to replay, compare, export or open it later');
export const RECORD_BUDGET = new Option(
  '--record-budget <megabytes>',
  'past this size the oldest events make room (default: 64)',
).argParser(readCount);

export function readCount(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number above 0.');
}

export function addRecordingCommands({ program, output, end }: Grammar): void {
  program
    .command('replay')
    .description('run a recording again, and check that every event is the same')
    .argument('<recording>', RECORDING_HELP)
    .action(async (file: string) => {
      const { replayCommand } = await import('../replay-command.ts');
      end(await replayCommand(file, output));
    });

  program
    .command('compare')
    .description('show two recordings side by side, from their first difference')
    .argument('<a>', RECORDING_HELP)
    .argument('<b>', 'another')
    .option('--rows <count>', 'how many events to show from there', readCount, 20)
    .option('--json', 'print the comparison as one JSON object')
    .action(async (a: string, b: string, options: CompareOptions) => {
      const { compareCommand } = await import('../compare-command.ts');
      end(await compareCommand(a, b, options, output));
    });

  program
    .command('export')
    .description('write a recording for another tool')
    .argument('<recording>', RECORDING_HELP)
    .addOption(new Option('--format <name>', 'what to write').choices(EXPORT_FORMATS).default('jsonl'))
    .option('--out <path>', 'the file to write instead of standard output; for the visualizer, a folder')
    .action(async (file: string, options: ExportOptions) => {
      const { exportCommand } = await import('../export-command.ts');
      await exportCommand(file, options, output);
    });
}
