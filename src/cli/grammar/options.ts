/** What several commands share. A command's own code is loaded only once it is chosen. */
import { type Command, Option } from 'commander';
import type { ExitCode } from '../exit-code.ts';
import { addFile, readAssignment, readRunTime, readSetting } from '../option-values.ts';
import type { Output } from '../output.ts';
import { RECORD, RECORD_BUDGET } from './recordings.ts';

export interface Grammar {
  readonly program: Command;
  readonly output: Output;
  readonly end: (code: ExitCode) => void;
}

export const TARGET_HELP = 'a .replicode file, a folder with a masterplan.json, or an OpenAERA settings.xml';
export const CLASSES = new Option('--classes <file>', 'the classes file, compiled before the seed');
export const WORLD = new Option('--world <file>', 'the .world file, in place of the device');
export const LOAD = new Option('--load <file>', 'a file to compile after the seed; may be repeated').argParser(addFile);

/** A command that runs a Masterplan. */
export function running(program: Command, name: string): Command {
  return program
    .command(name)
    .option('--for <time>', 'how long to run, such as 500ms or 3s', readRunTime)
    .option('--clock <clock>', 'instant, budgeted, or real for the wall clock', (text) => readSetting('clock', text))
    .addOption(CLASSES)
    .addOption(LOAD)
    .addOption(WORLD)
    .option('--seed <number>', 'seeds the random numbers', (text) => readSetting('seed', text))
    .option('--set <key=value>', 'change a setting; may be repeated', readAssignment)
    .option('--dump <file>', 'write every object of the run, as in decompiled_objects.txt')
    .option('--runtime-out <file>', 'write the trace that the AERA Visualizer reads beside the dump')
    .option('--models <file>', 'write what was learned as Replicode, for --load')
    .option('--allow-connections', 'open the sockets that the project names, without asking')
    .option('--allow-writes', 'write the files that the project names outside itself, without asking')
    .addOption(RECORD)
    .addOption(RECORD_BUDGET);
}
